"""The form in Qt: qt.py TITLE."""

import itertools
import json
import sys

from PySide6.QtGui import QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QMenuBar, QPlainTextEdit, QTextEdit, QVBoxLayout, QWidget

FIELD_BY_KEY = {"F2": "text", "F3": "line", "F4": "password", "F6": "rich", "F7": "short", "F10": "shown"}


class QtForm(QWidget):
    """The window with its fields and a menu bar. It prints a report at each change."""

    def __init__(self, title):
        super().__init__(windowTitle=title)
        self._numbers = itertools.count()
        self._resets = 0
        self._events = []
        self._fields = {
            "text": QPlainTextEdit(),
            "line": QLineEdit(),
            "password": QLineEdit(),
            "rich": QTextEdit(maximumHeight=50),
            "short": QLineEdit(maxLength=10),
            "shown": QLineEdit(accessibleName="New password"),
        }
        self._menu_bar = QMenuBar()
        self._menu_bar.addMenu("&File").addAction("Nothing")
        layout = QVBoxLayout(self)
        layout.setMenuBar(self._menu_bar)
        for key, name in FIELD_BY_KEY.items():
            field = self._fields[name]
            layout.addWidget(field)
            field.textChanged.connect(lambda *_: self._report())
            QShortcut(key, self, field.setFocus)
        QShortcut("F5", self, lambda: self._fields["text"].insertPlainText("😀 é "))
        QShortcut("F8", self, lambda: self._fields["password"].setEchoMode(QLineEdit.Normal))
        QShortcut("F9", self, self._reset)
        QShortcut("Esc", self, lambda: self._add_event("Esc"))
        QApplication.instance().focusChanged.connect(self._on_focus_changed)
        self.resize(820, 400)
        self.show()
        self._reset()

    def _on_focus_changed(self, _old, new):
        if new is self._menu_bar:
            self._add_event("menu")

    def _add_event(self, event):
        self._events.append(event)
        self._report()

    def _reset(self):
        for field in self._fields.values():
            field.clear()
        self._fields["password"].setEchoMode(QLineEdit.Password)
        self._fields["rich"].setHtml('See <b>teh</b> dog <a href="x">here</a> now')
        self._fields["rich"].moveCursor(QTextCursor.End)
        self._fields["text"].setFocus()
        self._resets += 1
        self._events = []
        self._report()

    def _report(self):
        report = {name: text_of(field) for name, field in self._fields.items()}
        marked = self._fields["rich"].toMarkdown().strip().replace("[", "<").replace("](x)", ">")
        report.update(marked=marked, events=self._events, resets=self._resets, number=next(self._numbers))
        print(json.dumps(report), flush=True)


def text_of(field):
    return field.text() if isinstance(field, QLineEdit) else field.toPlainText()


application = QApplication(["qt-form"])
form = QtForm(sys.argv[1])
application.exec()

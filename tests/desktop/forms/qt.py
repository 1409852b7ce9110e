import itertools
import json
import sys

from PySide6.QtGui import QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit, QMenuBar, QPlainTextEdit, QTextEdit, QVBoxLayout, QWidget

application = QApplication(["qt-form"])
window = QWidget(windowTitle=sys.argv[1])
layout, menus = QVBoxLayout(window), QMenuBar()
layout.setMenuBar(menus)
menus.addMenu("&File").addAction("Nothing")
fields = {
    "text": QPlainTextEdit(),
    "line": QLineEdit(),
    "password": QLineEdit(),
    "rich": QTextEdit(maximumHeight=50),
    "short": QLineEdit(maxLength=10),
    "shown": QLineEdit(accessibleName="New password"),
}
numbers, state = itertools.count(), {"resets": 0, "events": []}


def tell(*events):
    state["events"] += events
    texts = {name: getattr(field, "toPlainText", getattr(field, "text", None))() for name, field in fields.items()}
    marked = fields["rich"].toMarkdown().strip().replace("[", "<").replace("](x)", ">")
    print(json.dumps(state | texts | {"marked": marked, "number": next(numbers)}), flush=True)


def reset():
    for field in fields.values():
        field.clear()
    fields["password"].setEchoMode(QLineEdit.Password)
    fields["rich"].setHtml('See <b>teh</b> dog <a href="x">here</a> now')
    fields["rich"].moveCursor(QTextCursor.End)
    fields["text"].setFocus()
    state.update(resets=state["resets"] + 1, events=[])
    tell()


for key, field in zip(("F2", "F3", "F4", "F6", "F7", "F10"), fields.values(), strict=True):
    layout.addWidget(field)
    field.textChanged.connect(lambda *_: tell())
    QShortcut(key, window, field.setFocus)
QShortcut("F5", window, lambda: fields["text"].insertPlainText("😀 é "))
QShortcut("F8", window, lambda: fields["password"].setEchoMode(QLineEdit.Normal))
QShortcut("F9", window, reset)
QShortcut("Esc", window, lambda: tell("Esc"))
application.focusChanged.connect(lambda _, new: new is menus and tell("menu"))
window.resize(820, 400)
window.show()
reset()
application.exec()

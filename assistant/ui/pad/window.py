"""The pad's window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence, QSessionManager, QTextCursor
from PySide6.QtWidgets import QMainWindow, QSplitter

from assistant.storage.resources import table
from assistant.ui.dialog.controls import Control
from assistant.ui.editor import Editor
from assistant.ui.pad.files import Files
from assistant.ui.pad.review import ReviewPanel
from assistant.ui.pad.suggestions import Suggestions
from assistant.ui.services import Services
from assistant.ui.widgets import Hint, ModelProgress, Text, column, row, size_in_lines

_Key = QKeySequence.StandardKey


class Pad(QMainWindow):
    def __init__(self, services: Services, open_settings: Callable[[], None]) -> None:
        super().__init__()
        self.editor = Editor(services, "Text", idle_seconds=0, overlay_delay=0)
        self.editor.setPlaceholderText("Type here, paste a text to review, or choose an example.")
        self.editor.document().setDocumentMargin(10)
        self.files, self.review = Files(self, self.editor), ReviewPanel(services, self.editor)
        self.suggestions, self.message = Suggestions(self.editor.handle), Hint()
        self.message.hide()
        services.bridge.warned.connect(self._warn)
        self.editor.view.overlay_changed.connect(self.suggestions.present)
        self.controls = {name: Control(services, name) for name in ("model", "smoothing")}
        choices = []
        for control in self.controls.values():
            control.said.connect(self.message.say)
            choices += [Text(control.declared.label, wraps=False), control.widget]

        halves = QSplitter(childrenCollapsible=False, handleWidth=8)
        halves.addWidget(column(self.editor, self.suggestions))
        halves.addWidget(self.review)
        halves.setStretchFactor(0, 1)
        progress = ModelProgress(services)
        progress.text.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setCentralWidget(
            column(halves, self.message, row(*choices, progress, grows=progress), margin=8, grows=halves)
        )
        self._add_menus(open_settings)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.commitDataRequest.connect(self._on_logout)
        size_in_lines(self, 62, 36)
        self.editor.setFocus()

    def add_example(self, text: str) -> None:
        """It goes after the user's own text, and replaces nothing."""
        was_changed, own = self.editor.document().isModified(), self.editor.text()
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.editor.insertPlainText(f"\n\n{text}" if own else text)
        self.editor.document().setModified(was_changed or bool(own))
        self.editor.setFocus()
        self.editor.suggest()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.new())

    def _warn(self, message: str) -> None:
        self.message.say(message, True)

    def _on_logout(self, session: QSessionManager) -> None:
        if self.isWindowModified() and session.allowsInteraction() and not self.files.may_drop_the_text():
            session.cancel()

    def _add_menus(self, open_settings: Callable[[], None]) -> None:
        editor, files = self.editor, self.files
        menus: dict[str, list[tuple[str, QKeySequence.StandardKey | str, Callable[[], object]]]] = {
            "&File": [
                ("&New", _Key.New, files.new),
                ("&Open…", _Key.Open, files.open),
                ("&Save", _Key.Save, files.save),
                ("Save &as…", "Ctrl+Shift+S", files.save_as),
                ("Se&ttings", "Ctrl+,", open_settings),
                ("&Close", "Ctrl+W", self.close),
            ],
            "&Edit": [
                ("&Undo", _Key.Undo, editor.undo),
                ("&Redo", _Key.Redo, editor.redo),
                ("Cu&t", _Key.Cut, editor.cut),
                ("&Copy", _Key.Copy, editor.copy),
                ("&Paste", _Key.Paste, editor.paste),
                ("Select &all", _Key.SelectAll, editor.selectAll),
            ],
            "&Go": [("To the &fixes", "Ctrl+R", self.review.begin), ("To the &text", "Ctrl+T", editor.setFocus)],
            "E&xamples": [
                (title, "", partial(self.add_example, text)) for title, text in table("examples.toml").items()
            ],
        }
        for title, entries in menus.items():
            menu = self.menuBar().addMenu(title)
            for text, keys, act in entries:
                action = menu.addAction(text)
                action.setShortcut(QKeySequence(keys))
                action.triggered.connect(lambda _=False, act=act: act())

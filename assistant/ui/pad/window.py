"""The writing pad's window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence, QSessionManager, QTextCursor
from PySide6.QtWidgets import QMainWindow, QMenu, QSplitter, QWidget

from assistant.storage.resources import table
from assistant.ui.dialog.setting_control import SettingControl
from assistant.ui.editor import Editor
from assistant.ui.model_progress import ModelProgress
from assistant.ui.pad.file_actions import FileActions
from assistant.ui.pad.review import ReviewPanel
from assistant.ui.pad.suggestion_bar import SuggestionBar
from assistant.ui.services import Services
from assistant.ui.widgets import Hint, PlainLabel, column, resize_in_lines, row

_StandardKey = QKeySequence.StandardKey
_SETTINGS_IN_THE_FOOTER = ("model", "smoothing")


class PadWindow(QMainWindow):
    """The writing pad: a text with its suggestions below, its review beside it, and the choice of model at the foot."""

    def __init__(self, services: Services, open_settings: Callable[[], None]) -> None:
        super().__init__()
        # The suggestions cover no text here, so they come at once and stay.
        self.editor = Editor(services, "Text", idle_seconds=0, overlay_delay=0)
        self.editor.setPlaceholderText("Type here, paste a text to review, or choose an example.")
        self.editor.document().setDocumentMargin(10)
        self.file_actions = FileActions(self, self.editor)
        self.review = ReviewPanel(services, self.editor)
        self.suggestion_bar = SuggestionBar(self.editor.handle)
        self.editor.signals.overlay_changed.connect(self.suggestion_bar.present)

        self._notice = PlainLabel()
        self._notice.hide()
        self._message = Hint()
        self._message.hide()
        services.signals.warned.connect(self._message.show_fault)
        self.controls = {name: SettingControl(services, name) for name in _SETTINGS_IN_THE_FOOTER}
        for control in self.controls.values():
            control.message_changed.connect(self._message.show_message)

        body = QSplitter(childrenCollapsible=False, handleWidth=8)
        body.addWidget(column(self.editor, self.suggestion_bar))
        body.addWidget(self.review)
        body.setStretchFactor(0, 1)
        self.setCentralWidget(column(self._notice, body, self._message, self._footer(services), margin=8, grows=body))
        self._add_menus(open_settings)

        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication):
            application.commitDataRequest.connect(self._on_logout)
        resize_in_lines(self, width=62, height=36)
        self.editor.setFocus()

    def show_notice(self, notice: str) -> None:
        """Keeps a line above the text, for as long as the pad is open."""
        self._notice.setText(notice)
        self._notice.setVisible(bool(notice))

    def add_example(self, example: str) -> None:
        """Puts an example after the user's own text. An example alone does not count as unsaved work."""
        was_modified = self.editor.document().isModified()
        has_own_text = bool(self.editor.text())
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self.editor.insertPlainText(f"\n\n{example}" if has_own_text else example)
        self.editor.document().setModified(was_modified or has_own_text)
        self.editor.setFocus()
        self.editor.suggest()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.file_actions.new())

    def _on_logout(self, session: QSessionManager) -> None:
        if self.isWindowModified() and session.allowsInteraction() and not self.file_actions.may_drop_the_text():
            session.cancel()

    def _footer(self, services: Services) -> QWidget:
        widgets: list[QWidget] = []
        for control in self.controls.values():
            widgets += [PlainLabel(control.declaration.label, wraps=False), control.widget]
        progress = ModelProgress(services)
        progress.label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        return row(*widgets, progress, grows=progress)

    def _add_menus(self, open_settings: Callable[[], None]) -> None:
        file_menu = self.menuBar().addMenu("&File")
        _add_entry(file_menu, "&New", self.file_actions.new, _StandardKey.New)
        _add_entry(file_menu, "&Open…", self.file_actions.open, _StandardKey.Open)
        _add_entry(file_menu, "&Save", self.file_actions.save, _StandardKey.Save)
        _add_entry(file_menu, "Save &as…", self.file_actions.save_as, "Ctrl+Shift+S")
        _add_entry(file_menu, "Se&ttings", open_settings, "Ctrl+,")
        _add_entry(file_menu, "&Close", self.close, "Ctrl+W")

        edit_menu = self.menuBar().addMenu("&Edit")
        _add_entry(edit_menu, "&Undo", self.editor.undo, _StandardKey.Undo)
        _add_entry(edit_menu, "&Redo", self.editor.redo, _StandardKey.Redo)
        _add_entry(edit_menu, "Cu&t", self.editor.cut, _StandardKey.Cut)
        _add_entry(edit_menu, "&Copy", self.editor.copy, _StandardKey.Copy)
        _add_entry(edit_menu, "&Paste", self.editor.paste, _StandardKey.Paste)
        _add_entry(edit_menu, "Select &all", self.editor.selectAll, _StandardKey.SelectAll)

        go_menu = self.menuBar().addMenu("&Go")
        _add_entry(go_menu, "To the &fixes", self.review.focus_fixes, "Ctrl+R")
        _add_entry(go_menu, "To the &text", self.editor.setFocus, "Ctrl+T")

        examples_menu = self.menuBar().addMenu("E&xamples")
        for title, example in table("examples.toml").items():
            _add_entry(examples_menu, title, partial(self.add_example, example))


def _add_entry(
    menu: QMenu, text: str, on_choice: Callable[[], object], shortcut: QKeySequence.StandardKey | str = ""
) -> None:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(shortcut))
    action.triggered.connect(lambda: on_choice())  # Without the signal's argument.

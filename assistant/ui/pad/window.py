"""The writing pad's window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QFont, QFontMetricsF, QGuiApplication, QKeySequence, QSessionManager, QTextCursor
from PySide6.QtWidgets import QMainWindow, QMenu, QPushButton, QSplitter, QWidget

from assistant.service.loader import ModelStatus
from assistant.settings.declarations import DESKTOP_FONT
from assistant.ui.dialog.setting_control import SettingControl, labelled
from assistant.ui.editor import Editor
from assistant.ui.model_progress import ModelProgress
from assistant.ui.pad.file_actions import FileActions
from assistant.ui.pad.lab import LabPanel
from assistant.ui.pad.reading_aloud import ReadAloudButton
from assistant.ui.pad.review import ReviewPanel
from assistant.ui.pad.suggestion_bar import SuggestionBar
from assistant.ui.services import Services
from assistant.ui.widgets import Hint, PlainLabel, column, resize_in_lines, row, with_properties

_StandardKey = QKeySequence.StandardKey
_SETTINGS_ABOVE_THE_TEXT = ("pad_font", "pad_size", "pad_spacing")
# What each value of `pad_spacing` adds after a letter, in heights of a line. A space gets so many times that besides.
_LETTER_SPACING_LINES = {"normal": 0.0, "wide": 0.07, "widest": 0.14}
_WORD_SPACING_FACTOR = 3


class PadWindow(QMainWindow):
    """The writing pad: a text with its suggestions below, its review beside it, and the lab at the foot."""

    def __init__(self, services: Services, open_settings: Callable[[], None]) -> None:
        super().__init__()
        self._live_settings = services.live_settings
        # The suggestions cover no text here, so they all come at once and stay. The review has a panel of its own.
        self.editor = Editor(services, "Text", style="list", idle_seconds=0, overlay_delay=0, key_review=None)
        self.editor.setPlaceholderText("Type here, or paste a text to check.")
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
        self.controls = {name: SettingControl(services, name) for name in _SETTINGS_ABOVE_THE_TEXT}
        self.read_aloud = ReadAloudButton(self.editor)
        self.lab = LabPanel(services, self.add_example)
        self.lab.hide()
        self._progress = ModelProgress(services)
        for control in (*self.controls.values(), *self.lab.controls.values()):
            control.message_changed.connect(self._message.show_message)

        body = QSplitter(childrenCollapsible=False, handleWidth=8)
        body.addWidget(column(self.editor, self.suggestion_bar))
        body.addWidget(self.review)
        body.setStretchFactor(0, 1)
        sections = (self._notice, self._tool_row(), body, self._message, self.lab, self._progress)
        self.setCentralWidget(column(*sections, margin=8, grows=body))
        self._add_menus(open_settings)
        services.signals.model_changed.connect(self._show_progress)
        self._show_progress(services.signals.model)
        services.live_settings.changed.connect(self._apply_font)
        self._apply_font()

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
        if event.isAccepted():
            self.read_aloud.stop()
            self.review.marks.forget_ignored_words()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            QTimer.singleShot(0, self, self._apply_font)  # The editor gives its text the new font after this event.

    def _on_logout(self, session: QSessionManager) -> None:
        if self.isWindowModified() and session.allowsInteraction() and not self.file_actions.may_drop_the_text():
            session.cancel()

    def _tool_row(self) -> QWidget:
        lab_button = with_properties(QPushButton("&Lab"), checkable=True, autoDefault=False)
        lab_button.toggled.connect(self.lab.setVisible)
        lab_button.toggled.connect(self.suggestion_bar.show_probabilities)
        for name in ("pad_font", "pad_spacing"):  # After a choice with the mouse, the keys still go to the text.
            self.controls[name].widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        spacer = QWidget()
        return row(*map(labelled, self.controls.values()), self.read_aloud, spacer, lab_button, grows=spacer)

    def _show_progress(self, status: ModelStatus) -> None:
        self._progress.setVisible(status.busy or bool(status.fault))

    def _apply_font(self) -> None:
        settings = self._live_settings.current
        font = QFont(self.editor.font())
        if settings.pad_font != DESKTOP_FONT:
            font.setFamilies([settings.pad_font])
        font.setPointSizeF(font.pointSizeF() * settings.pad_size / 100)
        if spacing_px := QFontMetricsF(font).height() * _LETTER_SPACING_LINES[settings.pad_spacing]:
            font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing_px)
            font.setWordSpacing(_WORD_SPACING_FACTOR * spacing_px)
        if font != self.editor.document().defaultFont():
            self.editor.document().setDefaultFont(font)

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


def _add_entry(
    menu: QMenu, text: str, on_choice: Callable[[], object], shortcut: QKeySequence.StandardKey | str = ""
) -> None:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(shortcut))
    action.triggered.connect(lambda: on_choice())  # Without the signal's argument.

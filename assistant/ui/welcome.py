"""The window of the first start."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QLabel, QSystemTrayIcon, QWidget

from assistant.engine.overlay_content import OverlayContent
from assistant.program import NAME
from assistant.settings.declarations import DECLARATIONS, SLOW_TYPIST, Settings
from assistant.ui.desktop_check import DesktopCheck, StartAtLoginBox
from assistant.ui.editor import Editor
from assistant.ui.messages import errors_shown
from assistant.ui.model_progress import ModelProgress
from assistant.ui.overlay import Overlay
from assistant.ui.services import Services
from assistant.ui.text_edit import caret_on_screen
from assistant.ui.widgets import Heading, Hint, PlainLabel, button, column, lines_px, resize_in_lines, row, scroll_area

_ABOUT = "It suggests words and fixes as you type, in your own applications. What you type stays on this computer."
_LEARNING_HINT = "Keeps the words and phrases that you use often. Never whole texts."
_SLOW_TYPIST_HINT = "Suggestions wait for you, one key picks each, and they are larger to click."
_IN_TRAY = "It goes on running in the tray, where the settings are."
_NO_TRAY = "It goes on running unseen. Open it from your applications to pause it, quit or change settings."


class WelcomeWindow(QDialog):
    """A dialog with a field to try the assistant in, the model's progress, and the first few choices."""

    overlay_changed = Signal(object)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setWindowTitle(f"Welcome to {NAME}")
        self._live_settings = services.live_settings

        self.field = Editor(services, "A field to try it in")
        self.field.setPlaceholderText("Try it: type “Thank you very mu”, then “for teh ”")
        self.field.setTabChangesFocus(True)
        self.field.setFixedHeight(lines_px(self, 4))
        self.field.installEventFilter(self)
        self.overlay = Overlay(self.field.handle, self)
        self.field.signals.overlay_changed.connect(self._present)

        self._keys_hint = Hint()
        self._learning_box = QCheckBox("&Remember my words")
        self._learning_box.clicked.connect(lambda is_checked: self._save(learning=is_checked))
        self._slow_typist_box = QCheckBox("I type &slowly")
        self._slow_typist_box.clicked.connect(self._save_slow_typist)
        self._lay_out(services)

        self._live_settings.changed.connect(self._show_settings)
        self._show_settings(self._live_settings.current)
        resize_in_lines(self, width=38, height=33)
        self.field.setFocus()
        # Setting up takes minutes, so by now the user may be typing somewhere else.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Hides the overlay when the field loses the focus."""
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.overlay.hide()
        return False

    def _lay_out(self, services: Services) -> None:
        icon = QLabel()
        icon.setPixmap(self.windowIcon().pixmap(lines_px(self, 3)))
        title = column(Heading(f"Welcome to {NAME}"), PlainLabel(_ABOUT), spacing=2)
        sections = [
            row(icon, title, grows=title),
            ModelProgress(services),
            column(self.field, self._keys_hint),
            column(self._learning_box, Hint(_LEARNING_HINT), spacing=0),
            column(self._slow_typist_box, Hint(_SLOW_TYPIST_HINT), spacing=0),
        ]
        if services.launcher and services.system:
            # Under the title, since the field below works even while no other application does.
            sections.insert(1, DesktopCheck(services.system))
            sections.append(StartAtLoginBox(services.launcher))
        spacer = QWidget()
        body = scroll_area(column(*sections, spacer, spacing=12, grows=spacer))

        done_button = button("Start &typing", self.accept)
        done_button.setDefault(True)
        tray_hint = Hint(_IN_TRAY if QSystemTrayIcon.isSystemTrayAvailable() else _NO_TRAY)
        column(body, row(tray_hint, done_button, grows=tray_hint), parent=self, margin=16)

    def _present(self, content: OverlayContent | None) -> None:
        self.overlay.present(content if self.field.hasFocus() else None, caret_on_screen(self.field))
        self.overlay_changed.emit(content)

    def _show_settings(self, settings: Settings) -> None:
        sentences = [
            f"{settings.key_accept} accepts the first item, and {settings.pick(2)} the second.",
            f"{settings.key_dismiss} closes the list.",
        ]
        if settings.key_undo:
            sentences.append(f"{settings.key_undo} undoes the last edit.")
        self._keys_hint.setText(" ".join(sentences))
        self._learning_box.setChecked(settings.learning)
        is_slow_typist = all(getattr(settings, name) == value for name, value in SLOW_TYPIST.items())
        self._slow_typist_box.setChecked(is_slow_typist)
        self.overlay.follow(settings)

    def _save_slow_typist(self, is_checked: bool) -> None:
        if is_checked:
            self._save(**SLOW_TYPIST)
        else:
            self._save(**{name: DECLARATIONS[name].default for name in SLOW_TYPIST})

    def _save(self, **values: object) -> None:
        with errors_shown(self):
            self._live_settings.save(**values)
        self._show_settings(self._live_settings.current)  # After a refusal, this puts the check box back.

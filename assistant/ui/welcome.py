"""The window of the first start."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QDialog, QLabel, QSystemTrayIcon, QWidget

from assistant.engine.highlight import KEYS_WITH_THEIR_OWN_JOB
from assistant.engine.overlay_content import OverlayContent
from assistant.program import NAME
from assistant.settings.declarations import Settings
from assistant.ui.desktop_check import DesktopCheck, StartAtLoginBox
from assistant.ui.dialog.setting_control import SettingControl
from assistant.ui.editor import Editor
from assistant.ui.model_progress import ModelProgress
from assistant.ui.overlay import Overlay
from assistant.ui.services import Services
from assistant.ui.widgets import Heading, Hint, PlainLabel, button, column, lines_px, resize_in_lines, row, scroll_area

_ABOUT = "It suggests words and fixes as you type, in your own applications. What you type stays on this computer."
_CHOICES = ("autocorrect", "learning", "read_conversation", "slow_typist")
_IN_TRAY = "It goes on running in the tray, where the settings are."
_NO_TRAY = "It goes on running unseen. Open it from your applications to pause it, quit or change settings."


class WelcomeWindow(QDialog):
    """A dialog with a field to try the assistant in, the model's progress, and the first few choices."""

    overlay_changed = Signal(object)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setWindowTitle(f"Welcome to {NAME}")

        self.field = Editor(services, "A field to try it in")
        self.field.setPlaceholderText("Try it: type “Thank you very mu”, or “We recieved yuor letter.”")
        self.field.setTabChangesFocus(True)
        self.field.setFixedHeight(lines_px(self, 3))
        self.field.installEventFilter(self)
        blends_windows = services.system.blends_windows if services.system else lambda: False
        self.overlay = Overlay(self.field.handle, blends_windows, self.field)
        self.field.signals.overlay_changed.connect(self._present)

        self._keys_hint = Hint()
        self._message = Hint()
        self._message.hide()
        self._choices = [SettingControl(services, name) for name in _CHOICES]
        for choice in self._choices:
            choice.message_changed.connect(self._message.show_message)
        self._lay_out(services)

        services.live_settings.changed.connect(self._show_settings)
        self._show_settings(services.live_settings.current)
        self._fit_to_font()
        self.field.setFocus()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_to_font()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Hides the overlay when the field loses the focus."""
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.overlay.present(None)
        return False

    def _fit_to_font(self) -> None:
        resize_in_lines(self, width=42, height=40)

    def _lay_out(self, services: Services) -> None:
        icon = QLabel()
        icon.setPixmap(self.windowIcon().pixmap(lines_px(self, 3)))
        title = column(Heading(f"Welcome to {NAME}"), PlainLabel(_ABOUT), spacing=2)
        sections = [
            row(icon, title, grows=title),
            ModelProgress(services),
            column(self.field, self._keys_hint),
            *(column(choice.widget, Hint(f"{choice.declaration.help}."), spacing=0) for choice in self._choices),
            self._message,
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
        self.overlay.present(content if self.field.hasFocus() else None)
        self.overlay_changed.emit(content)

    def _show_settings(self, settings: Settings) -> None:
        self._keys_hint.setText(_lesson(settings))
        self.overlay.follow(settings)


def _lesson(settings: Settings) -> str:
    """Returns the few keys that a newcomer needs."""
    lines = [f"{settings.key_accept} takes the grey text, or what is highlighted. {settings.key_dismiss} hides it."]
    if settings.key_accept in KEYS_WITH_THEIR_OWN_JOB:
        lines.append("In a one-line field, such as a mail's subject, the right arrow takes it.")
    if settings.key_menu:
        lines.append(f"{settings.key_menu} opens a menu, which can fix the whole sentence or undo.")
    elif settings.key_fix_sentence:
        undo = f" {settings.key_undo} undoes." if settings.key_undo else ""
        lines.append(f"“{settings.key_fix_sentence}” shows the whole sentence fixed, for you to take.{undo}")
    return "\n".join(lines)

"""The tray icon and its menu."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from assistant.debug import log
from assistant.errors import UserError
from assistant.host import IS_MACOS
from assistant.program import NAME
from assistant.protocol.off import Off
from assistant.storage.folders import ICON
from assistant.ui.app_windows import AppWindows
from assistant.ui.messages import errors_shown, offer_accessibility, offer_keyboard_setup
from assistant.ui.pause import HOUR_S
from assistant.ui.services import Services
from assistant.ui.switch_controls import SwitchControl, application_offer, site_offer
from assistant.ui.widgets import menu_text

_ICON_SIZE_PX = 64


class Tray(QSystemTrayIcon):
    """The tray icon. Its menu says what the assistant is doing and why, and leads to everything else."""

    def __init__(self, services: Services, windows: AppWindows, notify: Callable[[str], None] | None = None) -> None:
        """`notify` shows a message on a desktop that has no tray."""
        icon = QIcon(str(ICON))
        super().__init__(icon)
        self._icon = icon
        self._services = services
        self._windows = windows
        self._notify = notify

        self._menu = QMenu()
        self._add_status_entries()
        self._menu.addSeparator()
        self._add_switch_and_pause_entries()
        self._menu.addSeparator()
        self._add_autocorrect_entry()
        self._menu.addAction("&Writing pad", lambda: windows.open_pad())
        self._menu.addAction("&Settings", windows.open_settings)
        self._menu.addAction("&Quit", QApplication.quit)
        self._menu.aboutToShow.connect(services.signals.status_wanted)
        self._menu.aboutToShow.connect(self._refresh_accessibility_entry)
        self._menu.aboutToShow.connect(self._refresh_keyboard_entry)
        self._menu.aboutToHide.connect(lambda: self._warning_line.setVisible(False))
        self.setContextMenu(self._menu)

        if not IS_MACOS:  # There, any click opens the menu.
            self.activated.connect(self._on_activated)
        for changed in (services.signals.status_changed, services.signals.model_changed, services.pause.changed):
            changed.connect(self._refresh)
        services.pause.changed.connect(self._grey_out)
        services.signals.pause_asked.connect(self._say_how_to_resume)
        services.signals.warned.connect(self._show_warning)
        self._refresh()

    def _add_status_entries(self) -> None:
        self._status_line = self._add_text_line()
        self._advice_line = self._add_text_line()
        self._model_line = self._add_text_line()
        self._warning_line = self._add_text_line()
        self._warning_line.setVisible(False)
        self._retry_entry = self._menu.addAction("&Try the model again", self._services.retry_model)
        self._accessibility_entry = self._menu.addAction("Turn on &accessibility…", self._offer_accessibility)
        self._accessibility_entry.setVisible(False)
        self._keyboard_entry = self._menu.addAction("Set up the &keyboard…", self._offer_keyboard_setup)
        self._keyboard_entry.setVisible(False)

    def _add_switch_and_pause_entries(self) -> None:
        pause = self._services.pause
        for offer_for in (site_offer, application_offer):
            SwitchControl(self._services, self._menu.addAction(""), offer_for)
        self._pause_entries = (
            self._menu.addAction("Pause for an &hour", lambda: pause.begin(HOUR_S)),
            self._menu.addAction("&Pause until resumed", lambda: pause.begin()),
        )
        self._resume_entry = self._menu.addAction("&Resume", pause.end)

    def _add_autocorrect_entry(self) -> None:
        live_settings = self._services.live_settings
        entry = self._menu.addAction("Auto&correct")
        entry.setCheckable(True)

        def refresh() -> None:
            entry.setChecked(live_settings.current.autocorrect)

        def save(is_checked: bool) -> None:
            with errors_shown(None):
                live_settings.save(autocorrect=is_checked)
            refresh()  # After a refusal, this puts the tick back.

        entry.triggered.connect(save)
        live_settings.changed.connect(refresh)
        refresh()

    def _add_text_line(self) -> QAction:
        line = self._menu.addAction("")
        line.setEnabled(False)
        return line

    def _refresh(self) -> None:
        status = self._services.signals.status
        model = self._services.signals.model
        pause = self._services.pause
        self._status_line.setText(menu_text(pause.text or status.text))
        advice = Off.PAUSED.advice if pause.is_on else status.advice
        self._advice_line.setText(menu_text(advice))
        self._advice_line.setVisible(bool(advice))
        self._model_line.setText(menu_text(model.text))
        self._retry_entry.setVisible(bool(model.fault))

        for entry in self._pause_entries:
            entry.setVisible(not pause.is_on)
        self._resume_entry.setVisible(pause.is_on)
        self.setToolTip(f"{NAME}\n{_without_markup(pause.text or model.text)}")

    def _show_warning(self, message: str) -> None:
        """Shows a notification. Since one is easily missed, the message stays in the menu until that has been seen."""
        self._warning_line.setText(menu_text(message))
        self._warning_line.setVisible(True)
        if self._notify and not self.isSystemTrayAvailable():
            self._notify(_without_markup(message))
        else:
            self.showMessage(NAME, _without_markup(message), QSystemTrayIcon.MessageIcon.Warning)

    def _say_how_to_resume(self) -> None:
        if self._notify and not self.isSystemTrayAvailable():
            self._notify(f"Paused. To resume, open {NAME} from your applications.")

    def _grey_out(self, is_paused: bool) -> None:
        if is_paused:
            self.setIcon(QIcon(self._icon.pixmap(_ICON_SIZE_PX, QIcon.Mode.Disabled)))
        else:
            self.setIcon(self._icon)

    def _on_activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._windows.open_settings()

    def _refresh_accessibility_entry(self) -> None:
        system = self._services.system
        try:
            self._accessibility_entry.setVisible(system is not None and not system.accessibility_is_on())
        except UserError as error:
            log.debug("The accessibility setting could not be read: %s", error)

    def _refresh_keyboard_entry(self) -> None:
        system = self._services.system
        self._keyboard_entry.setVisible(bool(system and system.keyboard_setup and not system.keyboard_setup.is_done()))

    def _offer_keyboard_setup(self) -> None:
        system = self._services.system
        if system and system.keyboard_setup:
            offer_keyboard_setup(None, system.keyboard_setup)

    def _offer_accessibility(self) -> None:
        if self._services.system:
            offer_accessibility(None, self._services.system)


def _without_markup(text: str) -> str:
    """Replaces angle brackets. Only some desktops read tooltips and notifications as markup, so no escaping fits."""
    return text.replace("<", "‹").replace(">", "›")

"""The widgets about the desktop that the welcome and the settings dialog share."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from assistant.debug import log
from assistant.errors import UserError
from assistant.protocol.system import Launcher, System
from assistant.ui.messages import errors_shown, offer_accessibility, offer_keyboard_setup
from assistant.ui.widgets import PlainLabel, button, column, row


class DesktopCheck(QWidget):
    """A panel that says what the desktop lacks, and offers to fix it. It checks again whenever it is shown."""

    def __init__(self, system: System) -> None:
        super().__init__()
        self._system = system
        self._summary = PlainLabel()
        self._accessibility_button = button("Turn on a&ccessibility…", self._offer_accessibility)
        self._keyboard_button = button("Set up the &keyboard…", self._offer_keyboard_setup)
        self._buttons = row(self._keyboard_button, self._accessibility_button, button("Check a&gain", self._check))
        column(self._summary, self._buttons, parent=self)

    def showEvent(self, event: QShowEvent) -> None:
        self._check()

    def event(self, event: QEvent) -> bool:
        """A fault may have been mended elsewhere, such as from the tray."""
        if event.type() == QEvent.Type.WindowActivate and self._buttons.isVisible():
            self._check()
        return super().event(event)

    def _check(self) -> None:
        faults = [finding.detail for finding in self._system.survey() if not finding.works]
        self._summary.setText("\n\n".join(faults) or "This desktop has all that the assistant needs.")
        self._buttons.setVisible(bool(faults))
        keyboard_setup = self._system.keyboard_setup
        self._keyboard_button.setVisible(keyboard_setup is not None and not keyboard_setup.is_done())
        try:
            self._accessibility_button.setVisible(not self._system.accessibility_is_on())
        except UserError as error:
            log.debug("The accessibility setting could not be read: %s", error)
            self._accessibility_button.hide()

    def _offer_keyboard_setup(self) -> None:
        if self._system.keyboard_setup:
            offer_keyboard_setup(self, self._system.keyboard_setup)
        self._check()

    def _offer_accessibility(self) -> None:
        offer_accessibility(self, self._system)
        self._check()


class StartAtLoginBox(QCheckBox):
    """The check box for the start at login. That is the desktop's own state, and none of our settings."""

    def __init__(self, launcher: Launcher) -> None:
        super().__init__("Start when I log &in")
        self._launcher = launcher
        self.clicked.connect(self._on_click)

    def showEvent(self, event: QShowEvent) -> None:
        self.setChecked(self._launcher.starts_at_login())

    def _on_click(self, is_checked: bool) -> None:
        with errors_shown(self):
            self._launcher.start_at_login(is_checked)
        self.setChecked(self._launcher.starts_at_login())

"""What the desktop lacks, with the cure, and the choice to start at login."""

import contextlib

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from assistant.errors import UserError
from assistant.protocol.system import Launcher, System
from assistant.ui.messages import errors_shown, offer_accessibility
from assistant.ui.widgets import Text, button, column, row


class DesktopCheck(QWidget):
    def __init__(self, system: System) -> None:
        super().__init__()
        self._system, self.text = system, Text()
        self.cure = button("Turn on a&ccessibility…", self._turn_on)
        self.again = button("Check a&gain", self.check)
        self._buttons = row(self.cure, self.again)
        column(self.text, self._buttons, parent=self)

    def showEvent(self, event: QShowEvent) -> None:
        self.check()

    def check(self) -> None:
        faults = [finding.detail for finding in self._system.survey() if not finding.works]
        self.text.setText(" ".join(faults) or "This desktop has all that the assistant needs.")
        self._buttons.setVisible(bool(faults))
        self.cure.hide()
        with contextlib.suppress(UserError):
            self.cure.setVisible(not self._system.accessibility_is_on())

    def _turn_on(self) -> None:
        offer_accessibility(self, self._system)
        self.check()


class LoginBox(QCheckBox):
    def __init__(self, launcher: Launcher) -> None:
        super().__init__("Start when I log &in")
        self._launcher = launcher
        self.clicked.connect(self._set)

    def showEvent(self, event: QShowEvent) -> None:
        self.setChecked(self._launcher.starts_at_login())

    def _set(self, starts: bool) -> None:
        with errors_shown(self):
            self._launcher.start_at_login(starts)
        self.setChecked(self._launcher.starts_at_login())

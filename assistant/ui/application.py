"""Starts Qt."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from assistant.program import COMMAND, NAME
from assistant.storage.folders import ICON


def start_qt(platform: str = "") -> QApplication:
    """With no platform, Qt picks the desktop's own."""
    application = QApplication([COMMAND, *["-platform", platform] * bool(platform)])
    application.setApplicationName(NAME)
    application.setDesktopFileName(COMMAND)
    application.setWindowIcon(QIcon(str(ICON)))
    return application

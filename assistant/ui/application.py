"""The start of Qt, with our name and icon."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from assistant.debug import NotTyped, log
from assistant.program import COMMAND, NAME
from assistant.storage.folders import ICON


def start_qt(platform: str = "") -> QApplication:
    """Makes the process's one QApplication. With no platform, such as "xcb", Qt picks the desktop's own."""
    arguments = [COMMAND]
    if platform:
        arguments += ["-platform", platform]
    application = QApplication(arguments)
    application.setApplicationName(NAME)
    application.setDesktopFileName(COMMAND)
    application.setWindowIcon(QIcon(str(ICON)))
    log.debug("Qt started on %s", NotTyped(application.platformName()))
    return application

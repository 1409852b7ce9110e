"""Questions and errors in a box. Their text is never read as markup."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from assistant.errors import UserError
from assistant.program import NAME
from assistant.protocol.system import System
from assistant.ui.application import start_qt


def ask(parent: QWidget | None, question: str, *answers: str) -> str | None:
    """One of the answers, or None for Cancel."""
    box = _box(parent, QMessageBox.Icon.Question, question)
    buttons = {box.addButton(answer, QMessageBox.ButtonRole.AcceptRole): answer for answer in answers}
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.exec()
    return next((answer for button, answer in buttons.items() if button is box.clickedButton()), None)


def complain(parent: QWidget | None, message: str) -> None:
    _box(parent, QMessageBox.Icon.Warning, message).exec()


def last_words(message: str) -> None:
    """For a start that has failed, with no terminal to say why."""
    _application = QApplication.instance() or start_qt()
    complain(None, message)


@contextmanager
def errors_shown(parent: QWidget | None) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        complain(parent, str(error))


def offer_accessibility(parent: QWidget | None, system: System) -> None:
    if ask(parent, system.accessibility_question, "&Turn it on"):
        with errors_shown(parent):
            system.turn_accessibility_on()


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, NAME, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box

"""Message boxes for questions and errors. Their text is never read as markup."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QMessageBox,
    QWidget,
)

from assistant.errors import UserError, describe
from assistant.program import NAME
from assistant.protocol.system import KeyboardSetup, System
from assistant.ui.application import start_qt
from assistant.ui.widgets import PlainLabel, column, resize_in_lines, with_properties

_MOST_LINES_IN_SIGHT = 10


def ask(parent: QWidget | None, question: str, *answers: str) -> str | None:
    """Waits for the user to choose, and returns one of the answers, or None for Cancel."""
    box = _message_box(parent, QMessageBox.Icon.Question, question)
    buttons = {answer: box.addButton(answer, QMessageBox.ButtonRole.AcceptRole) for answer in answers}
    cancel_button = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(cancel_button)
    box.exec()
    for answer, button in buttons.items():
        if button is box.clickedButton():
            return answer
    return None


def show_error(parent: QWidget | None, message: str) -> None:
    """Shows the message, and waits until the user has closed it."""
    _message_box(parent, QMessageBox.Icon.Warning, message).exec()


def show_report(parent: QWidget | None, summary: str, lines: Sequence[str]) -> None:
    """Shows the summary with the first few lines, and all of them on request. It waits until the user has closed it."""
    box = _message_box(parent, QMessageBox.Icon.Information, "\n".join([summary, "", *lines[:_MOST_LINES_IN_SIGHT]]))
    if len(lines) > _MOST_LINES_IN_SIGHT:
        box.setDetailedText("\n".join(lines))
    box.exec()


def choose_several(parent: QWidget | None, question: str, options: Sequence[str]) -> list[int]:
    """Waits for the user to untick what they do not want. Returns the places of the rest, or none for Cancel."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(NAME)
    listing = with_properties(QListWidget(), accessibleName=question, textElideMode=Qt.TextElideMode.ElideMiddle)
    listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    items = [QListWidgetItem(option, listing) for option in options]
    for item in items:
        item.setCheckState(Qt.CheckState.Checked)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    column(PlainLabel(question), listing, buttons, parent=dialog, margin=12)
    resize_in_lines(dialog, width=44, height=14)
    if not dialog.exec():
        return []
    return [index for index, item in enumerate(items) if item.checkState() is Qt.CheckState.Checked]


def show_startup_error(message: str) -> None:
    """Shows why a start has failed, where there is no terminal to say so. Qt may not be running yet."""
    _application = QApplication.instance() or start_qt()
    show_error(None, message)


@contextmanager
def errors_shown(parent: QWidget | None) -> Iterator[None]:
    """Shows a UserError of the block in a box, and goes on after the block."""
    try:
        yield
    except UserError as error:
        show_error(parent, describe(error))


def offer_accessibility(parent: QWidget | None, system: System) -> None:
    """Turns the desktop's accessibility setting on, if the user agrees."""
    if ask(parent, system.accessibility_question, "&Turn it on"):
        with errors_shown(parent):
            system.turn_accessibility_on()


def offer_keyboard_setup(parent: QWidget | None, setup: KeyboardSetup) -> None:
    """Changes the desktop's setting that lets keys be heard, if the user agrees."""
    with errors_shown(parent):
        if ask(parent, setup.question(), "&Set it up"):
            setup.carry_out()


def _message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, NAME, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box

"""Helpers that use and read the windows as a person would."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel

# How long a test waits for the model's answer.
ANSWER_TIMEOUT_MS = 30_000


def click(parent, name):
    """Presses the one visible button with that text or accessible name, by the keyboard."""

    def is_named(button):
        return name in (button.text().replace("&", ""), button.accessibleName())

    (found,) = [button for button in parent.findChildren(QAbstractButton) if button.isVisible() and is_named(button)]
    QTest.keyClick(found, Qt.Key_Space)


def turn_to(dialog, title):
    """Opens the page of the settings dialog that has this title."""
    dialog.page_list.setCurrentRow(lines(dialog.page_list).index(title))


def rows(table):
    """Returns the first two columns of each row of a table."""
    items = [table.topLevelItem(index) for index in range(table.topLevelItemCount())]
    return [(item.text(0), item.text(1)) for item in items]


def lines(list_widget):
    return [list_widget.item(index).text() for index in range(list_widget.count())]


def visible_labels(parent):
    return [label.text() for label in parent.findChildren(QLabel) if label.isVisible()]

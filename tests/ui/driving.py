from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton


def click(parent, name):
    """The visible button with that text or accessible name, by the keyboard."""
    buttons = parent.findChildren(QAbstractButton)
    (found,) = [b for b in buttons if b.isVisible() and name in (b.text().replace("&", ""), b.accessibleName())]
    QTest.keyClick(found, Qt.Key_Space)


def rows(tree):
    return [(item.text(0), item.text(1)) for item in map(tree.topLevelItem, range(tree.topLevelItemCount()))]


def lines(listing):
    return [listing.item(row).text() for row in range(listing.count())]

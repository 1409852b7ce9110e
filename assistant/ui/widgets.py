"""The labels, buttons and layouts from which the windows are built. No label here reads its text as markup."""

import textwrap
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from assistant.ui.colours import RED, hint_colour

W = TypeVar("W", bound=QWidget)
# A function that shows a line in a window's message area. Its second argument says whether that is a fault.
ShowMessage = Callable[[str, bool], None]

_MOST_MENU_CHARACTERS = 90
_CELL_PADDING_PX = QSize(16, 8)
# What a window leaves free of the screen, for its frame and title bar.
_WINDOW_FRAME_PX = QSize(20, 60)


class PlainLabel(QLabel):
    """A label that shows its text as it is."""

    def __init__(self, text: str = "", wraps: bool = True) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)


class Heading(PlainLabel):
    """A label in bold."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        font = QFont()  # Only what is set here stops following the application's font.
        font.setBold(True)
        self.setFont(font)


class Hint(PlainLabel):
    """A faint label, or a red one for a fault. It takes its colour as it is painted, so that it follows the theme."""

    _is_fault = False

    def show_message(self, text: str, is_fault: bool = False) -> None:
        """Shows the text and has a screen reader say it. With no text, the label hides."""
        self._is_fault = is_fault
        self.setText(text)
        self.setVisible(bool(text))
        if text:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def show_fault(self, text: str) -> None:
        self.show_message(text, is_fault=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(RED.for_palette(self.palette()) if self._is_fault else hint_colour(self.palette()))
            painter.drawText(self.contentsRect(), self.alignment() | Qt.TextFlag.TextWordWrap, self.text())


class _PaddedCells(QStyledItemDelegate):
    """A delegate that gives a table's cells room around their text."""

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + _CELL_PADDING_PX


def table_widget(accessible_name: str, *column_titles: str) -> QTreeWidget:
    tree = with_properties(QTreeWidget(), rootIsDecorated=False, accessibleName=accessible_name)
    tree.setHeaderLabels(list(column_titles))
    tree.setItemDelegate(_PaddedCells(tree))
    return tree


def with_properties(widget: W, **properties: object) -> W:
    """Sets the widget's properties and returns it. Qt's constructors take inherited ones too, but not their stubs."""
    for name, value in properties.items():
        setter = getattr(widget, f"set{name[0].upper()}{name[1:]}")  # `setProperty` refuses an enum in PySide 6.9.
        setter(value)
    return widget


def button(text: str, on_click: Callable[[], object], accessible_name: str = "") -> QPushButton:
    """Returns a button that Enter in a dialog does not press."""
    push_button = with_properties(QPushButton(text), autoDefault=False, accessibleName=accessible_name)
    push_button.clicked.connect(lambda: on_click())  # Without the signal's argument.
    return push_button


def menu_text(text: str) -> str:
    """Returns the text as one short line. In a menu, "&" marks a shortcut letter and a tab starts a column."""
    return textwrap.shorten(text, _MOST_MENU_CHARACTERS, placeholder="…").replace("&", "&&")


def row(*widgets: QWidget, grows: QWidget | None = None) -> QWidget:
    """Returns the widgets side by side. Unless one of them grows, the spare room is left at the end."""
    holder = QWidget()
    layout = QHBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    _add_widgets(layout, widgets, grows)
    if grows is None:
        layout.addStretch()
    return holder


def column(
    *widgets: QWidget, parent: QWidget | None = None, spacing: int = 6, margin: int = 0, grows: QWidget | None = None
) -> QWidget:
    """Returns the widgets one above the other, in `parent` or else in a new widget."""
    holder = parent or QWidget()
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    _add_widgets(layout, widgets, grows)
    return holder


def _add_widgets(layout: QBoxLayout, widgets: tuple[QWidget, ...], grows: QWidget | None) -> None:
    for widget in widgets:
        stretch = 1 if widget is grows else 0
        layout.addWidget(widget, stretch)


def scroll_area(content: QWidget) -> QScrollArea:
    """Returns the content with scroll bars where it needs them. With large text a page may not fit the screen."""
    area = with_properties(QScrollArea(), widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    return area


def lines_px(widget: QWidget, lines: int) -> int:
    """Returns the height of so many lines of the widget's text. Sizes in this unit grow with the text."""
    return lines * widget.fontMetrics().height()


def resize_in_lines(window: QWidget, width: int, height: int) -> None:
    """Gives the window a size in heights of a line, as far as the screen allows."""
    wanted = QSize(lines_px(window, width), lines_px(window, height))
    window.resize(wanted.boundedTo(window.screen().availableSize() - _WINDOW_FRAME_PX))

"""Small widgets that several windows use. No label here reads its text as markup."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QVBoxLayout,
    QWidget,
)

from assistant.service.loader import ModelStatus
from assistant.ui.services import Services
from assistant.ui.theme import REMOVED, ink, quiet_ink

W = TypeVar("W", bound=QWidget)


class Text(QLabel):
    def __init__(self, text: str = "", wraps: bool = True) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)


class Heading(Text):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        font = QFont()  # Only what is set here stops following the application's font.
        font.setBold(True)
        self.setFont(font)


class Hint(Text):
    """Quiet, or red for a fault. It takes its colour as it is painted, so that it follows the theme."""

    is_fault = False

    def say(self, text: str, is_fault: bool = False) -> None:
        self.is_fault = is_fault
        self.setText(text)
        self.setVisible(bool(text))
        if text:
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(ink(REMOVED, self.palette()) if self.is_fault else quiet_ink(self.palette()))
            painter.drawText(self.contentsRect(), self.alignment() | Qt.TextFlag.TextWordWrap, self.text())


class ModelProgress(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self.text, self.bar = Text(), dressed(QProgressBar(), textVisible=False, accessibleName="The model's progress")
        self.retry = button("Tr&y again", services.retry_model)
        column(row(self.text, self.retry, grows=self.text), self.bar, parent=self)
        services.bridge.model_changed.connect(self._show)
        self._show(services.bridge.model)

    def _show(self, status: ModelStatus) -> None:
        self.text.setText(f"{status.text}. {status.fault}" if status.fault else status.text)
        self.retry.setVisible(bool(status.fault))
        self.bar.setVisible(status.busy)
        self.bar.setRange(0, 0 if status.share is None and status.busy else 100)
        self.bar.setValue(round(100 * (status.share or 0)))


class _Roomy(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return super().sizeHint(option, index) + QSize(16, 8)


def table(name: str, *columns: str) -> QTreeWidget:
    made = dressed(QTreeWidget(), rootIsDecorated=False, accessibleName=name)
    made.setHeaderLabels(list(columns))
    made.setItemDelegate(_Roomy(made))
    return made


def dressed(widget: W, **properties: object) -> W:
    """Qt's constructors take inherited properties too, but their type stubs do not say so."""
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)  # `setProperty` refuses an enum in PySide 6.9.
    return widget


def button(text: str, act: Callable[[], object], name: str = "") -> QPushButton:
    made = dressed(QPushButton(text), autoDefault=False, accessibleName=name)
    made.clicked.connect(lambda: act())
    return made


def row(*widgets: QWidget, grows: QWidget | None = None) -> QWidget:
    """Unless one of them grows, the room is left at the end."""
    holder = QWidget()
    layout = QHBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget, int(widget is grows))
    if grows is None:
        layout.addStretch()
    return holder


def column(
    *widgets: QWidget, parent: QWidget | None = None, spacing: int = 6, margin: int = 0, grows: QWidget | None = None
) -> QWidget:
    holder = parent or QWidget()
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget, int(widget is grows))
    return holder


def scrolling(content: QWidget) -> QScrollArea:
    """With large text a page may not fit the screen."""
    area = dressed(QScrollArea(), widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    return area


def size_in_lines(window: QWidget, across: float, down: float) -> None:
    """So that the window grows with its text, as far as the screen allows."""
    line, room = window.fontMetrics().height(), window.screen().availableSize()
    window.resize(QSize(round(across * line), round(down * line)).boundedTo(room - QSize(20, 60)))

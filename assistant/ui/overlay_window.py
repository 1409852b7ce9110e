"""What the overlay's two windows have in common."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from assistant.engine.overlay_content import Item
from assistant.host import IS_MACOS

_WINDOW_FLAGS = (
    Qt.WindowType.ToolTip
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)


class OverlayWindow(QWidget):
    """A window that stays on top and never takes the focus. It is painted, so typed text is never read as markup."""

    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(parent, _WINDOW_FLAGS)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle(title)

    def show_for(self, items: Sequence[Item]) -> None:
        """Shows the window, and names its items for a screen reader. With no items it hides."""
        self.setAccessibleDescription(" ".join(lesson for item in items for lesson in item.lessons))
        self.setAccessibleName("; ".join(f"{item.keys[0]}: {item.text}" if item.keys else item.text for item in items))
        self.setVisible(bool(items))
        if items:
            self.update()
            if not IS_MACOS:  # There, raising a window activates its application.
                self.raise_()

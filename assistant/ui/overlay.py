"""The strip at the caret. It is painted, not built of labels, so typed text can never be read as markup."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import QWidget

from assistant.engine.overlay_content import Item, OverlayContent, Role, Style
from assistant.protocol.desktop import NOWHERE, Rect
from assistant.settings.declarations import Settings
from assistant.ui.theme import ADDED, REMOVED, faded, ink, quiet_ink

PADDING = 8
MARGIN = 3
CARET_GAP = 4
WIDEST = 760
# Accessibility guidelines ask this many pixels of a target for an unsteady hand.
LARGE_TARGET = 44
_INKS = {Style.REMOVED: REMOVED, Style.ADDED: ADDED}


@dataclass(frozen=True)
class _Piece:
    text: str
    style: Style | None  # None is a key's name.
    box: QRect


class Overlay(QWidget):
    def __init__(self, clicked: Callable[[Item], None], parent: QWidget | None = None) -> None:
        flag = Qt.WindowType
        super().__init__(
            parent,
            flag.ToolTip | flag.FramelessWindowHint | flag.WindowStaysOnTopHint | flag.WindowDoesNotAcceptFocus,
        )
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle("Typing Assistant suggestions")
        self._clicked, self._settings = clicked, Settings()
        self._pieces: list[_Piece] = []
        self.cells: list[tuple[Item, QRect]] = []

    def follow(self, settings: Settings) -> None:
        self._settings = settings

    def present(self, strip: OverlayContent | None, own_caret: QRect | None = None) -> None:
        """`own_caret` is for a field of ours, whose place Qt knows."""
        if strip is None:
            self.hide()
            self.setAccessibleName("")
            return
        caret, screen = (own_caret, self.screen().availableGeometry()) if own_caret else _on_screen(strip.caret)
        size = self._lay_out(strip.items, min(WIDEST * self._settings.text_size // 100, screen.width()))
        where = "bottom" if strip.caret == NOWHERE and not own_caret else self._settings.overlay_place
        self.setGeometry(QRect(place(size, caret, screen, where), size))
        self.setAccessibleName(
            "; ".join(f"{item.keys[0]}: {item.text}" if item.keys else item.text for item in strip.items)
        )
        self.update()
        self.show()
        if sys.platform != "darwin":  # There, raising a window activates its application.
            self.raise_()

    def _lay_out(self, items: tuple[Item, ...], widest: int) -> QSize:
        """Items stand side by side and move to a new row when one is full. A long one wraps."""
        self._pieces, self.cells = [], []
        line = max(self.fontMetrics().height() + PADDING, LARGE_TARGET * self._settings.large_targets)
        right_edge = widest - MARGIN - PADDING
        left, top = MARGIN, MARGIN
        for item in items:
            runs: list[tuple[str, Style | None]] = [(str(key), None) for key in item.keys[:1]]
            runs += [(word, style) for text, style in item.parts for word in _with_spaces(text)]
            widths = [QFontMetrics(self._font(style)).horizontalAdvance(text) for text, style in runs]
            widths = [width + PADDING * 2 * (style is None) for width, (_, style) in zip(widths, runs, strict=True)]
            if left > MARGIN and left + PADDING + sum(widths) > right_edge:
                left, top = MARGIN, self.cells[-1][1].bottom() + 1
            x, y = left + PADDING, top
            cell = QRect(left, top, 1, line)
            for (text, style), width in zip(runs, widths, strict=True):
                if x + width > right_edge and x > left + PADDING:
                    x, y = left + PADDING, y + line
                box = QRect(x, y, min(width, right_edge - x), line)
                self._pieces.append(_Piece(text, style, box))
                cell = cell.united(box.adjusted(0, 0, PADDING, 0))
                x += width
            self.cells.append((item, cell))
            left = cell.right() + 1
        width, height = (max(getattr(cell, side)() for _, cell in self.cells) for side in ("right", "bottom"))
        return QSize(width + 1 + MARGIN, height + 1 + MARGIN)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        palette.setCurrentColorGroup(QPalette.ColorGroup.Active)  # GNOME fades the text of a window that is not.
        paper, text = palette.color(QPalette.ColorRole.Base), palette.color(QPalette.ColorRole.Text)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), paper)
            painter.setPen(faded(text, 0.35))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            item, cell = self.cells[0]
            if item.role in (Role.WORD, Role.FIX):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(palette.color(QPalette.ColorRole.Highlight), 0.16))
                painter.drawRoundedRect(cell, 4, 4)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for piece in self._pieces:
                painter.setFont(self._font(piece.style))
                if piece.style is None:
                    inset = (piece.box.height() - self.fontMetrics().height()) // 2 + 0.5
                    cap = QRectF(piece.box).adjusted(0.5, inset, 0.5 - PADDING, -inset)
                    painter.setPen(faded(text, 0.35))
                    painter.drawRoundedRect(cap, 3, 3)
                    painter.setPen(quiet_ink(palette))
                    painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, piece.text)
                    continue
                if piece.style in _INKS:
                    painter.setPen(ink(_INKS[piece.style], palette))
                else:
                    painter.setPen(quiet_ink(palette) if piece.style is Style.QUIET else text)
                painter.drawText(piece.box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, piece.text)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """No edit can be made while a button is down."""
        for item, cell in self.cells:
            if cell.contains(event.position().toPoint()) and event.button() == Qt.MouseButton.LeftButton:
                self._clicked(item)

    def _font(self, style: Style | None) -> QFont:
        font = QFont(self.font())
        font.setStrikeOut(style is Style.REMOVED)
        font.setBold(style is Style.ADDED)
        if style is None:
            font.setPointSizeF(self.fontInfo().pointSizeF() * 0.8)
        return font


def place(size: QSize, caret: QRect, screen: QRect, where: str = "below") -> QPoint:
    """On the chosen side of the caret where there is room, never over it, and wholly on the screen."""
    x = max(screen.left(), min(caret.left() - PADDING, screen.right() + 1 - size.width()))
    below, above = caret.bottom() + 1 + CARET_GAP, min(caret.top() - CARET_GAP, screen.bottom() + 1) - size.height()
    lowest = screen.bottom() + 1 - size.height()
    if where == "bottom" and below <= lowest:
        return QPoint(screen.center().x() - size.width() // 2, lowest)
    is_above = below > lowest or (where == "above" and above >= screen.top())
    return QPoint(x, max(screen.top(), above if is_above else below))


def _on_screen(caret: Rect) -> tuple[QRect, QRect]:
    """The caret in Qt's scaled coordinates, and its screen. Scaling keeps each screen's corner in place."""
    screens = QGuiApplication.screens()
    for screen in [*screens, screens[0]]:
        # macOS gives the caret in points, as Qt counts.
        corner, scale = screen.geometry().topLeft(), 1 if sys.platform == "darwin" else screen.devicePixelRatio()
        box = QRect(corner + (QPoint(caret.x, caret.y) - corner) / scale, QSize(caret.width, caret.height) / scale)
        if screen.geometry().contains(box.topLeft()):
            break
    return box, screen.availableGeometry()


def _with_spaces(text: str) -> list[str]:
    """The text cut after each space, where a line may break."""
    *words, last = text.split(" ")
    return [*(f"{word} " for word in words), last]

"""Where each item stands in the overlay."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtGui import QFont, QFontInfo, QFontMetrics

from assistant.engine.overlay_content import Item, Style

# Inside an item's cell, on each side of its text.
PADDING_PX = 8
# Between the cells and the overlay's edge.
_MARGIN_PX = 3
# Of the text's size.
_KEY_CAP_SCALE = 0.8


class Cell(NamedTuple):
    """The area of one item, which is highlighted and takes its clicks."""

    item: Item
    box: QRect


@dataclass(frozen=True)
class Piece:
    """A word of an item with its space, or the key cap that names the item's key. It is painted in one call."""

    text: str
    # None for a key cap.
    style: Style | None
    font: QFont
    width_px: int


class PlacedPiece(NamedTuple):
    """A piece, and the area in which it is painted."""

    piece: Piece
    box: QRect


class ItemLayout:
    """The places of the items inside the overlay.

    Items stand side by side, and one that does not fit begins a new row. One that is wider than a whole row wraps
    between its words:

        [Tab] much   [Alt+2] many
        [Alt+.] I have received your letter
        and will answer it
    """

    def __init__(self, items: tuple[Item, ...], font: QFont, line_height_px: int, max_width_px: int) -> None:
        self.cells: list[Cell] = []
        self.pieces: list[PlacedPiece] = []
        self._line_height_px = line_height_px
        self._right_edge = max_width_px - _MARGIN_PX - PADDING_PX
        for item in items:
            pieces = _pieces_of(item, font)
            corner = self._next_corner(sum(piece.width_px for piece in pieces))
            self.cells.append(Cell(item, self._place_pieces(pieces, corner)))

    @property
    def size(self) -> QSize:
        right = max(cell.box.right() for cell in self.cells)
        bottom = max(cell.box.bottom() for cell in self.cells)
        return QSize(right + 1 + _MARGIN_PX, bottom + 1 + _MARGIN_PX)

    def _next_corner(self, width_px: int) -> QPoint:
        """Returns the top left corner for the next item: beside the last one if it fits there, or else below."""
        if not self.cells:
            return QPoint(_MARGIN_PX, _MARGIN_PX)
        last_box = self.cells[-1].box
        left = last_box.right() + 1
        if left + PADDING_PX + width_px > self._right_edge:
            return QPoint(_MARGIN_PX, last_box.bottom() + 1)
        return QPoint(left, last_box.top())

    def _place_pieces(self, pieces: list[Piece], corner: QPoint) -> QRect:
        """Places one item's pieces from the corner on, and returns the box around them."""
        line_start = corner.x() + PADDING_PX
        x = line_start
        y = corner.y()
        cell_box = QRect(corner, QSize(1, self._line_height_px))
        for piece in pieces:
            if x + piece.width_px > self._right_edge and x > line_start:
                x = line_start
                y += self._line_height_px
            box = QRect(x, y, min(piece.width_px, self._right_edge - x), self._line_height_px)
            self.pieces.append(PlacedPiece(piece, box))
            cell_box = cell_box.united(box.adjusted(0, 0, PADDING_PX, 0))
            x += piece.width_px
        return cell_box


def _pieces_of(item: Item, font: QFont) -> list[Piece]:
    pieces = []
    if item.keys:
        pieces.append(_key_cap(str(item.keys[0]), font))
    for text, style in item.parts:
        styled_font = QFont(font)
        styled_font.setStrikeOut(style is Style.REMOVED)
        styled_font.setBold(style is Style.ADDED)
        metrics = QFontMetrics(styled_font)
        for word in _split_after_spaces(text):
            pieces.append(Piece(word, style, styled_font, metrics.horizontalAdvance(word)))
    return pieces


def _key_cap(key_name: str, font: QFont) -> Piece:
    small_font = QFont(font)
    small_font.setStrikeOut(False)
    small_font.setBold(False)
    small_font.setPointSizeF(QFontInfo(font).pointSizeF() * _KEY_CAP_SCALE)
    width_px = QFontMetrics(small_font).horizontalAdvance(key_name) + 2 * PADDING_PX
    return Piece(key_name, None, small_font, width_px)


def _split_after_spaces(text: str) -> list[str]:
    """Returns the text cut after each space, where a line may break."""
    *words, last_word = text.split(" ")
    return [*(f"{word} " for word in words), last_word]

"""Where each item stands in the overlay."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QFont, QFontInfo, QFontMetrics

from assistant.engine.overlay_content import Item, Style
from assistant.settings.chord import Chord

# Inside an item's cell, on each side.
_PADDING_PX = 6
# Between the cells and the overlay's edge.
_MARGIN_PX = 2
# From the overlay's edge to the items' first letters.
TEXT_INSET_PX = _MARGIN_PX + _PADDING_PX
# Between an item's text and its key.
_KEY_GAP_PX = 14
# Of the text's size.
_KEY_SCALE = 0.8


class Cell(NamedTuple):
    """The area of one item, which may be highlighted and takes its clicks."""

    item: Item
    box: QRect


@dataclass(frozen=True)
class Piece:
    """A word of an item with its space, or the name of a key. It is painted in one call."""

    text: str
    style: Style
    font: QFont

    @cached_property
    def width_px(self) -> int:
        return QFontMetrics(self.font).horizontalAdvance(self.text)


class PlacedPiece(NamedTuple):
    """A piece, and the area in which it is painted."""

    piece: Piece
    box: QRect


class KeyLabels(NamedTuple):
    """The name of each item's key, and a line that gives the modifiers which several of them share."""

    by_item: list[str]
    footer: str


class _Row(NamedTuple):
    """An item as lines of pieces, with its key. The footer has no item."""

    item: Item | None
    lines: list[list[Piece]]
    key: Piece
    line_height_px: int


class ItemLayout:
    """The places of the items inside the overlay.

    Each item has a row, with its key in small letters on the right. A long one wraps between its words:

        much            Tab
        many              2
        much for the  Right
        Alt + 2, Right

    The first row is the one next to the caret's line, so that no row moves when another is added.
    """

    def __init__(
        self, items: Sequence[Item], font: QFont, line_height_px: int, max_width_px: int, is_upwards: bool = False
    ) -> None:
        self.cells: list[Cell] = []
        self.pieces: list[PlacedPiece] = []
        rows = _rows_of(items, font, line_height_px, max_width_px - 2 * TEXT_INSET_PX)
        self._text_width_px = min(max(map(_width_of, rows)), max_width_px - 2 * TEXT_INSET_PX)
        self._bottom = _MARGIN_PX
        for row in reversed(rows) if is_upwards else rows:
            self._place(row)

    @property
    def size(self) -> QSize:
        return QSize(self._text_width_px + 2 * TEXT_INSET_PX, self._bottom + _MARGIN_PX)

    def _place(self, row: _Row) -> None:
        top = self._bottom
        right = TEXT_INSET_PX + self._text_width_px
        self.pieces.append(
            PlacedPiece(row.key, QRect(right - row.key.width_px, top, row.key.width_px, row.line_height_px))
        )
        for line in row.lines:
            x = TEXT_INSET_PX
            for piece in line:
                width_px = min(piece.width_px, right - _room_for(row.key) - x)
                self.pieces.append(PlacedPiece(piece, QRect(x, self._bottom, width_px, row.line_height_px)))
                x += width_px
            self._bottom += row.line_height_px
        if row.item:
            box = QRect(_MARGIN_PX, top, self._text_width_px + 2 * _PADDING_PX, self._bottom - top)
            self.cells.append(Cell(row.item, box))


def key_labels(items: Sequence[Item]) -> KeyLabels:
    """Returns the labels. Modifiers that several items' keys have are named only in the footer."""
    chords = [item.keys[0] if item.keys else None for item in items]
    counts = Counter(chord.modifiers for chord in chords if chord and chord.modifiers)
    shared = next((modifiers for modifiers, count in counts.most_common(1) if count > 1), None)

    def label(chord: Chord) -> str:
        return chord.key if chord.modifiers == shared else str(chord)

    keys_with_shared = [label(chord) for chord in chords if chord and chord.modifiers == shared]
    footer = f"{'+'.join(shared)} + {', '.join(keys_with_shared)}" if shared else ""
    return KeyLabels([label(chord) if chord else "" for chord in chords], footer)


def _rows_of(items: Sequence[Item], font: QFont, line_height_px: int, max_width_px: int) -> list[_Row]:
    small_font = QFont(font)
    small_font.setPointSizeF(QFontInfo(font).pointSizeF() * _KEY_SCALE)
    labels = key_labels(items)
    rows = []
    for item, label in zip(items, labels.by_item, strict=True):
        key = Piece(label, Style.QUIET, small_font)
        lessons = [
            [Piece(word, Style.QUIET, small_font) for word in _split_after_spaces(each)] for each in item.lessons
        ]
        paragraphs = [_pieces_of(item, font), *lessons]
        lines = [line for pieces in paragraphs for line in _wrapped(pieces, max_width_px - _room_for(key))]
        rows.append(_Row(item, lines, key, line_height_px))
    if labels.footer:
        footer = Piece(labels.footer, Style.QUIET, small_font)
        rows.append(_Row(None, [[footer]], Piece("", Style.QUIET, small_font), QFontMetrics(font).height()))
    return rows


def _room_for(key: Piece) -> int:
    return key.width_px + _KEY_GAP_PX if key.text else 0


def _width_of(row: _Row) -> int:
    return max(sum(piece.width_px for piece in line) for line in row.lines) + _room_for(row.key)


def _wrapped(pieces: Sequence[Piece], max_width_px: int) -> list[list[Piece]]:
    lines: list[list[Piece]] = [[]]
    width_px = 0
    for piece in pieces:
        if lines[-1] and width_px + piece.width_px > max_width_px:
            lines.append([])
            width_px = 0
        lines[-1].append(piece)
        width_px += piece.width_px
    return lines


def _pieces_of(item: Item, font: QFont) -> list[Piece]:
    pieces = []
    for text, style in item.parts:
        styled_font = QFont(font)
        styled_font.setStrikeOut(style is Style.REMOVED)
        styled_font.setBold(style is Style.ADDED)
        pieces += [Piece(word, style, styled_font) for word in _split_after_spaces(text)]
    return pieces


def _split_after_spaces(text: str) -> list[str]:
    """Returns the text cut after each space, where a line may break."""
    *words, last_word = text.split(" ")
    return [*(f"{word} " for word in words), last_word]

"""The overlay: the small list at the caret that shows suggestions and fixes, and the grey text in the line."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from assistant.engine.overlay_content import GUESS_ROLES, Item, OverlayContent, Role, Style
from assistant.protocol.snapshot import NOWHERE
from assistant.settings.declarations import Settings
from assistant.ui.colours import GREEN, OUTLINE_OPACITY, RED, accent_colour, hint_colour, with_opacity
from assistant.ui.grey_text import GreyTextWindow
from assistant.ui.overlay_layout import Cell, ItemLayout, PlacedPiece
from assistant.ui.overlay_placement import ScreenCaret, locate_caret, overlay_box, own_caret
from assistant.ui.overlay_window import OverlayWindow
from assistant.ui.widgets import lines_px

# At a text size of 100%.
WIDEST_PX = 560
_ROW_PADDING_PX = 5
# Accessibility guidelines ask this height of a target for an unsteady hand.
_LARGE_TARGET_PX = 44
# A list of words is placed as if it were this wide, with so many further rows. So it need not move as it grows.
_ROOM_WIDTH_LINES = 14
_ROOM_EXTRA_ROWS = 4
_HIGHLIGHT_OPACITY = 0.2
_HIGHLIGHT_RADIUS_PX = 3


class Overlay(OverlayWindow):
    """The window that lists an engine's items. A guess goes to `grey_text` instead, wherever that can show it."""

    def __init__(
        self, on_click: Callable[[Item], None], blends_windows: Callable[[], bool], field: QWidget | None = None
    ) -> None:
        """`field` is a field of our own that it serves, whose caret comes in Qt's units."""
        super().__init__("Typing Assistant suggestions", field)
        self.grey_text = GreyTextWindow(blends_windows, field)
        self._field = field
        self._on_click = on_click
        self._settings = Settings()
        self._pieces: list[PlacedPiece] = []
        self.cells: list[Cell] = []

    def follow(self, settings: Settings) -> None:
        """Takes new settings, which apply from the next content on."""
        self._settings = settings

    def present(self, content: OverlayContent | None) -> None:
        """Shows the content at its caret, or hides for None."""
        if content is None:
            self.grey_text.show_for(())
            self.show_for(())
            return
        caret = own_caret(content.caret, self._field.screen()) if self._field else locate_caret(content.caret)
        in_line = []
        if content.grey_text and self.grey_text.take(content.grey_text, caret):
            in_line = [item for item in content.items if item.role in GUESS_ROLES]
        listed = [item for item in content.items if item not in in_line]
        if listed:
            self._lay_out(listed, content, caret)
        self.grey_text.show_for(in_line)
        self.show_for(listed)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        palette.setCurrentColorGroup(QPalette.ColorGroup.Active)  # GNOME fades the text of a window that is not.
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.color(QPalette.ColorRole.Base))
            painter.setPen(with_opacity(palette.color(QPalette.ColorRole.Text), OUTLINE_OPACITY))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(with_opacity(accent_colour(palette), _HIGHLIGHT_OPACITY))
            for cell in self.cells:
                if cell.item.is_highlighted:
                    painter.drawRoundedRect(cell.box, _HIGHLIGHT_RADIUS_PX, _HIGHLIGHT_RADIUS_PX)
            for piece, box in self._pieces:
                painter.setFont(piece.font)
                painter.setPen(_text_colour(piece.style, palette))
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, piece.text)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Picks an item on the release, because no edit can be made while a button is down."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        for cell in self.cells:
            if cell.box.contains(event.position().toPoint()):
                self._on_click(cell.item)

    def _lay_out(self, items: Sequence[Item], content: OverlayContent, caret: ScreenCaret) -> None:
        place = "bottom" if content.caret == NOWHERE else content.place
        start = caret.box
        if content.anchor:
            left = caret.x_of(content.anchor.x) - self.fontMetrics().horizontalAdvance(content.anchor.letters)
            start = start.translated(left - start.left(), 0)
        available = caret.screen.availableGeometry()
        max_width_px = min(WIDEST_PX * self._settings.text_size // 100, available.width())
        row_px = self._row_height_px()
        layout = ItemLayout(items, self.font(), row_px, max_width_px)
        has_words = any(item.role is Role.WORD for item in items)
        room = QSize(lines_px(self, _ROOM_WIDTH_LINES), (self._settings.suggestions + _ROOM_EXTRA_ROWS) * row_px)
        box = overlay_box(layout.size, start, available, place, room if has_words else QSize())
        grows_upwards = place == "bottom" or box.bottom() < start.top()
        if has_words and grows_upwards:
            layout = ItemLayout(items, self.font(), row_px, max_width_px, is_upwards=True)
        self.cells = layout.cells
        self._pieces = layout.pieces
        self.setGeometry(box)

    def _row_height_px(self) -> int:
        height_px = self.fontMetrics().height() + _ROW_PADDING_PX
        return max(height_px, _LARGE_TARGET_PX) if self._settings.large_targets else height_px


def _text_colour(style: Style, palette: QPalette) -> QColor:
    match style:
        case Style.REMOVED:
            return RED.for_palette(palette)
        case Style.ADDED:
            return GREEN.for_palette(palette)
        case Style.QUIET:
            return hint_colour(palette)
        case _:
            return palette.color(QPalette.ColorRole.Text)

"""The overlay: the small window at the caret that shows suggestions and fixes."""

from collections.abc import Callable

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from assistant.engine.overlay_content import Item, OverlayContent, Role, Style
from assistant.host import IS_MACOS
from assistant.protocol.snapshot import NOWHERE
from assistant.settings.declarations import Settings
from assistant.ui.colours import GREEN, OUTLINE_OPACITY, RED, accent_colour, hint_colour, with_opacity
from assistant.ui.overlay_layout import PADDING_PX, Cell, ItemLayout, PlacedPiece
from assistant.ui.overlay_placement import locate_caret, overlay_box

# At a text size of 100%.
WIDEST_PX = 760
# Accessibility guidelines ask this height of a target for an unsteady hand.
_LARGE_TARGET_PX = 44
_HIGHLIGHT_OPACITY = 0.16
_HIGHLIGHT_RADIUS_PX = 4
_KEY_CAP_RADIUS_PX = 3
_WINDOW_FLAGS = (
    Qt.WindowType.ToolTip
    | Qt.WindowType.FramelessWindowHint
    | Qt.WindowType.WindowStaysOnTopHint
    | Qt.WindowType.WindowDoesNotAcceptFocus
)


class Overlay(QWidget):
    """A window that stays on top, never takes the focus, and shows an engine's items.

    It is painted, not built of labels, so typed text can never be read as markup.
    """

    def __init__(self, on_click: Callable[[Item], None], parent: QWidget | None = None) -> None:
        super().__init__(parent, _WINDOW_FLAGS)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setWindowTitle("Typing Assistant suggestions")
        self._on_click = on_click
        self._settings = Settings()
        self._pieces: list[PlacedPiece] = []
        self.cells: list[Cell] = []

    def follow(self, settings: Settings) -> None:
        """Takes new settings, which apply from the next content on."""
        self._settings = settings

    def present(self, content: OverlayContent | None, own_caret: QRect | None = None) -> None:
        """Shows the content at its caret, or hides for None. `own_caret` is for a field of ours, which Qt can place."""
        if content is None:
            self.hide()
            self.setAccessibleName("")
            return
        self._lay_out(content, own_caret)
        self.setAccessibleName("; ".join(map(_accessible_text, content.items)))
        self.update()
        self.show()
        if not IS_MACOS:  # There, raising a window activates its application.
            self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        palette.setCurrentColorGroup(QPalette.ColorGroup.Active)  # GNOME fades the text of a window that is not.
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), palette.color(QPalette.ColorRole.Base))
            painter.setPen(_outline_colour(palette))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_highlight(painter, palette)
            for piece, box in self._pieces:
                painter.setFont(piece.font)
                if piece.style is None:
                    self._paint_key_cap(painter, palette, piece.text, box)
                else:
                    painter.setPen(_text_colour(piece.style, palette))
                    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, piece.text)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Picks an item on the release, because no edit can be made while a button is down."""
        if event.button() != Qt.MouseButton.LeftButton:
            return
        for cell in self.cells:
            if cell.box.contains(event.position().toPoint()):
                self._on_click(cell.item)

    def _lay_out(self, content: OverlayContent, own_caret: QRect | None) -> None:
        place = content.place
        if own_caret:
            caret = own_caret
            screen = self.screen()
        else:
            caret, screen = locate_caret(content.caret)
            if content.caret == NOWHERE:
                place = "bottom"
        available = screen.availableGeometry()
        max_width_px = min(WIDEST_PX * self._settings.text_size // 100, available.width())
        layout = ItemLayout(content.items, self.font(), self._line_height_px(), max_width_px)
        self.cells = layout.cells
        self._pieces = layout.pieces
        self.setGeometry(overlay_box(layout.size, caret, available, place))

    def _line_height_px(self) -> int:
        height_px = self.fontMetrics().height() + PADDING_PX
        return max(height_px, _LARGE_TARGET_PX) if self._settings.large_targets else height_px

    def _paint_highlight(self, painter: QPainter, palette: QPalette) -> None:
        """Marks the first item, if it is of a kind that the accept key takes."""
        first_cell = self.cells[0]
        if first_cell.item.role in (Role.WORD, Role.FIX):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(with_opacity(accent_colour(palette), _HIGHLIGHT_OPACITY))
            painter.drawRoundedRect(first_cell.box, _HIGHLIGHT_RADIUS_PX, _HIGHLIGHT_RADIUS_PX)
            painter.setBrush(Qt.BrushStyle.NoBrush)

    def _paint_key_cap(self, painter: QPainter, palette: QPalette, key_name: str, box: QRect) -> None:
        # The half pixels put the outline on whole pixels, where it is sharp.
        inset = (box.height() - self.fontMetrics().height()) // 2 + 0.5
        cap = QRectF(box).adjusted(0.5, inset, 0.5 - PADDING_PX, -inset)
        painter.setPen(_outline_colour(palette))
        painter.drawRoundedRect(cap, _KEY_CAP_RADIUS_PX, _KEY_CAP_RADIUS_PX)
        painter.setPen(hint_colour(palette))
        painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key_name)


def _accessible_text(item: Item) -> str:
    return f"{item.keys[0]}: {item.text}" if item.keys else item.text


def _outline_colour(palette: QPalette) -> QColor:
    return with_opacity(palette.color(QPalette.ColorRole.Text), OUTLINE_OPACITY)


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

"""The row of suggestions under the pad's text, which stands in for the overlay there."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QSizePolicy, QWidget

from assistant.engine.overlay_content import Item, OverlayContent, Role
from assistant.ui.colours import GREEN, OUTLINE_OPACITY, accent_colour, hint_colour, with_opacity
from assistant.ui.widgets import lines_px

# Nine that have a number, a phrase, "add" and its confirmation.
_MOST_ITEMS = 12
_BUTTON_HEIGHT_LINES = 3
_MIN_BUTTON_WIDTH_LINES = 7
_MAX_BUTTON_WIDTH_LINES = 30
_CORNER_RADIUS_PX = 4
_EMPTY_BAR_OPACITY = 0.15
_Align = Qt.AlignmentFlag


class SuggestionButton(QAbstractButton):
    """A button for one item: its words, and below them its key. It may also show its probability, with a bar."""

    item: Item

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Its key works from the text, where the caret stays.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._words = ""
        self._key_name = ""
        self._percentage = ""

    def set_item(self, item: Item, shows_probability: bool) -> None:
        self.item = item
        self._words = _words_of(item)
        self._key_name = str(item.keys[0]) if item.keys else ""
        self._percentage = f"{item.probability:.0%}" if shows_probability and item.probability is not None else ""
        self.setAccessibleName(" ".join(filter(None, (self._words, self._percentage, self._key_name))))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self._words) + lines_px(self, 2)
        width = min(width, lines_px(self, _MAX_BUTTON_WIDTH_LINES))
        return QSize(max(width, lines_px(self, _MIN_BUTTON_WIDTH_LINES)), lines_px(self, _BUTTON_HEIGHT_LINES))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        text_colour = palette.color(QPalette.ColorRole.Text)
        line = self.fontMetrics().height()
        outline = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        inside = outline.adjusted(line / 2, line / 4, -line / 2, -line / 4)
        is_marked = self.underMouse() or self.item.is_highlighted
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(accent_colour(palette) if is_marked else with_opacity(text_colour, OUTLINE_OPACITY))
            painter.setBrush(palette.base())
            painter.drawRoundedRect(outline, _CORNER_RADIUS_PX, _CORNER_RADIUS_PX)

            painter.setPen(GREEN.for_palette(palette) if self.item.role is Role.FIX else text_colour)
            words = self.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideRight, int(inside.width()))
            painter.drawText(inside, _Align.AlignTop, words)
            painter.setPen(hint_colour(palette))
            painter.drawText(inside, _Align.AlignBottom, self._key_name)
            painter.drawText(inside, _Align.AlignBottom | _Align.AlignRight, self._percentage)

            if self._percentage and self.item.probability is not None:
                bar_height = line / 4
                bar = QRectF(inside.left(), inside.center().y() - bar_height / 2, inside.width(), bar_height)
                painter.fillRect(bar, with_opacity(text_colour, _EMPTY_BAR_OPACITY))
                bar.setWidth(bar.width() * min(1.0, self.item.probability))
                painter.fillRect(bar, accent_colour(palette))


def _words_of(item: Item) -> str:
    match item.role:
        case Role.WORD:
            return item.edits[0].new
        case Role.FIX:
            return ", ".join(f"{edit.old} → {edit.new}" for edit in item.edits)
        case _:
            return item.text


class SuggestionBar(QWidget):
    """A row with a button for each of the engine's items. The buttons are made once, and the spare ones hide."""

    def __init__(self, on_click: Callable[[Item], None]) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._content: OverlayContent | None = None
        self._shows_probabilities = False
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        self._buttons = [SuggestionButton() for _ in range(_MOST_ITEMS)]
        for button in self._buttons:
            button.hide()
            button.clicked.connect(lambda _, button=button: on_click(button.item))
            layout.addWidget(button)
        layout.addStretch()
        layout.addStrut(lines_px(self, _BUTTON_HEIGHT_LINES))  # The text does not jump as items come and go.

    def show_probabilities(self, shows: bool) -> None:
        self._shows_probabilities = shows
        self.present(self._content)

    def present(self, content: OverlayContent | None) -> None:
        self._content = content
        items = content.items if content else ()
        for button, item in zip(self._buttons, items, strict=False):
            button.set_item(item, self._shows_probabilities)
        for index, button in enumerate(self._buttons):
            button.setVisible(index < len(items))

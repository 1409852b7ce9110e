"""The colours that our own painting takes from the palette, so that it suits every theme."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QPalette

# Qt's lightness runs from 0 to 255.
_MIDDLE_LIGHTNESS = 128
_HINT_OPACITY = 0.75
# Of the text's colour, for the line around a box.
OUTLINE_OPACITY = 0.35


class AdaptiveColour(NamedTuple):
    """A colour with one shade for light themes and one for dark."""

    on_light: str
    on_dark: str

    def for_palette(self, palette: QPalette) -> QColor:
        is_dark = palette.color(QPalette.ColorRole.Base).lightness() < _MIDDLE_LIGHTNESS
        return QColor(self.on_dark if is_dark else self.on_light)


# For removed text, misspellings and faults.
RED = AdaptiveColour(on_light="#b3261e", on_dark="#f2a6a0")
# For the text that a fix adds.
GREEN = AdaptiveColour(on_light="#146c2e", on_dark="#8fdba0")


def with_opacity(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def hint_colour(palette: QPalette) -> QColor:
    """Returns the colour of secondary text. On black, as under high contrast, it is as strong as any text."""
    is_on_black = palette.color(QPalette.ColorRole.Window).lightness() == 0
    return with_opacity(palette.color(QPalette.ColorRole.WindowText), 1.0 if is_on_black else _HINT_OPACITY)


def accent_colour(palette: QPalette) -> QColor:
    """Returns the highlight's colour, as it is while the window is active."""
    return palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)

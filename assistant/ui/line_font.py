"""Works out the font of another application's line, from its height and from how far letters have moved its caret."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtGui import QFont, QFontMetricsF, QGuiApplication

from assistant.engine.caret_track import Step

# Most text is in one of these, in the desktop's own font, or in one whose letters are as wide as theirs.
_FAMILIES = ("Arial", "Times New Roman", "Verdana", "Calibri", "sans-serif", "serif", "monospace")
# Fonts are measured at this size, where rounding does not matter.
_MEASURING_SIZE_PX = 200
# Fewer letters say too little of the family, since each step is rounded to whole pixels.
_LEAST_LETTERS_FOR_FAMILY = 6
# The misfit of the family in use counts this much, so that rounding does not make two alike families take turns.
_LOYALTY = 0.6
# The height of a caret against that of its font. Beyond these, the rectangle is not that of one line of this text.
_LOWEST_CARET = 0.7
_HIGHEST_CARET = 1.7


def line_font(steps: Sequence[Step], pixels_per_unit: float, caret_height: int, last_family: str = "") -> QFont | None:
    """Returns the font that best explains the steps, or None if no font has both those widths and that height.

    The steps are in the screen's pixels. The height and the font are in Qt's units. `last_family` is the one
    that was chosen before, which stays unless another fits clearly better.
    """
    own_family = QGuiApplication.font().family()
    has_enough = sum(len(step.letters) for step in steps) >= _LEAST_LETTERS_FOR_FAMILY
    families = (own_family, *_FAMILIES) if has_enough else (own_family,)
    family = min(families, key=lambda each: _misfit(steps, each) * (_LOYALTY if each == last_family else 1))
    size_px = round(_scale(steps, family) * _MEASURING_SIZE_PX / pixels_per_unit)
    if size_px <= 0:
        return None
    font = _font(family, size_px)
    fits_height = _LOWEST_CARET <= caret_height / QFontMetricsF(font).height() <= _HIGHEST_CARET
    return font if fits_height else None


def _scale(steps: Sequence[Step], family: str) -> float:
    """How large the line's letters are, against the family's at the measuring size."""
    expected_px = sum(_width(step.letters, family) for step in steps)
    return sum(step.width_px for step in steps) / expected_px if expected_px else 0.0


def _misfit(steps: Sequence[Step], family: str) -> float:
    scale = _scale(steps, family)
    return sum(abs(step.width_px - scale * _width(step.letters, family)) for step in steps)


def _width(letters: str, family: str) -> float:
    return sum(_letter_width(letter, family) for letter in letters)


@lru_cache(maxsize=4096)
def _letter_width(letter: str, family: str) -> float:
    return QFontMetricsF(_font(family, _MEASURING_SIZE_PX)).horizontalAdvance(letter)


def _font(family: str, size_px: int) -> QFont:
    font = QFont(family)
    font.setPixelSize(size_px)
    return font

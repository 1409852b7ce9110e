"""The overlay: how it lays out its items, its clicks, and its grey text."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF

from assistant.engine.caret_track import Anchor, LineEnd, Step
from assistant.engine.overlay_content import GreyText, OverlayContent, fix_item, phrase_item, word_item
from assistant.protocol.snapshot import Rect
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.text.edit import Edit
from assistant.ui.line_font import line_font
from assistant.ui.overlay import WIDEST_PX, Overlay
from assistant.ui.overlay_layout import key_labels

CARET = Rect(150, 50, 1, 19)
TYPED = "I will call you tomo"


def content_of(*words, caret=CARET):
    return OverlayContent(tuple(word_item(Edit(0, "", word)) for word in words), caret)


def with_key(item, key):
    return replace(item, keys=(Chord.parse(key),))


def font_of(family, size_px):
    font = QFont(family)
    font.setPixelSize(size_px)
    return font


def steps_in(font, scale=1):
    """The steps of a caret in whole pixels, as `TYPED` is typed in that font."""
    metrics = QFontMetricsF(font)
    places = [round(scale * metrics.horizontalAdvance(TYPED[:end])) for end in range(len(TYPED) + 1)]
    return [Step(letter, right - left) for letter, left, right in zip(TYPED, places, places[1:], strict=False)]


def guess(caret=CARET, margin_x=None):
    line_end = LineEnd(steps_in(font_of("DejaVu Sans", 16)), "", margin_x)
    return replace(content_of("tomorrow", caret=caret), grey_text=GreyText("rrow", " at ten", line_end))


@pytest.fixture(params=[True, False], ids=["blended", "cut out"])
def overlay(qtbot, request):
    clicked = []
    widget = Overlay(clicked.append, lambda: request.param)
    widget.clicked = clicked
    qtbot.addWidget(widget)
    qtbot.addWidget(widget.grey_text)
    return widget


def test_a_click_picks_the_item_under_it(overlay, qtbot):
    overlay.present(content_of("one", "two"))
    qtbot.mouseClick(overlay, Qt.LeftButton, pos=overlay.cells[1].box.center())
    assert [item.text for item in overlay.clicked] == ["two"]


def test_markup_is_shown_as_typed(overlay):
    overlay.present(content_of("<b>x</b>&amp;"))
    assert overlay.width() > overlay.fontMetrics().horizontalAdvance("<b>x</b>&amp;")


def test_a_long_sentence_wraps(overlay):
    overlay.present(content_of("word " * 100))
    assert overlay.width() <= WIDEST_PX
    assert overlay.height() > 3 * overlay.fontMetrics().height()


def test_large_targets_are_large(overlay):
    overlay.follow(Settings(large_targets=True))
    overlay.present(content_of("a", "b"))
    assert all(cell.box.height() >= 44 for cell in overlay.cells)


def test_a_modifier_is_named_once():
    word = word_item(Edit(0, "", "a"))
    items = [with_key(word, "Tab"), with_key(word, "Alt+2"), with_key(phrase_item(Edit(0, "", "a b")), "Alt+Right")]
    assert key_labels(items) == (["Tab", "2", "Right"], "Alt + 2, Right")
    assert key_labels(items[:2]) == (["Tab", "Alt+2"], "")


@pytest.mark.parametrize("corner", ["top left", "bottom right"])
def test_no_word_moves_as_the_list_changes_or_a_fix_is_added(overlay, corner):
    screen = overlay.screen().availableGeometry()
    caret = CARET if corner == "top left" else Rect(screen.right() - 40, screen.bottom() - 80, 1, 19)

    def corners(content, letters):
        overlay.present(replace(content, caret=caret._replace(x=caret.x + 8 * letters), anchor=Anchor(caret.x)))
        return {cell.item.text: overlay.pos() + cell.box.topLeft() for cell in overlay.cells}

    first = corners(content_of("do", "dog"), letters=1)
    longer = content_of("do", "dog", "documentation")
    later = corners(replace(longer, items=(*longer.items, fix_item(Edit(0, "teh", "the")))), letters=2)
    assert first.items() < later.items()


def test_grey_text_stands_after_the_caret_in_its_line_and_lets_clicks_through(overlay):
    overlay.present(guess())
    window = overlay.grey_text
    assert (window.isVisible(), window.text, overlay.isVisible()) == (True, "rrow at ten", False)
    assert (window.x(), window.y(), window.height()) == (CARET.x + 1, CARET.y, CARET.height)
    assert window.windowFlags() & Qt.WindowTransparentForInput
    overlay.present(None)
    assert not window.isVisible()


def test_grey_text_keeps_within_the_margin(overlay):
    overlay.present(guess(margin_x=CARET.x + 50))
    assert overlay.grey_text.text == "rrow"
    overlay.present(guess(margin_x=CARET.x + 10))
    assert (overlay.grey_text.isVisible(), overlay.isVisible()) == (False, True)


@pytest.mark.parametrize("height", [2, 40, 300])
def test_a_rectangle_that_is_not_one_lines_gets_a_pill(overlay, height):
    overlay.present(guess(CARET._replace(height=height)))
    assert (overlay.grey_text.isVisible(), overlay.isVisible()) == (False, True)


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("size_px", [13, 16, 28])
@pytest.mark.parametrize("family", ["DejaVu Sans", "DejaVu Sans Mono", "DejaVu Serif"])
def test_the_lines_font_is_found_from_the_carets_steps(qapp, family, size_px, scale):
    real = QFontMetricsF(font_of(family, size_px))
    found = QFontMetricsF(line_font(steps_in(font_of(family, size_px), scale), scale, round(real.height())))
    for text in ("rrow at ten", "illing", "mummy"):
        assert found.horizontalAdvance(text) == pytest.approx(real.horizontalAdvance(text), rel=0.12)

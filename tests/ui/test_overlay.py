"""The overlay: how it lays out its items, and its clicks."""

import pytest
from PySide6.QtCore import Qt

from assistant.engine.overlay_content import OverlayContent, word_item
from assistant.protocol.snapshot import Rect
from assistant.settings.declarations import Settings
from assistant.text.edit import Edit
from assistant.ui.overlay import WIDEST_PX, Overlay


def content_of(*words):
    return OverlayContent(tuple(word_item(Edit(0, "", word)) for word in words), Rect(50, 50, 1, 16))


@pytest.fixture
def overlay(qtbot):
    clicked = []
    widget = Overlay(clicked.append)
    widget.clicked = clicked
    qtbot.addWidget(widget)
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

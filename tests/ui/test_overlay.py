"""The overlay: where it stands, how it lays out its items, and its clicks."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt

from assistant.engine.overlay_content import OverlayContent, word_item
from assistant.protocol.snapshot import Rect
from assistant.settings.declarations import Settings
from assistant.text.edit import Edit
from assistant.ui.overlay import WIDEST_PX, Overlay
from assistant.ui.overlay_layout import overlay_corner


def content_of(*words):
    return OverlayContent(tuple(word_item(Edit(0, "", word)) for word in words), Rect(50, 50, 1, 16))


@pytest.fixture
def overlay(qtbot):
    clicked = []
    widget = Overlay(clicked.append)
    widget.clicked = clicked
    qtbot.addWidget(widget)
    return widget


@pytest.mark.parametrize("screen", [QRect(0, 0, 800, 600), QRect(-1920, -200, 1920, 1080)])
@pytest.mark.parametrize(("across", "down"), [(0, 0), (0.5, 0.5), (1, 0), (1, 1)])
def test_the_overlay_is_beside_the_caret_and_wholly_on_the_screen(screen, across, down):
    corner = screen.topLeft() + QPoint(int((screen.width() - 1) * across), int((screen.height() - 16) * down))
    caret = QRect(corner, QSize(1, 16))
    size = QSize(300, 30)
    box = QRect(overlay_corner(size, caret, screen), size)
    assert screen.contains(box)
    assert not box.intersects(caret)
    assert box.adjusted(0, -6, 0, 6).intersects(caret)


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


@pytest.mark.parametrize(("place", "top"), [("below", 320), ("above", 266), ("bottom", 570)])
def test_the_overlay_takes_the_chosen_place(place, top):
    assert overlay_corner(QSize(300, 30), QRect(100, 300, 1, 16), QRect(0, 0, 800, 600), place).y() == top


def test_large_targets_are_large(overlay):
    overlay.follow(Settings(large_targets=True))
    overlay.present(content_of("a", "b"))
    assert all(cell.box.height() >= 44 for cell in overlay.cells)

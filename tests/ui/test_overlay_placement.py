"""Where the overlay stands: on the screen, and never on the caret's line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QRect, QSize

from assistant.ui.overlay_placement import overlay_box

SCREEN = QRect(0, 0, 800, 600)
screens = st.builds(
    QRect, st.integers(-4000, 4000), st.integers(-2000, 2000), st.integers(640, 4000), st.integers(400, 2200)
)
# Up to a long sentence at the largest text size, which is larger than the smallest screen.
sizes = st.builds(QSize, st.integers(20, 1600), st.integers(20, 900))
places = st.sampled_from(["below", "above", "bottom"])


@st.composite
def screens_with_a_caret(draw, least_height=4, most_height=200):
    """The caret is anywhere on the screen or just off it, and often at an edge."""
    screen = draw(screens)
    height = draw(st.integers(least_height, most_height))
    x = draw(st.integers(screen.left() - 50, screen.right() + 50) | st.sampled_from([screen.left(), screen.right()]))
    edges = [screen.top(), screen.bottom() + 1 - height]
    y = draw(st.integers(screen.top() - 250, screen.bottom() + 50) | st.sampled_from(edges))
    return screen, QRect(x, y, 1, height)


def line_across(screen, top, height):
    return QRect(screen.left(), top, screen.width(), height)


@given(screens_with_a_caret(), sizes, places)
def test_the_overlay_is_on_the_screen_and_never_on_the_carets_line(screen_and_caret, size, place):
    screen, caret = screen_and_caret
    box = overlay_box(size, caret, screen, place)
    assert screen.contains(box)
    assert not box.intersects(line_across(screen, caret.top(), caret.height()))
    assert box.height() >= min(size.height(), screen.height() // 5)


@given(screens_with_a_caret(), st.builds(QSize, st.integers(20, 640), st.integers(20, 90)), places)
def test_an_overlay_of_the_usual_size_is_whole_and_beside_its_caret(screen_and_caret, size, place):
    screen, caret = screen_and_caret
    box = overlay_box(size, caret, screen, place)
    assert box.size() == size
    if place != "bottom" and screen.contains(caret):
        assert box.adjusted(0, -6, 0, 6).intersects(caret)


@given(screens_with_a_caret(least_height=-1, most_height=3), sizes, places)
def test_a_caret_of_no_height_may_be_its_lines_top_or_bottom(screen_and_caret, size, place):
    screen, caret = screen_and_caret
    box = overlay_box(size, caret, screen, place)
    assert screen.contains(box)
    assert not box.intersects(line_across(screen, caret.top() - 18, 36))


def test_a_whole_field_in_place_of_a_caret_is_left_clear():
    field = QRect(0, 80, 800, 520)
    assert not overlay_box(QSize(300, 30), field, SCREEN).intersects(field)


def test_over_a_window_that_fills_the_screen_it_takes_the_top_right_corner():
    assert overlay_box(QSize(300, 30), SCREEN, SCREEN) == QRect(500, 0, 300, 30)


@pytest.mark.parametrize(("place", "top"), [("below", 320), ("above", 266), ("bottom", 570)])
def test_the_overlay_takes_the_chosen_place(place, top):
    assert overlay_box(QSize(300, 30), QRect(100, 300, 1, 16), SCREEN, place).y() == top

"""Where the caret truly is, by a way that owes nothing to accessibility: the pixels that a typed letter changes."""

import contextlib

import numpy as np
from Xlib import X
from Xlib.display import Display

from assistant.protocol.snapshot import Rect
from tests.desktop.waiting import wait_past

# Longer than a toolkit takes to paint its next frame, and GTK to end a scroll.
PAINT_TIME_S = 0.05
SCROLL_TIME_S = 0.3
_ALL_PLANES = 0xFFFFFFFF


def check_caret(session, listener, lines=1, mirror=None):
    """Checks that the reported rectangle holds the letter that is typed next, and is no larger than that many lines.

    With `lines=None` it may be of any size. `mirror` is "above" or "below" if the letter shows there too, as in Calc.
    """
    wait_past(SCROLL_TIME_S)
    listener.sees_a_snapshot()
    caret = listener.state.rectangle
    letter = next_letter(session, mirror)
    places = f"The caret is reported at {caret}, and a letter appears at {letter}"
    # A letter's ink may reach a little beyond its line.
    overhang_px = max(1, round(caret.height / 14))
    assert caret.y - overhang_px <= letter.y, places
    assert letter.y + letter.height <= caret.y + caret.height + overhang_px, places
    if lines:
        assert caret.height <= 1.7 * lines * letter.height, places
    if lines == 1:
        assert abs(caret.x - letter.x) <= letter.height, places


def check_in_a_line_and_on_coming_to_another(session, listener):
    """The second check is of the key that changes the line, which shows a caret that is reported a key too late."""
    session.type("one\nthree four ")
    check_caret(session, listener)
    session.type("\nab")
    session.press("Up")
    check_caret(session, listener)


def next_letter(session, mirror=None):
    """Returns the pixels in which a typed `b` and a typed `p` differ, and leaves the text as it was.

    The two are equally wide, and reach from the line's top to its bottom. Counts and titles change alike for both.
    """
    with contextlib.closing(Display(session.screen)) as display:
        first_b, p, second_b = (_screen_with(session, display, letter) for letter in "bpb")
    changed = (first_b != p) & (first_b == second_b)
    # Two pixels side by side, since the caret blinks.
    changed = changed[:, :-1] & changed[:, 1:]
    rows = np.flatnonzero(changed.any(axis=1))
    assert rows.size, "No letter appeared"
    if mirror:
        widest_gap = np.argmax(np.diff(rows)) + 1
        rows = rows[widest_gap:] if mirror == "above" else rows[:widest_gap]
    columns = np.flatnonzero(changed[rows].any(axis=0))
    return Rect(int(columns[0]), int(rows[0]), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1)


def _screen_with(session, display, letter):
    session.type(letter)
    wait_past(PAINT_TIME_S)
    root = display.screen().root
    size = root.get_geometry()
    image = root.get_image(0, 0, size.width, size.height, X.ZPixmap, _ALL_PLANES)
    session.press("BackSpace")
    return np.frombuffer(image.data, np.uint32).reshape(size.height, size.width)

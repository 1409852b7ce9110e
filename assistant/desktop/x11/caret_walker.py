"""Moves a field's caret with the arrow keys, on X11."""

import contextlib
import time
from collections.abc import Callable, Sequence

import regex

from assistant.debug import log
from assistant.desktop.core.text import EMBEDDED, NoAnswer, graphemes
from assistant.desktop.core.waiting import STEP_TIMEOUT_S, wait_until
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.x11.focused_window import X11Window
from assistant.desktop.x11.key_sender import KeySender
from assistant.desktop.x11.layout import X11Stroke

# Arrow keys do not step over an embedded object or right-to-left text one character at a time.
_UNWALKABLE = regex.compile(rf"[{EMBEDDED}\p{{Bidi_Class=R}}\p{{Bidi_Class=AL}}]")
# An emoji of a family takes 11 units of UTF-16.
_LONGEST_GRAPHEME_UNITS = 16
# The time that keys are given to arrive, where their effect cannot be seen.
_UNCHECKED_WAIT_S = STEP_TIMEOUT_S / 4
# A busy editor takes this long for each key, as Chromium's ProseMirror did on two loaded cores.
_TIME_PER_KEY_S = 0.01
# More keys than this are a snippet's. They are given more time, since Chromium may show none until it has had all.
_MOST_KEYS_OF_FIX = 70
_TIME_PER_KEY_OF_SNIPPET_S = 0.025
_LONGEST_WAIT_S = 3.5
# Each look at the field takes time from the application.
_SNIPPET_POLL_INTERVAL_S = 0.02


def arrow_presses_over(text: str) -> int | None:
    """Returns how many presses of an arrow key step over the text, or None if that cannot be known."""
    return None if _UNWALKABLE.search(text) else len(graphemes(text))


class CaretWalker:
    """Sends keys to a field's window, and watches through AT-SPI whether its caret follows.

    A browser deals with keys in another process, so what it shows may lag behind what the user has typed. It deals
    with them in order, though. Once the caret has followed our arrow keys, no earlier key is still on its way.

    Where a line wraps, Firefox may or may not take a key more. Across one the caret is placed through AT-SPI.
    """

    def __init__(
        self, text: AtspiText, sender: KeySender, window: X11Window, still_working: Callable[[], None]
    ) -> None:
        self._text = text
        self._sender = sender
        self._window = window
        self._still_working = still_working
        # Whether the field has followed an arrow key of ours, and so has dealt with all of the user's keys.
        self._has_caught_up = False

    def send_and_wait(self, strokes: Sequence[X11Stroke], is_done: Callable[[], bool]) -> bool:
        """Sends the keys, and returns whether the field showed their effect in time."""
        self._send(strokes)
        if len(strokes) <= _MOST_KEYS_OF_FIX:
            has_shown = wait_until(is_done, STEP_TIMEOUT_S + len(strokes) * _TIME_PER_KEY_S)
        else:
            seconds = min(STEP_TIMEOUT_S + len(strokes) * _TIME_PER_KEY_OF_SNIPPET_S, _LONGEST_WAIT_S)
            has_shown = self._wait_for_many_keys(is_done, seconds)
        if not has_shown:
            self._has_caught_up = False  # Our own keys may still be on their way.
        return has_shown

    def send_unchecked(self, strokes: Sequence[X11Stroke]) -> None:
        """Sends keys to a field that is not following, and gives them a moment to arrive."""
        self._send(strokes)
        wait_until(lambda: False, _UNCHECKED_WAIT_S)

    def arrows_to(self, offset: int) -> list[X11Stroke] | None:
        """Returns the arrow keys that lead from the caret to the offset, or None if the way cannot be walked."""
        caret = self._text.caret()
        if caret < 0:
            return None
        presses = arrow_presses_over(self._text.between(min(caret, offset), max(caret, offset)))
        if presses is None:
            return None
        return self._sender.strokes_for_key("Left" if offset < caret else "Right", presses)

    def settle_at(self, offset: int) -> bool:
        """Walks to the offset, and returns whether the caret arrived with no key of the user's coming in meanwhile.

        It gets there by a step from the left, even if it is there already, since only a move shows that the field has
        caught up. That step also fails at a mention that looks like text, all of which one Backspace would erase.
        """
        text = self._text
        length = text.length()
        if offset:
            previous = self._grapheme_before(offset)
            if arrow_presses_over(previous) and not self._walk_to(offset - text.units(previous), length):
                return False
        return self._walk_to(offset, length)

    def return_to(self, offset: int) -> None:
        """Puts the caret where the user's waiting keys belong."""
        text = self._text
        arrows = self.arrows_to(offset)
        if not arrows:
            return
        if self._has_caught_up and self._crosses_wrap(text.caret(), offset):
            self._jump_to(offset)
            return
        start = text.caret()
        has_arrived = self.send_and_wait(arrows, lambda: text.caret() == offset)
        # The edit may have made a wrap that the field had yet to tell of.
        if not has_arrived and text.caret() != start and self._crosses_wrap(start, offset):
            self._jump_to(offset)

    def _wait_for_many_keys(self, is_done: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            time.sleep(_SNIPPET_POLL_INTERVAL_S)
            self._still_working()
            with contextlib.suppress(NoAnswer):
                if is_done():
                    return True
        return False

    def _grapheme_before(self, offset: int) -> str:
        before = graphemes(self._text.between(max(0, offset - _LONGEST_GRAPHEME_UNITS), offset))
        return before[-1] if before else ""

    def _walk_to(self, offset: int, length: int) -> bool:
        text = self._text
        arrows = self.arrows_to(offset)
        if arrows is None:
            log.debug("The caret cannot walk to the edit: it is lost, or an object or right-to-left text is in the way")
            return False
        if not self._crosses_wrap(text.caret(), offset):
            return self._follow_arrows(arrows, offset, length)
        if not (self._has_caught_up or self._step_left(length)):
            return False
        start = text.caret()
        if self._jump_to(offset):
            return text.length() == length
        text.select(start, start)  # The field may only be slow, and yet follow both calls.
        return False

    def _step_left(self, length: int) -> bool:
        caret = self._text.caret()
        offset = caret - self._text.units(self._grapheme_before(caret))
        arrows = self.arrows_to(offset)
        return self._follow_arrows(arrows, offset, length) if arrows else False

    def _crosses_wrap(self, start: int, end: int) -> bool:
        """Whether an arrow key on the way from `start` to `end` may be pressed at a wrap, and not move the caret."""
        text = self._text
        if not text.quirks.stops_twice_at_wraps or start == end:
            return False
        if start < end:
            return text.top_of(max(start - 1, 0)) != text.top_of(end - 1)
        return text.top_of(end) != text.top_of(min(start, text.length() - 1))

    def _jump_to(self, offset: int) -> bool:
        """The call does not wait its turn behind keys, so it is only for a field that has caught up."""
        text = self._text
        self._still_working()
        text.select(offset, offset)
        if wait_until(lambda: text.caret() == offset):
            return True
        log.debug("The caret did not go where it was placed")
        self._still_working()
        return False

    def _follow_arrows(self, arrows: list[X11Stroke], offset: int, length: int) -> bool:
        text = self._text
        start = text.caret()
        if self.send_and_wait(arrows, lambda: (text.caret(), text.length()) == (offset, length)):
            self._has_caught_up = self._has_caught_up or bool(arrows)
            return True
        log.debug("The caret did not follow %s arrow keys, so they are taken back", len(arrows))
        # The field may only be slow, and yet follow them. To take them back unseen is safe, as arrows change no text.
        went_right = arrows[:1] == self._sender.strokes_for_key("Right")
        self.send_unchecked(self._sender.strokes_for_key("Left" if went_right else "Right", len(arrows)))
        # A caret that is seen half way would be sent the rest of the way twice.
        self._still_working()
        wait_until(lambda: text.caret() == start or text.length() != length)
        self._still_working()
        return False

    def _send(self, strokes: Sequence[X11Stroke]) -> None:
        self._sender.send_to_window(self._window.focus, strokes)
        self._still_working()

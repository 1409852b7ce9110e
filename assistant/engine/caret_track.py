"""Where the caret has been on the screen as the user typed, from which the overlay finds its place."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from assistant.protocol.snapshot import NOWHERE, Snapshot
from assistant.text.sentences import LINE_BREAKS

# This many steps are enough to tell one font from another.
_KEPT_STEPS = 30
# On Wayland the caret's rectangle follows its text. One that is more letters behind than this has stopped following.
_MOST_UNMEASURED_LETTERS = 2
# At a wrap the caret goes back by at least this many heights of a line. An empty field may misplace it by less.
_SHORTEST_WRAP_LINES = 8


class Step(NamedTuple):
    """Some letters, and how far they moved the caret."""

    letters: str
    width_px: int


class Anchor(NamedTuple):
    """A place on the caret's line: to the left of `x` by the width of `letters`."""

    x: int
    letters: str = ""


class LineEnd(NamedTuple):
    """What is known of a line that ends at the caret, where text can be drawn as if it had been typed."""

    steps: Sequence[Step]
    # The letters that were typed after the caret's rectangle was measured.
    unmeasured: str
    # The field's right edge, or the furthest that a line has reached before it wrapped. None if neither is known.
    margin_x: int | None


class CaretTrack:
    """The caret's places on its present line, and the steps by which letters have moved it.

    No desktop tells a field's font in a way that holds under zoom. The steps show it, and they also show that the
    rectangle really is the caret's.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._rectangle = snapshot.rectangle
        # By the caret's position in the text, which rises from each entry to the next.
        self._x_by_position = {snapshot.caret: snapshot.rectangle.x}
        self._steps: deque[Step] = deque(maxlen=_KEPT_STEPS)
        self._margin_x: int | None = None
        # Where the caret was when `_rectangle` came, or None if an edit has moved the text since.
        self._measured_at: int | None = snapshot.caret

    def follow(self, snapshot: Snapshot) -> None:
        """Takes each snapshot of the typing session."""
        last = self._rectangle
        new = snapshot.rectangle
        self._drop_places_after(snapshot.caret)
        if new == last:
            return
        typed = "" if self._measured_at is None else snapshot.since(self._measured_at)
        is_on_new_line = (new.y, new.height) != (last.y, last.height) or (bool(typed) and new.x < last.x)
        if is_on_new_line:
            self._x_by_position.clear()
            is_far_back = new.height == last.height and last.x - new.x > _SHORTEST_WRAP_LINES * new.height
            if typed and is_far_back and set(typed).isdisjoint(LINE_BREAKS):
                self._margin_x = last.x if self._margin_x is None else max(self._margin_x, last.x)
        elif typed:
            self._steps.append(Step(typed, new.x - last.x))
        elif self._steps and snapshot.caret == self._measured_at and 0 < new.x - last.x < new.height:
            letters, width_px = self._steps.pop()  # Its rectangle was a letter behind.
            self._steps.append(Step(letters, width_px + new.x - last.x))
        if new.height != last.height:
            self._steps.clear()
        self._rectangle = new
        self._measured_at = snapshot.caret
        self._x_by_position[snapshot.caret] = new.x

    def follow_edit(self, start: int) -> None:
        """Forgets the places that an edit from `start` on has moved."""
        self._drop_places_after(start)
        self._measured_at = None

    def anchor(self, position: int, snapshot: Snapshot) -> Anchor:
        """Returns the place of a position before the caret. It stays the same for as long as the line does."""
        for measured_at, x in self._x_by_position.items():
            if measured_at >= position:
                letters = snapshot.since(position)[: measured_at - position]
                # A space among them may be where the line has wrapped.
                return Anchor(x, letters.rpartition(" ")[2])
        return Anchor(snapshot.rectangle.x)

    def line_end(self, snapshot: Snapshot) -> LineEnd | None:
        """Returns None if there is text after the caret on its line, or if the caret's rectangle is in doubt."""
        rest_of_line = next(iter(snapshot.after.splitlines()), "")
        if rest_of_line.strip() or snapshot.in_cell or snapshot.from_keys or snapshot.rectangle == NOWHERE:
            return None
        if not self._steps or self._measured_at is None or self._measured_at > snapshot.caret:
            return None
        unmeasured = snapshot.since(self._measured_at)
        if len(unmeasured) > _MOST_UNMEASURED_LETTERS:
            return None
        return LineEnd(tuple(self._steps), unmeasured, self._margin_of(snapshot))

    def _margin_of(self, snapshot: Snapshot) -> int | None:
        if snapshot.room_lines is None:
            return self._margin_x
        caret = snapshot.rectangle
        edge_x = caret.x + round(snapshot.room_lines * caret.height)
        return edge_x if self._margin_x is None else min(edge_x, self._margin_x)

    def _drop_places_after(self, position: int) -> None:
        while self._x_by_position and next(reversed(self._x_by_position)) > position:
            self._x_by_position.popitem()

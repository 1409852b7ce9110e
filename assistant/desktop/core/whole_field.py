"""A field's whole text, which is read only when the user asks for a review."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

from assistant.desktop.core.text import Text
from assistant.protocol.reports import FieldRead
from assistant.protocol.snapshot import MOST_REVIEWED_AFTER, MOST_REVIEWED_BEFORE, Snapshot
from assistant.text.edit import Edit

T = TypeVar("T", bound=Text)
# A blank line stands between two paragraphs, so that no sentence runs from one into the next.
_PARAGRAPH_BREAK = "\n\n"
# Each paragraph takes about ten calls to read, and the user's taken keys wait meanwhile.
_MOST_PARAGRAPHS_EACH_WAY = 100


class Neighbours(NamedTuple, Generic[T]):
    """The paragraphs on either side of the caret's, from the nearest outwards. Each is found only when it is needed."""

    earlier: Iterable[T] = ()
    later: Iterable[T] = ()
    # Whether a paragraph's object ends when it scrolls out of view, so that it has to be found anew.
    are_transient: bool = False
    # Whether the caret can be put back where it is, once it has left.
    can_caret_return: bool = True
    # Finds the paragraph that has the caret by now, where they are transient.
    find_focused: Callable[[], T | None] = lambda: None


class Stretch(NamedTuple, Generic[T]):
    """What was read of one paragraph, or of a field that is one text."""

    text: T
    # Where `content` begins in that text, in the application's units.
    start: int
    # Where it begins among the snapshot's positions.
    position: int
    content: str

    @property
    def end(self) -> int:
        return self.position + len(self.content)

    def holds(self, edit: Edit) -> bool:
        """Returns whether the edit's old text is at its place, and is no part of a longer word there."""
        start = edit.start - self.position
        if start < 0 or not self.content.startswith(edit.old, start):
            return False
        return not (self._is_inside_word(start) or self._is_inside_word(start + len(edit.old)))

    def _is_inside_word(self, index: int) -> bool:
        return 0 < index < len(self.content) and self.content[index - 1 : index + 1].isalnum()


class WholeField(Generic[T]):
    """One reading of all the text on either side of the caret, up to the limits. It may raise NoAnswer.

    `home` is the text that `now` has just been read from. `still_working` is called before each paragraph.
    """

    def __init__(
        self, home: T, now: Snapshot, neighbours: Neighbours[T], still_working: Callable[[], None] = lambda: None
    ) -> None:
        self._now = now
        self._still_working = still_working
        self._is_cut = False
        # The caret's offset in `home`.
        self.caret = now.offset + home.units(now.before)
        before = self._read_back_from(home, self.caret, MOST_REVIEWED_BEFORE)
        after = self._read_on_from(home, self.caret, MOST_REVIEWED_AFTER)
        self.home = Stretch(home, self.caret - home.units(before), now.caret - len(before), before + after)
        self._stretches = [self.home]
        if self.home.start == 0:
            self._add_earlier(neighbours.earlier)
        if self.caret + home.units(after) == home.length():
            self._add_later(neighbours.later)

    def report(self) -> FieldRead:
        text = _PARAGRAPH_BREAK.join(stretch.content for stretch in self._stretches)
        offset = self._stretches[0].position
        caret = self._now.caret - offset
        whole = replace(self._now, offset=offset, before=text[:caret], after=text[caret:], opener="")
        return FieldRead(whole, self._is_cut)

    def home_as_snapshot(self, edits: Sequence[Edit]) -> tuple[Snapshot, list[Edit]]:
        """Returns a snapshot that holds all that was read of the caret's text, and the edits at its positions."""
        home = self.home
        caret = self._now.caret - home.position
        snapshot = replace(self._now, offset=home.start, before=home.content[:caret], after=home.content[caret:])
        return snapshot, [edit.shifted(home.start - home.position) for edit in edits]

    def stretch_with(self, edit: Edit) -> Stretch[T] | None:
        """Returns the stretch that has the edit's old text at its place."""
        return next((stretch for stretch in self._stretches if stretch.holds(edit)), None)

    def paragraphs_from(self, start: Stretch[T], end: Stretch[T]) -> int:
        """Returns how many paragraphs further on `end` is."""
        return self._stretches.index(end) - self._stretches.index(start)

    def _add_earlier(self, paragraphs: Iterable[T]) -> None:
        for count, text in enumerate(paragraphs):
            end = self._stretches[0].position - len(_PARAGRAPH_BREAK)
            room = MOST_REVIEWED_BEFORE - (self._now.caret - end)
            if not self._may_read_more(count, room):
                return
            length = text.length()
            content = self._read_back_from(text, length, room)
            stretch = Stretch(text, length - text.units(content), end - len(content), content)
            self._stretches.insert(0, stretch)
            if stretch.start:
                return

    def _add_later(self, paragraphs: Iterable[T]) -> None:
        for count, text in enumerate(paragraphs):
            position = self._stretches[-1].end + len(_PARAGRAPH_BREAK)
            room = MOST_REVIEWED_AFTER - (position - self._now.caret)
            if not self._may_read_more(count, room):
                return
            content = self._read_on_from(text, 0, room)
            self._stretches.append(Stretch(text, 0, position, content))
            if text.units(content) < text.length():
                return

    def _may_read_more(self, paragraphs_read: int, room: int) -> bool:
        self._still_working()
        has_room = room > 0 and paragraphs_read < _MOST_PARAGRAPHS_EACH_WAY
        self._is_cut = self._is_cut or not has_room
        return has_room

    def _read_back_from(self, text: T, end: int, most_units: int) -> str:
        """Text that is cut short begins with a whole word."""
        if end <= most_units:
            return text.between(0, end)
        self._is_cut = True
        return text.between(end - most_units, end).partition(" ")[2]

    def _read_on_from(self, text: T, start: int, most_units: int) -> str:
        """Text that is cut short ends with a whole word."""
        length = text.length()
        if length - start <= most_units:
            return text.between(start, length)
        self._is_cut = True
        return text.between(start, start + most_units).rpartition(" ")[0]

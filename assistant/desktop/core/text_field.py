"""A field that shares its text, on any desktop."""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Generic, Protocol, TypeVar

from assistant.debug import log
from assistant.desktop.core.distant_edits import DistantEdits
from assistant.desktop.core.editing import make_edits, touches_deletion
from assistant.desktop.core.field import Recheck
from assistant.desktop.core.nearby import NearbyText
from assistant.desktop.core.page_breaks import EditOverPages, FlowedOn
from assistant.desktop.core.staying_off import Facts, first_reason, reason_to_stay_off
from assistant.desktop.core.surroundings import Beside, FieldText, Outside, Steps, read_beside, read_field_text
from assistant.desktop.core.text import EMBEDDED, NoAnswer, Text, reads
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.whole_field import Neighbours, WholeField
from assistant.desktop.core.writers import MOST_CHARACTERS_OF_FIX, TextWriter
from assistant.protocol.capacity import Capacity
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.off import Off
from assistant.protocol.reports import FieldRead
from assistant.protocol.snapshot import CHARACTERS_AFTER_CARET, MOST_READ_CHARACTERS, Rect, Snapshot, snapshot_start
from assistant.text.edit import Edit
from assistant.text.markup.scrolling import OpenMarkup

T = TypeVar("T", bound=Text)
# A read takes several calls, and is repeated if a key came between them.
READ_ATTEMPTS = 4
# A field that answers late has caught up once it ends with this many of the typed characters.
CHARACTERS_COMPARED = 12
# With fewer than this, the field may end with them by chance.
_LEAST_TELLING_CHARACTERS = 3
# It also counts as caught up this long after the last key. Chromium takes 10 to 30 ms.
LONGEST_LAG_S = 0.3
# A key that a field has not shown after this long is one that it has refused.
LONGEST_STALL_S = 5.0
# How long a read waits for a caret that is reported after its text. Firefox took 8 to 70 ms on a busy machine.
CARET_LAG_S = 0.1
_POLL_INTERVAL_S = 0.003
# Enough to reach the paragraph that was typed last, past an empty one and the items of a list.
_EARLIER_FIELDS_NAMED = 4
# A browser begins a list's item with its bullet or number, which no key has typed.
_LIST_MARKER = re.compile(rf"\A\n(?:{EMBEDDED}|[•◦▪■] |\w{{1,4}}\. )")
_LONGEST_LIST_MARKER_UNITS = 6
# Undoes what applications make of typed quotes, spaces and Enter.
_AS_TYPED = str.maketrans("‘’“”\u00a0\r", "''\"\" \n")


class TextAccess(Protocol[T]):
    """The part that reaches one field through a desktop's accessibility interface. Any method may raise NoAnswer."""

    @property
    def is_multi_line(self) -> bool:
        """Whether Tab types here and the text is prose, unlike in a form's field or a cell."""

    @property
    def is_in_cell(self) -> bool: ...

    def facts(self) -> Iterable[Facts]:
        """Gathers facts before each read, since a field can turn into a password's. It reads no text."""

    def text_at_caret(self) -> T:
        """Returns the text to read, which in some fields is only the caret's paragraph."""

    def caret_rectangle(self, text: T, offset: int, before: str) -> Rect:
        """Returns the caret's place on the screen. `before` is the text from `offset` to the caret."""

    def writer(self, text: T) -> TextWriter:
        """Returns a new writer, for one edit."""


class TextField(Generic[T]):
    """A field that shares its text: it reads snapshots and makes edits through a desktop's `TextAccess`.

    `needs_typed_keys` is False only where the application deals with its keys before it answers us.
    `caret_lags` is True where it may tell of a key's text before it tells of the caret's move.

    The last arguments are for the accesses that need them:

    - `name_of` names a paragraph that is read as a field of its own, and `neighbours_of` finds the others.
    - `outside_of` finds what stands around a text, in its field and in its window.
    - `edits_in_place` says whether the field is one text that can be changed anywhere with no move of the caret.
    - `room_lines` takes what `caret_rectangle` does, and gives the snapshot's value of that name.
    - `capacity` gives the snapshot's value of that name.
    - `snapshot_facts` gathers what only the text can show.
    - `after_read` is called as each read ends.
    """

    def __init__(
        self,
        name: str,
        application: str,
        access: TextAccess[T],
        keyboard: Keyboard,
        *,
        needs_typed_keys: bool = True,
        page_addresses: Sequence[str] = (),
        caret_lags: bool = False,
        name_of: Callable[[T], str] | None = None,
        neighbours_of: Callable[[T], Neighbours[T]] = lambda _: Neighbours(),
        outside_of: Callable[[T], Outside] = lambda _: Outside(),
        edits_in_place: Callable[[T], bool] = lambda _: False,
        room_lines: Callable[[T, int, str], float | None] = lambda *_: None,
        capacity: Callable[[T], Capacity] = lambda _: Capacity(),
        snapshot_facts: Callable[[Snapshot], Facts] | None = None,
        after_read: Callable[[], None] | None = None,
    ) -> None:
        self.name = name
        self.needs_typed_keys = needs_typed_keys
        # Those of the web pages that hold it, from the field outwards.
        self.page_addresses = page_addresses
        # The text that was read last.
        self.text: T | None = None
        self._application = application
        self._access = access
        self._keyboard = keyboard
        self._caret_lags = caret_lags
        self._last_state: Snapshot | Off | None = None
        self._name_of = name_of
        self._neighbours_of = neighbours_of
        self._outside_of = outside_of
        self._edits_in_place = edits_in_place
        self._room_lines = room_lines
        self._capacity = capacity
        self._snapshot_facts = snapshot_facts
        self._after_read = after_read
        self._snapshot_start = 0
        # The markup that is open, and the name of the text that it is open in.
        self._markup: OpenMarkup | None = None
        self._markup_field = name
        # Where the caret was last seen, and when it was first seen there.
        self._last_caret = -1
        self._caret_moved_at = 0.0

    def reason_to_stay_off(self) -> Off | None:
        """Returns what the accessibility interface says against this field now. No text is read."""
        return first_reason(self._access.facts())

    def looks_ordinary(self) -> bool:
        """Returns whether the accessibility interface answers, and gives no reason to stay off. No text is read."""
        try:
            return self.reason_to_stay_off() is None
        except NoAnswer:
            return False  # The read that follows meets the same fault, and logs it.

    def read(self, number: int) -> Snapshot | Off:
        self._keyboard.typed_keys.enter(self.name)
        try:
            state = self._read_until_caret_follows(number)
        finally:
            self._end_read()
        if isinstance(state, Off):
            return state
        state = replace(state, keyed_characters=self._keyboard.typed_keys.count_at_end_of(state.before))
        if self._snapshot_facts:
            return reason_to_stay_off(self._snapshot_facts(state)) or state
        return state

    def catch_up(self) -> EditFailure | None:
        if not self.needs_typed_keys:
            return None
        try:
            failure = self._wait_for_typed_keys()
        except NoAnswer as error:
            log.debug("The field did not answer while it caught up: %s", error)
            return error.failure
        if not failure and self._keyboard.is_in_mid_character():
            return EditFailure.IN_MID_CHARACTER
        return failure

    def read_whole(self, now: Snapshot) -> FieldRead:
        assert self.text is not None, "The snapshot was read from it."
        try:
            return WholeField(self.text, now, self._neighbours_of(self.text)).report()
        finally:
            self._end_read()

    def read_field_text(self, now: Snapshot) -> Steps[FieldText]:
        """Reads on from both ends of the last snapshot."""
        if self.text is None or self.reason_to_stay_off():
            return FieldText()
        return (yield from read_field_text(self.text, now, self._outside_of(self.text)))

    def read_beside(self, last: Beside) -> Steps[Beside]:
        """Reads the conversation that the field belongs to, where the desktop shows one."""
        node = self._outside_of(self.text).field if self.text else None
        if node is None or self.reason_to_stay_off():
            return Beside()
        return (yield from read_beside(node, last))

    def edit(self, edits: Sequence[Edit], recheck: Recheck) -> EditFailure | None:
        return self._edit_while_keys_wait(edits, recheck, self._edit_within)

    def edit_anywhere(self, edits: Sequence[Edit], recheck: Recheck) -> EditFailure | None:
        """Makes all the edits or none, where some are beyond the snapshot."""
        return self._edit_while_keys_wait(edits, recheck, self._edit_at_a_distance)

    def _edit_while_keys_wait(
        self, edits: Sequence[Edit], recheck: Recheck, make: Callable[[T, Snapshot, Sequence[Edit]], EditFailure | None]
    ) -> EditFailure | None:
        with self._keyboard.input_held() as is_held:
            if not is_held:
                return EditFailure.KEYS_NOT_HELD
            now = self.catch_up() or recheck()
            if isinstance(now, EditFailure):
                return now
            assert self.text is not None, "The recheck has read it."
            if failure := make(self.text, now, edits):
                return failure
            # The next `catch_up` must look for the new text, and not for what the keys typed.
            expected = now.edited(edits).before[-CHARACTERS_COMPARED:] if self.needs_typed_keys else ""
            self._keyboard.typed_keys.text = expected
            return None

    def _edit_within(self, text: T, now: Snapshot, edits: Sequence[Edit]) -> EditFailure | None:
        if touches_deletion(text, now, edits):
            return EditFailure.TRACKED_DELETION
        try:
            return make_edits(self._access.writer(text), _nearby_text(text, now, edits), now, edits)
        except FlowedOn:
            log.debug("The text has flowed to another page, where it is not read back")
            return None if len(edits) == 1 else EditFailure.UNEXPECTED_TEXT

    def _edit_at_a_distance(self, text: T, now: Snapshot, edits: Sequence[Edit]) -> EditFailure | None:
        # A review's fix may straddle the snapshot's start too, but ends just after it.
        is_long = edits[0].end > now.offset + MOST_CHARACTERS_OF_FIX
        if len(edits) == 1 and now.holds_end_of(edits[0]) and (is_long or not now.offset):
            return self._edit_from_its_end(text, now, edits[0])
        still_working = self._keyboard.still_working
        neighbours = self._neighbours_of(text)
        if not neighbours.can_caret_return:
            return EditFailure.CARET_CANNOT_RETURN
        whole = WholeField(text, now, neighbours, still_working)
        if self._edits_in_place(text):
            if not all(map(whole.home.holds, edits)):
                return EditFailure.OLD_TEXT_MISSING
            return self._edit_within(text, *whole.home_as_snapshot(edits))
        return DistantEdits(whole, now, self._neighbours_of, self._access.writer, still_working).make(edits)

    def _edit_from_its_end(self, text: T, now: Snapshot, edit: Edit) -> EditFailure | None:
        """Makes an edit that begins before the snapshot, as a long snippet's undo does. No earlier text is read."""
        end = now.offset + text.units((now.before + now.after)[: edit.end - now.offset])
        start = end - text.units(edit.old)
        neighbours = self._neighbours_of(text)
        if start < 0 and neighbours.are_transient and edit.end <= now.caret:
            return EditOverPages(text, neighbours, self._access.writer).make(edit, end)
        if start < 0 or edit.end > now.caret or not reads(text, start, edit.old):
            return EditFailure.OLD_TEXT_MISSING
        widened = replace(now, offset=start, before=edit.old + now.since(edit.end))
        return self._edit_within(text, widened, [replace(edit, start=start)])

    def _end_read(self) -> None:
        if self._after_read:
            self._after_read()

    def _read_until_caret_follows(self, number: int) -> Snapshot | Off:
        """A snapshot with the new text and the old caret would look like a jump, and end the typing session."""
        state = self._read_until_consistent(number)
        deadline = time.monotonic() + CARET_LAG_S
        while self._caret_lags and _may_have_old_caret(state, self._last_state) and time.monotonic() < deadline:
            time.sleep(_POLL_INTERVAL_S)
            state = self._read_until_consistent(number)
        self._last_state = state
        return state

    def _read_until_consistent(self, number: int) -> Snapshot | Off:
        for _ in range(READ_ATTEMPTS):
            if state := self.reason_to_stay_off() or self._read_once(number):
                return state
        return Off.UNREADABLE

    def _read_once(self, number: int) -> Snapshot | None:
        """Returns None if a key came between the calls."""
        text = self._access.text_at_caret()
        self.text = text
        caret = self._read_caret(text)
        length = text.length()
        if not 0 <= caret <= length:
            return None
        start = snapshot_start(self._snapshot_start, caret)
        self._snapshot_start = start
        before = text.between(start, caret)
        after = text.between(caret, min(length, caret + CHARACTERS_AFTER_CARET))
        field = self._name_of(text) if self._name_of else self.name
        earliest = max(0, caret + CHARACTERS_AFTER_CARET - MOST_READ_CHARACTERS)
        snapshot = Snapshot(
            number=number,
            field=field,
            application=self._application,
            multi_line=self._access.is_multi_line,
            in_cell=self._access.is_in_cell,
            offset=start,
            before=before,
            after=after,
            rectangle=self._access.caret_rectangle(text, start, before),
            has_selection=bool(text.selection()),
            room_lines=self._room_lines(text, start, before),
            capacity=self._capacity(text),
            earlier_fields=self._fields_before(text, field),
            opener=self._markup_in(text, field).opener(start, before, after, lambda: text.between(earliest, start)),
        )
        is_whole = start + text.units(before) == caret
        return snapshot if is_whole and (text.caret(), text.length()) == (caret, length) else None

    def _fields_before(self, text: T, field: str) -> tuple[str, ...]:
        """Names the paragraphs before the caret's, once for each. None of their text is read."""
        last = self._last_state
        if isinstance(last, Snapshot) and last.field == field:
            return last.earlier_fields
        if not self._name_of:
            return ()
        try:
            return tuple(map(self._name_of, islice(self._neighbours_of(text).earlier, _EARLIER_FIELDS_NAMED)))
        except NoAnswer:
            return ()  # An editor may be replacing one. Only the count of fixes is lost.

    def _markup_in(self, text: T, field: str) -> OpenMarkup:
        if self._markup is None or field != self._markup_field:
            self._markup = OpenMarkup(text.units)
            self._markup_field = field
        return self._markup

    def _read_caret(self, text: T) -> int:
        caret = text.caret()
        if caret != self._last_caret:
            self._last_caret = caret
            self._caret_moved_at = time.monotonic()
        return caret

    def _wait_for_typed_keys(self) -> EditFailure | None:
        """Polls until the text before the caret ends with the last keys, or has had the time to."""
        keys = self._keyboard.typed_keys
        awaited = keys.text
        typed = awaited[-CHARACTERS_COMPARED:].translate(_AS_TYPED)
        is_telling = len(typed) >= _LEAST_TELLING_CHARACTERS
        while (now := time.monotonic()) < keys.last_key_at + LONGEST_STALL_S:
            if self.reason_to_stay_off():
                return EditFailure.FIELD_IS_OFF
            if keys.text not in ("", awaited):
                return EditFailure.KEY_CANNOT_WAIT  # The keys are no longer held, so the field has moved on.
            shown = self._read_before_caret(len(typed) + _LONGEST_LIST_MARKER_UNITS)
            shows_typed = shown.endswith(typed) or _LIST_MARKER.sub("\n", shown).endswith(typed)
            if typed and shows_typed and (is_telling or now > keys.last_jump_at + LONGEST_LAG_S):
                return None
            if now > keys.last_key_at + LONGEST_LAG_S:
                # The application may make other letters of the keys, but one that has stalled makes none.
                lacks_last_key = is_telling and shown.endswith(typed[:-1])
                has_stalled = self._caret_moved_at < keys.last_key_at or lacks_last_key
                return EditFailure.KEYS_NOT_SHOWN if typed and has_stalled else None
            time.sleep(_POLL_INTERVAL_S)
        return None

    def _read_before_caret(self, units: int) -> str:
        """The result begins with a line break, which matches the Enter that began a paragraph or a new message."""
        text = self._access.text_at_caret()
        caret = self._read_caret(text)
        return "\n" + text.between(max(0, caret - units), caret).translate(_AS_TYPED)


def _may_have_old_caret(state: Snapshot | Off, last: Snapshot | Off | None) -> bool:
    """Whether the caret is beyond the text, is in no paragraph, or has not kept up with the text after it."""
    if not isinstance(last, Snapshot):
        return False
    if isinstance(state, Off):
        return state is Off.UNREADABLE
    if state.field != last.field:
        return set(state.before + state.after) == {EMBEDDED}
    # After two quick keys, the caret may have followed only the first.
    is_left_behind = (
        state.caret > last.caret and len(state.after) > len(last.after) and state.after.endswith(last.after)
    )
    return is_left_behind or (state.caret == last.caret and state.after != last.after)


def _nearby_text(text: Text, now: Snapshot, edits: Sequence[Edit]) -> NearbyText:
    """Returns as much of the text as the edits may read back without exceeding what a snapshot may read."""
    added = sum(text.units(edit.new) for edit in edits)
    end_of_snapshot = now.offset + text.units(now.before + now.after)
    return NearbyText(text, max(end_of_snapshot, now.offset + MOST_READ_CHARACTERS - added))

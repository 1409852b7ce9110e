"""A window that shares no text, such as a terminal's. Where the user turns it on, its text is what the keys typed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os.path import commonprefix
from typing import NamedTuple, Protocol

from assistant.desktop.core.field import Recheck
from assistant.desktop.core.staying_off import Facts, first_reason
from assistant.desktop.core.typed_keys import Keyboard
from assistant.protocol.capacity import Capacity
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.off import Off
from assistant.protocol.reports import FieldRead
from assistant.protocol.snapshot import Rect, Snapshot
from assistant.text.edit import Edit

# Each takes one column, and one Backspace, in every terminal.
_PLAIN_SYMBOLS = "‘’“”«»–—…£€¥¢°§±×÷·½¼¾"


class Retyping(NamedTuple):
    """The keys that make an edit at the end of a text: Backspaces, and then new text."""

    backspaces: int
    text: str


def retyping_for(now: Snapshot, edits: Sequence[Edit]) -> Retyping | None:
    """Returns the keys that make the edits, or None where their effect is not certain.

    To fix "teh" in "for teh gi" takes five Backspaces, and then "he gi".
    """
    wanted = now.edited(edits).before
    kept_length = len(commonprefix([now.before, wanted]))
    erased = now.before[kept_length:]
    typed = wanted[kept_length:]
    # Terminals differ in what Backspace does to an emoji or a separate accent.
    is_plain = all(letter.isascii() or letter.isalpha() or letter in _PLAIN_SYMBOLS for letter in erased)
    return Retyping(len(erased), typed) if is_plain and typed.isprintable() else None


class Retyper(Protocol):
    """The part that makes edits in a keystroke field."""

    def edit(self, edits: Sequence[Edit], recheck: Recheck) -> EditFailure | None:
        """Does what `Field.edit` promises, and leaves the keyboard's typed text as the window has it."""


class KeystrokeField:
    """A field whose text is what the keys have typed since the caret last moved in some other way.

    `facts` is asked before each read. `identity` changes when the keys go to another field, where that can be told.
    """

    name = ""
    needs_typed_keys = True

    def __init__(
        self,
        application: str,
        keyboard: Keyboard,
        rectangle: Callable[[], Rect],
        retyper: Retyper,
        *,
        facts: Callable[[], Iterable[Facts]] = lambda: (),
        identity: Callable[[], str] | None = None,
        capacity: Callable[[], Capacity] = Capacity,
    ) -> None:
        self._application = application
        self._keyboard = keyboard
        self._rectangle = rectangle
        self._retyper = retyper
        self._facts = facts
        self._identity = identity
        self._capacity = capacity

    def read(self, number: int) -> Snapshot | Off:
        keys = self._keyboard.typed_keys
        keys.enter(self._identity() if self._identity else self._application)
        if off := first_reason(self._facts()):
            keys.lose_track()
            return off
        text = keys.text
        return Snapshot(
            number=number,
            field=f"keys/{keys.jumps}",
            application=self._application,
            multi_line=False,
            # Unless Enter began it, the text may begin in the middle of a word. An offset above 0 says so.
            offset=0 if text.startswith("\n") else 1,
            before=text.removeprefix("\n"),
            after="",
            rectangle=self._rectangle(),
            from_keys=True,
            capacity=self._capacity(),
        )

    def read_whole(self, now: Snapshot) -> FieldRead:
        before = now.before.partition(" ")[2] if now.offset else now.before
        return FieldRead(replace(now, offset=now.caret - len(before), before=before))

    def catch_up(self) -> EditFailure | None:
        return EditFailure.IN_MID_CHARACTER if self._keyboard.is_in_mid_character() else None

    def edit(self, edits: Sequence[Edit], recheck: Recheck) -> EditFailure | None:
        return self._retyper.edit(edits, recheck)


class HoldingRetyper:
    """The retyper for a window that takes our keys while the user's are held.

    `write` gets the text to type, and the number of Backspaces to send before it.
    """

    def __init__(self, keyboard: Keyboard, write: Callable[[str, int], None]) -> None:
        self._keyboard = keyboard
        self._write = write

    def edit(self, edits: Sequence[Edit], recheck: Recheck) -> EditFailure | None:
        with self._keyboard.input_held():
            if self._keyboard.is_in_mid_character():
                return EditFailure.IN_MID_CHARACTER
            now = recheck()
            if isinstance(now, EditFailure):
                return now
            retyping = retyping_for(now, edits)
            if retyping is None:
                return EditFailure.CANNOT_BE_TYPED
            self._write(retyping.text, retyping.backspaces)
            keys = self._keyboard.typed_keys
            keys.text = keys.text[: len(keys.text) - retyping.backspaces] + retyping.text
            return None

"""Taking keys as an input method, where a taken key stays unanswered until the tray has decided."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from assistant.debug import log
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.key_queue import KeyQueue, TakenKey
from assistant.desktop.core.text_field import CHARACTERS_COMPARED
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.messages import MakeEdits
from assistant.protocol.reports import KeyTaken
from assistant.protocol.snapshot import Snapshot
from assistant.settings.chord import Chord

E = TypeVar("E")


class KeySource(Protocol[E]):
    """The input method that the keys come through. Its own thread offers each to `key_queue`."""

    key_queue: KeyQueue[E]

    def flush(self) -> None:
        """Sends the application all that is left of the keys that have been let through."""

    def blocks_application(self) -> bool:
        """Returns whether the focused application does nothing else while one of its keys waits."""

    def mask_lone_alt(self, event: E) -> None:
        """Taps Ctrl in the place of a key that we keep, or the application sees Alt tapped alone and opens its menu."""

    def close(self) -> None:
        """Stops being the input method."""


@dataclass
class _UndecidedKey(Generic[E]):
    """A key that the tray has been told of, and has yet to keep or give back."""

    chord: Chord
    event: E
    # An edit that has come meanwhile. It is made only if the key is kept.
    edits: MakeEdits | None = None


class InputMethodKeyTaker(Generic[E]):
    """The `KeyTaker` of a Wayland desktop.

    A taken key stays unanswered until the tray decides. For Tab, the tray sends an edit and then `keep`. The edit is
    put aside, and is made once `keep` has ended the key. If the key has gone to the application by then, because the
    wait was too long, the edit is refused: a key never has both effects.
    """

    def __init__(self, helper: Helper, source: KeySource[E]) -> None:
        self._helper = helper
        self._source = source
        self._key_queue = source.key_queue
        self._undecided: _UndecidedKey[E] | None = None

    def take(self, seconds: Mapping[Chord, float]) -> None:
        self._key_queue.take(seconds)

    def keep(self, chord: Chord) -> None:
        undecided = self._undecided
        if undecided and undecided.chord == chord and self._key_queue.decide(passes=False):
            self._undecided = None
            self._source.mask_lone_alt(undecided.event)
            if undecided.edits:
                self._helper.make_edits(undecided.edits)

    def give_back(self, chord: Chord) -> None:
        if self._undecided and self._undecided.chord == chord:
            self._key_queue.decide(passes=True)
            self._end_passed_key(self._undecided)

    def schedule_edits(self, command: MakeEdits) -> None:
        if self._undecided:
            self._undecided.edits = command
        else:
            self._helper.make_edits(command)

    def close(self) -> None:
        self._key_queue.let_all_go()
        self._source.close()

    def is_application_blocked(self) -> bool:
        """Returns whether the application is waiting for our answer to a key, and does nothing else meanwhile."""
        return self._key_queue.is_undecided() and self._source.blocks_application()

    def serve_keys(self) -> None:
        """Deals with what the input method's thread has left in the key queue."""
        if self._undecided and not self._key_queue.is_undecided():
            log.debug("A taken key went to the application before the tray had answered")
            self._end_passed_key(self._undecided)
        if press := self._key_queue.undecided_press():
            self._report(press)
        self._key_queue.resume_leases()

    def _report(self, press: TakenKey[E]) -> None:
        self._source.flush()
        self._undecided = _UndecidedKey(press.chord, press.key.event)
        if not self._source.blocks_application():
            self._helper.key_taken(press.chord)
        elif self._has_read_every_key():  # The field cannot be read now, so the last snapshot must do.
            self._helper.send(KeyTaken(press.chord))
        else:
            log.debug("A taken key is given back: the application is blocked, and its last snapshot is behind")
            self.give_back(press.chord)

    def _end_passed_key(self, key: _UndecidedKey[E]) -> None:
        """The application has the taken key after all, so no edit that was made for it may land, now or later."""
        self._undecided = None
        if key.edits:
            self._helper.refuse_edits(EditFailure.TAKEN_KEY_PASSED_ON)
        else:
            self._helper.start_afresh()

    def _has_read_every_key(self) -> bool:
        _, _, last_typed = self._key_queue.typed_keys.text[-CHARACTERS_COMPARED:].rpartition("\n")
        state = self._helper.state
        return isinstance(state, Snapshot) and state.before.endswith(last_typed)

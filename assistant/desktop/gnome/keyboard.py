"""The keyboard on GNOME: keys pass through our IBus engine, and a taken one stays unanswered there."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.debug import log
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.key_queue import TakenKey
from assistant.desktop.core.text_field import CHARACTERS_COMPARED
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.desktop.linux.ibus.engine_slot import EngineSlot
from assistant.desktop.linux.ibus.keys import IBusKeyEvent
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.messages import MakeEdits
from assistant.protocol.reports import DesktopWarning, KeyTaken
from assistant.protocol.snapshot import Snapshot
from assistant.settings.chord import Chord

_LOST_KEY = "A key had to wait, and this version of GNOME would have made another key of it. Press it again."


@dataclass
class _UndecidedKey:
    """A key that the tray has been told of, and has yet to keep or give back."""

    chord: Chord
    event: IBusKeyEvent
    # An edit that has come meanwhile. It is made only if the key is kept.
    edits: MakeEdits | None = None


class GnomeKeyTaker:
    """The `KeyTaker` for GNOME, which cannot be trusted to forward a key later.

    So a taken key stays unanswered until the tray decides. For Tab, the tray sends an edit and then `keep`. The edit
    is put aside, and is made once `keep` has ended the key. If the key has gone to the application by then, because
    the wait was too long, the edit is refused: a key never has both effects.
    """

    def __init__(self, helper: Helper, ibus_engine: IBusEngine, slot: EngineSlot) -> None:
        self._helper = helper
        self._ibus_engine = ibus_engine
        self._key_queue = ibus_engine.key_queue
        self._slot = slot
        self._undecided: _UndecidedKey | None = None

    def take(self, seconds: Mapping[Chord, float]) -> None:
        self._key_queue.take(seconds)

    def keep(self, chord: Chord) -> None:
        undecided = self._undecided
        if undecided and undecided.chord == chord and self._key_queue.decide(passes=False):
            self._undecided = None
            self._ibus_engine.mask_lone_alt(undecided.event)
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
        self._slot.leave(self._ibus_engine.close)

    def is_application_blocked(self) -> bool:
        """Returns whether the application is waiting for our answer to a key, and does nothing else meanwhile."""
        return self._key_queue.is_undecided() and self._ibus_engine.delivery.client.blocks

    def serve_keys(self) -> None:
        """Deals with what the engine's thread has left in the key queue."""
        if self._undecided and not self._key_queue.is_undecided():
            log.debug("A taken key went to the application before the tray had answered")
            self._end_passed_key(self._undecided)
        if press := self._key_queue.undecided_press():
            self._report(press)
        self._key_queue.resume_leases()
        delivery = self._ibus_engine.delivery
        if delivery.has_lost_key:
            delivery.has_lost_key = False
            self._helper.send(DesktopWarning(_LOST_KEY))

    def _report(self, press: TakenKey[IBusKeyEvent]) -> None:
        delivery = self._ibus_engine.delivery
        delivery.send_text()
        self._undecided = _UndecidedKey(press.chord, press.key.event)
        if not delivery.client.blocks:
            self._helper.key_taken(press.chord)
        elif self._has_read_every_key():  # The field cannot be read now, so the last snapshot must do.
            self._helper.send(KeyTaken(press.chord))
        else:
            log.debug("A taken key is given back: the application is blocked, and its last snapshot is behind")
            self.give_back(press.chord)

    def _end_passed_key(self, key: _UndecidedKey) -> None:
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

"""Taking keys with a hook."""

from collections.abc import Mapping

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.hooked.hook import Hook
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.messages import MakeEdits
from assistant.protocol.snapshot import Snapshot
from assistant.settings.chord import Chord


class HookedKeyTaker:
    """The `KeyTaker` that suppresses a leased key in the hook, and presses it anew if it is given back."""

    def __init__(self, helper: Helper, hook: Hook) -> None:
        self._helper = helper
        self._hook = hook
        self._key_queue = hook.key_queue

    def take(self, seconds: Mapping[Chord, float]) -> None:
        self._key_queue.take(seconds)

    def keep(self, chord: Chord) -> None:
        """Does nothing: the key was ended before it was reported."""

    def give_back(self, chord: Chord) -> None:
        with self._key_queue.input_held():
            self._key_queue.typed_keys.lose_track()
            self._hook.press(chord)

    def schedule_edits(self, command: MakeEdits) -> None:
        """Proves the hook first. Without it, a key could type over the word that the edit selects."""
        if isinstance(self._helper.state, Snapshot) and not self._hook.can_hold_keys():
            self._helper.focus_left()  # Keys and clicks may have gone by unseen.
            self._helper.refuse_edits(EditFailure.HOOK_NOT_WORKING)
        else:
            self._helper.make_edits(command)

    def close(self) -> None:
        self._key_queue.let_all_go()
        self._hook.run(keys=False, clicks=False)

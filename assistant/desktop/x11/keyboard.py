"""The keyboard on X11: keys are taken by grabs, which a timer bounds in case the helper hangs."""

from collections.abc import Iterator, Mapping

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.x11.input_methods import InputMethods
from assistant.desktop.x11.key_grabs import KeyGrabs
from assistant.desktop.x11.key_sender import KeySender
from assistant.protocol.messages import MakeEdits
from assistant.settings.chord import Chord

# How long a whole sentence's edits may take in a slow application.
LONGEST_EDIT_S = 10.0


class X11KeyTaker:
    """The `KeyTaker` for X11."""

    def __init__(self, helper: Helper, grabs: KeyGrabs, sender: KeySender) -> None:
        self._helper = helper
        self._grabs = grabs
        self._sender = sender

    def take(self, seconds: Mapping[Chord, float]) -> None:
        self._grabs.take(seconds)

    def keep(self, chord: Chord) -> None:
        """Does nothing: a grabbed key never reached the application."""

    def give_back(self, chord: Chord) -> None:
        self._grabs.give_back(chord)
        self._grabs.update()  # The key was let go in order to be passed on, and its lease still runs.

    def schedule_edits(self, command: MakeEdits) -> None:
        """Makes the edits at once. A lease that ends meanwhile must not have the timer kill us for its grab."""
        self._grabs.arm_kill_timer(LONGEST_EDIT_S)
        self._helper.make_edits(command)
        self._grabs.update()

    def close(self) -> None:
        self._grabs.close()
        self._sender.close()


def input_facts(input_methods: InputMethods) -> Iterator[Facts]:
    yield Facts(has_other_input_method=input_methods.is_on())

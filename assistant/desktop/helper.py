"""The tray's side of the helper process, which holds the back end so that no key waits on the tray."""

import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence

from assistant.desktop.channel import Channel
from assistant.engine.desktop import EditEnded, Off, Report, Trouble
from assistant.storage.chord import Chord
from assistant.text.edit import Edit


class HelperDesktop:
    """Sends each call to the method of the same name in the helper."""

    def __init__(self, module: str, report: Callable[[Report], None]) -> None:
        self._report = report
        self._cause = ""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self._process.stdout
        assert self._process.stdin
        self._channel = Channel(self._process.stdout, self._process.stdin, self._receive)

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        self._channel.send(("take_keys", seconds))

    def give_back(self, chord: Chord) -> None:
        self._channel.send(("give_back", chord))

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        self._channel.send(("edit", snapshot, edits))

    def pause(self, paused: bool) -> None:
        self._channel.send(("pause", paused))

    def _receive(self, message: Report | None) -> None:
        if isinstance(message, Trouble):
            self._cause = f"{message.message} "  # The helper reports trouble only as it ends.
        elif message is not None:
            self._report(message)
        else:
            self._process.wait()
            self._report(EditEnded(landed=False))
            self._report(Off.STOPPED)
            self._report(Trouble(f"{self._cause}The desktop helper has stopped: quit and start again."))

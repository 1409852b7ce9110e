"""The tray's side of the helper process, which holds the back end so that no key waits on the tray."""

import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence

from assistant.desktop.core.channel import Channel, Ending, SecretField
from assistant.program import module_command
from assistant.protocol.desktop import DesktopWarning, EditEnded, Off, Report
from assistant.settings.chord import Chord
from assistant.text.edit import Edit

# Seconds before each new start. A helper that keeps ending is tried again at the last pace.
PAUSES = (0.2, 1.0, 1.0, 3.0, 3.0, 10.0, 60.0)


class HelperDesktop:
    """Sends each call to the method of the same name in the helper, and starts a new helper when one ends."""

    def __init__(
        self,
        module: str,
        report: Callable[[Report], None],
        on_in: Sequence[str] = (),
        off_in: Sequence[str] = (),
        ignores_own_windows: bool = True,
    ) -> None:
        self._command = [*module_command(module), str(ignores_own_windows)]
        self._report = report
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._failures = 0
        # What a new helper must be told.
        self._standing: dict[str, tuple[object, ...]] = {"switch": (on_in, off_in)}
        self._secrets: set[str] = set()
        self._start()

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        self._channel.send(("take_keys", seconds))

    def keep(self, chord: Chord) -> None:
        self._channel.send(("keep", chord))

    def give_back(self, chord: Chord) -> None:
        self._channel.send(("give_back", chord))

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        self._channel.send(("edit", snapshot, edits))

    def pause(self, paused: bool) -> None:
        self._send_standing("pause", paused)

    def switch(self, on_in: Sequence[str], off_in: Sequence[str]) -> None:
        self._send_standing("switch", on_in, off_in)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._channel.close()
        self.process.wait()

    def _send_standing(self, method: str, *arguments: object) -> None:
        with self._lock:
            self._standing[method] = arguments
            self._channel.send((method, *arguments))

    def _start(self) -> None:
        with self._lock:
            if self._closed.is_set():
                return
            self._cause, self._started = "", time.monotonic()
            # What a terminal sends to the tray must not stop or kill a process that keys wait for.
            self.process = subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            assert self.process.stdout
            assert self.process.stdin
            self._channel = Channel(self.process.stdin)
            self._channel.listen(self.process.stdout, self._receive)
            for method, arguments in self._standing.items():
                self._channel.send((method, *arguments))
            self._channel.send(("begin", frozenset(self._secrets)))

    def _receive(self, message: Report | Ending | SecretField | None) -> None:
        if isinstance(message, Ending):
            self._cause = message.cause
        elif isinstance(message, SecretField):
            self._secrets.add(message.field)
        elif message is not None:
            self._report(message)
        elif not self._closed.is_set():
            self._start_again()

    def _start_again(self) -> None:
        with self._lock:
            self._channel.close()
        self.process.wait()
        self._report(EditEnded(landed=False))
        self._report(Off.STOPPED)
        self._report(DesktopWarning(self._cause or "The desktop helper stopped, and is being started again."))
        self._failures = 0 if time.monotonic() - self._started > PAUSES[-1] else self._failures
        self._closed.wait(PAUSES[min(self._failures, len(PAUSES) - 1)])
        self._failures += 1
        self._start()

"""The tray's side of the helper process. The helper is a process of its own so that no key waits on the tray."""

import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence

from assistant import debug
from assistant.debug import log
from assistant.desktop.core.channel import Channel
from assistant.program import module_command
from assistant.protocol.messages import (
    Begin,
    CheckFocus,
    Command,
    GiveBackKey,
    HelperFailed,
    HelperMessage,
    KeepKey,
    Listening,
    LogLine,
    MakeEdits,
    PasswordFieldSeen,
    ReadField,
    SetDebug,
    SetPaused,
    SwitchApplications,
    TakeKeys,
)
from assistant.protocol.off import Off
from assistant.protocol.reports import DesktopWarning, EditEnded, Report
from assistant.protocol.switches import Switches
from assistant.settings.chord import Chord
from assistant.text.edit import Edit

# The helper's command-line flags, for what it must know before it can read commands.
DEBUG_FLAG = "--debug"
OWN_WINDOWS_FLAG = "--own-windows"
# In both processes, how long a busy thread may keep the interpreter from one that a key waits for. Python's is 0.005.
THREAD_SWITCH_INTERVAL_S = 0.001
# The wait before each restart. A helper that keeps ending is tried again at the last pace.
RESTART_DELAYS_S = (0.2, 1.0, 1.0, 3.0, 3.0, 10.0, 60.0)
# After a helper that has run for this long, the delays begin again with the first.
_HEALTHY_RUN_S = 60.0
# A helper that hangs at its start holds the models' loader up no longer than this.
START_TIMEOUT_S = 10.0
_STOPPED = "The desktop helper stopped, and is being started again."


class HelperDesktop:
    """The `Desktop` that sends each call to the helper process, and starts a new helper when one ends.

    `module` is the desktop's back end. `report` is called in the channel's thread.
    """

    def __init__(
        self,
        module: str,
        report: Callable[[Report], None],
        switches: Switches | None = None,
        ignores_own_windows: bool = True,
    ) -> None:
        self._command_line = [*module_command(module)]
        if not ignores_own_windows:
            self._command_line.append(OWN_WINDOWS_FLAG)
        self._report = report
        self._closed = threading.Event()
        self._start_is_over = threading.Event()
        self._restarts = 0
        # Held while a helper starts, so that it misses no change of what follows.
        self._lock = threading.RLock()
        # What a new helper must be told.
        self._switches = switches or Switches()
        self._is_paused = False
        self._is_debugging = debug.is_enabled()
        self._password_fields: set[str] = set()
        self._start()

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        self._channel.send(TakeKeys(seconds))

    def keep(self, chord: Chord) -> None:
        self._channel.send(KeepKey(chord))

    def give_back(self, chord: Chord) -> None:
        self._channel.send(GiveBackKey(chord))

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        self._channel.send(MakeEdits(snapshot, edits))

    def read_field(self) -> None:
        self._channel.send(ReadField())

    def pause(self, paused: bool) -> None:
        with self._lock:
            self._is_paused = paused
            self._channel.send(SetPaused(paused))

    def switch(self, switches: Switches) -> None:
        with self._lock:
            if switches != self._switches:
                self._switches = switches
                self._channel.send(SwitchApplications(switches))

    def check_focus(self) -> None:
        self._channel.send(CheckFocus())

    def set_debug(self, enabled: bool) -> None:
        with self._lock:
            if enabled != self._is_debugging:
                self._is_debugging = enabled
                self._channel.send(SetDebug(enabled))

    def wait_until_listening(self) -> None:
        """Returns once the first helper follows the typing, or has failed."""
        self._start_is_over.wait(START_TIMEOUT_S)
        self._start_is_over.set()

    def close(self) -> None:
        """Ends the helper, and waits until it has let go of the keyboard."""
        with self._lock:
            self._closed.set()
            self._channel.close()
        self.process.wait()

    def _start(self) -> None:
        with self._lock:
            if self._closed.is_set():
                return
            self._cause_of_end = _STOPPED
            self._started_at = time.monotonic()
            command_line = [*self._command_line, DEBUG_FLAG] if self._is_debugging else self._command_line
            # What a terminal sends to the tray must not stop or kill a process that keys wait for.
            self.process = subprocess.Popen(
                command_line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            assert self.process.stdout
            assert self.process.stdin
            log.debug("Started the helper, as process %s", self.process.pid)
            self._channel: Channel[Command, HelperMessage] = Channel(self.process.stdin)
            self._channel.listen(self.process.stdout, self._receive)
            self._channel.send(SwitchApplications(self._switches))
            if self._is_paused:
                self._channel.send(SetPaused(True))
            self._channel.send(Begin(frozenset(self._password_fields)))

    def _receive(self, message: HelperMessage | None) -> None:
        match message:
            case None:
                if not self._closed.is_set():
                    self._restart()
            case HelperFailed(cause):
                self._cause_of_end = cause or _STOPPED
            case Listening():
                self._start_is_over.set()
            case PasswordFieldSeen(field):
                self._password_fields.add(field)
            case LogLine(line):
                debug.relay(line)
            case _:
                self._report(message)

    def _restart(self) -> None:
        self._start_is_over.set()
        with self._lock:
            self._channel.close()
        status = self.process.wait()
        self._report(EditEnded(landed=False))  # The engine may be waiting for an edit that the helper took with it.
        self._report(Off.STOPPED)
        self._report(DesktopWarning(self._cause_of_end))
        if time.monotonic() - self._started_at > _HEALTHY_RUN_S:
            self._restarts = 0
        delay_s = RESTART_DELAYS_S[min(self._restarts, len(RESTART_DELAYS_S) - 1)]
        log.debug("The helper ended with status %s. The next starts in %s s", status, delay_s)
        self._closed.wait(delay_s)
        self._restarts += 1
        self._start()

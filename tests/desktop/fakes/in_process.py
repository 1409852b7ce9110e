"""Desktops that run the helper in the test's own process, where the fakes are."""

import threading

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.serving import Inbox, run
from assistant.desktop.core.wakeup import Wakeup
from assistant.errors import UserError
from assistant.protocol.messages import (
    Begin,
    CheckFocus,
    GiveBackKey,
    KeepKey,
    MakeEdits,
    ReadField,
    SetPaused,
    SwitchApplications,
    TakeKeys,
)


class _CommandSender:
    """The methods of `Desktop`. Each hands its command to `send`."""

    def __init__(self, send):
        self._send = send
        send(Begin())

    def take_keys(self, seconds):
        self._send(TakeKeys(seconds))

    def keep(self, chord):
        self._send(KeepKey(chord))

    def give_back(self, chord):
        self._send(GiveBackKey(chord))

    def edit(self, snapshot, edits):
        self._send(MakeEdits(snapshot, edits))

    def read_field(self):
        self._send(ReadField())

    def pause(self, paused):
        self._send(SetPaused(paused))

    def switch(self, switches):
        self._send(SwitchApplications(switches))

    def check_focus(self):
        self._send(CheckFocus())


class SteppedDesktop(_CommandSender):
    """A desktop with no thread. Each command is carried out at once, and the test turns the loop."""

    def __init__(self, make_parts, report):
        self._helper = Helper(make_parts, report, ignores_own_windows=True)
        super().__init__(self._helper.handle)

    def serve(self):
        """Runs one turn of the helper's loop, without waiting."""
        wakeup = Wakeup()
        wakeup.wake()
        self._helper.serve(wakeup)

    def read_surroundings(self):
        """Gives the reader one turn, and returns whether it has more to read."""
        return self._helper.read_surroundings()

    def close(self):
        self._helper.close()


class ThreadedDesktop(_CommandSender):
    """A desktop whose loop runs in a thread. `fault` is the message of the error that has ended the loop."""

    def __init__(self, make_parts, report):
        self.fault = None
        self._inbox = Inbox()
        self._helper = Helper(make_parts, report, ignores_own_windows=True)
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        super().__init__(self._inbox.put)

    def close(self):
        self._inbox.put(None)
        self._thread.join()
        self._helper.close()

    def _run(self):
        try:
            run(self._helper, self._inbox)
        except UserError as error:
            self.fault = str(error)

"""The connection to the X server, shared by all that hears or takes keys so that they see one order of events."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import X
from Xlib.display import Display
from Xlib.error import DisplayError

from assistant.desktop.linux.kill_timer import KillTimer
from assistant.desktop.x11.layout import Layout
from assistant.desktop.x11.xkb import NEW_STATE, Extensions, Notice
from assistant.errors import UserError


def open_display() -> Any:
    try:
        return Display()
    except (DisplayError, OSError):
        name = os.environ.get("DISPLAY")
        raise UserError(f"The display {name} cannot be opened. Start the tray from your desktop session.") from None


class Server:
    def __init__(self) -> None:
        self.display = open_display()
        if lacking := {"XKEYBOARD", "XInputExtension", "XTEST"}.difference(self.display.list_extensions()):
            raise UserError(f"Keys cannot be taken: this X server lacks {min(lacking)}. Turn that extension on.")
        # A window may vanish, or another program may hold the same chord. Then the key is simply not ours.
        self.display.set_error_handler(lambda *_: None)
        self.root = self.display.screen().root
        self.extensions, self.layout = Extensions(self.display), Layout()
        self.listeners: list[Callable[[list[Any]], None]] = []
        self._hold_fuse = KillTimer()

    def fileno(self) -> int:
        return int(self.display.fileno())

    def pump(self) -> None:
        """Hands the listeners every event up to now. Those of one key press always come together."""
        events: list[Any] = []
        self.display.sync()
        while self.display.pending_events():
            events += [self.display.next_event() for _ in range(self.display.pending_events())]
            self.display.sync()
        if any(isinstance(event, Notice) and event.kind != NEW_STATE for event in events):
            self.layout.forget()
        for listener in self.listeners:
            listener(events)

    @contextmanager
    def input_held(self) -> Iterator[bool]:
        """Keys and clicks wait in the server, in their order, even if we die. Fails while a button is down.

        A grab of the pointer can freeze the keyboard too, and takes the focus from nobody.
        """
        self._hold_fuse.promise(0)
        try:
            status = self.root.grab_pointer(False, 0, X.GrabModeSync, X.GrabModeSync, X.NONE, X.NONE, X.CurrentTime)
            self.pump()
            yield status == X.GrabSuccess
        finally:
            self.display.ungrab_pointer(X.CurrentTime)
            self.display.flush()
            self._hold_fuse.promise(math.inf)

    def still_working(self) -> None:
        """A long edit says so after each step."""
        self._hold_fuse.promise(0)

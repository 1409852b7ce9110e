"""The connection to the X server."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from Xlib import X
from Xlib.display import Display
from Xlib.error import DisplayError

from assistant.debug import log
from assistant.desktop.linux.kill_timer import KillTimer
from assistant.desktop.x11.layout import KeyboardLayout
from assistant.desktop.x11.xkb import STATE_NOTIFY, KeyboardExtensions, XkbEvent
from assistant.errors import UserError

_REQUIRED_EXTENSIONS = {"XKEYBOARD", "XInputExtension", "XTEST"}


def open_display() -> Any:
    try:
        return Display()
    except (DisplayError, OSError):
        name = os.environ.get("DISPLAY")
        raise UserError(f"The display {name} cannot be opened. Start the tray from your desktop session.") from None


class XConnection:
    """The helper's one connection to the X server.

    All parts that follow or take keys share it, so that they see events in the same order. Each adds a function to
    `event_handlers`, which gets every batch of events.
    """

    def __init__(self) -> None:
        self.display = open_display()
        if lacking := _REQUIRED_EXTENSIONS.difference(self.display.list_extensions()):
            raise UserError(f"Keys cannot be taken: this X server lacks {min(lacking)}. Turn that extension on.")
        self.display.set_error_handler(_log_failed_request)
        self.root = self.display.screen().root
        self.extensions = KeyboardExtensions(self.display)
        self.layout = KeyboardLayout()
        self.event_handlers: list[Callable[[list[Any]], None]] = []
        self._kill_timer = KillTimer()

    def fileno(self) -> int:
        return int(self.display.fileno())

    def dispatch_events(self) -> None:
        """Gives the handlers every event up to now as one batch, so that those of one key press come together."""
        events: list[Any] = []
        self.display.sync()
        while self.display.pending_events():
            events += [self.display.next_event() for _ in range(self.display.pending_events())]
            self.display.sync()
        if any(isinstance(event, XkbEvent) and event.kind != STATE_NOTIFY for event in events):
            self.layout.invalidate()
        for handle in self.event_handlers:
            handle(events)

    @contextmanager
    def input_held(self) -> Iterator[bool]:
        """Makes keys and clicks wait in the server during an edit. Gives False if it cannot, as while a button is down.

        This is a synchronous grab of the pointer. It can freeze the keyboard too, and unlike a grab of the keyboard
        it takes the focus from nobody. If the user types `g` while `teh` is being replaced, the server queues that
        key, and the application gets it when the grab ends. It ends with our death too, so no key is ever lost, and
        the kill timer sees to it that we die if we hang.
        """
        self._kill_timer.arm(0)
        try:
            status = self.root.grab_pointer(
                owner_events=False,
                event_mask=X.NoEventMask,
                pointer_mode=X.GrabModeSync,
                keyboard_mode=X.GrabModeSync,
                confine_to=X.NONE,
                cursor=X.NONE,
                time=X.CurrentTime,
            )
            if status != X.GrabSuccess:
                log.debug("Input cannot be held: XGrabPointer gave status %s", status)
            self.dispatch_events()
            yield status == X.GrabSuccess
        finally:
            self.display.ungrab_pointer(X.CurrentTime)
            self.display.flush()
            self._kill_timer.disarm()

    def still_working(self) -> None:
        """Puts the kill timer off. A long edit calls this after each step."""
        self._kill_timer.arm(0)


def _log_failed_request(error: Exception, _request: object) -> None:
    """Neither usual error needs more: BadWindow for a window that has gone, BadAccess for another program's shortcut.

    The key that we tried to grab is then simply not ours.
    """
    log.debug("An X request failed: %s", error)

"""The window that has the keyboard."""

import contextlib
from dataclasses import dataclass
from typing import Any

from Xlib import X
from Xlib.error import XError

from assistant.desktop.x11.server import Server
from assistant.protocol.desktop import Rect


@dataclass(eq=False)
class Window:
    # The X window that keys go to, and the top-level one, which is the same or its parent.
    focus: Any
    top: Any
    name: str
    process: int

    def rectangle(self) -> Rect:
        """Without a shadow that the application draws itself."""
        try:
            size = self.top.get_geometry()
            corner = size.root.translate_coords(self.top, 0, 0)
            left, right, top, bottom = numbers(self.top, "_GTK_FRAME_EXTENTS") or (0, 0, 0, 0)
        except (XError, ValueError):
            return Rect(0, 0, 1, 1)
        return Rect(corner.x + left, corner.y + top, size.width - left - right, size.height - top - bottom)


def numbers(window: Any, name: str) -> list[int]:
    found = window.get_full_property(window.display.get_atom(name), X.AnyPropertyType)
    return list(found.value) if found else []


def describe_window(window: Any) -> Window | None:
    top = window
    with contextlib.suppress(XError):
        while top and not isinstance(top, int):
            if names := top.get_wm_class():
                return Window(window, top, names[1] or names[0], next(iter(numbers(top, "_NET_WM_PID")), 0))
            top = top.query_tree().parent
    return None


class Windows:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._active = server.display.get_atom("_NET_ACTIVE_WINDOW")
        server.root.change_attributes(event_mask=X.PropertyChangeMask)
        server.listeners.append(self._follow)
        self.current: Window | None = None
        # Whether a menu or a lock screen has grabbed the keyboard.
        self.is_away = False
        self._look()

    def _follow(self, events: list[Any]) -> None:
        changed = False
        for event in events:
            if event.type in (X.FocusIn, X.FocusOut) and self.current and event.window == self.current.focus:
                changed = True
                if event.mode in (X.NotifyGrab, X.NotifyUngrab):
                    self.is_away = event.type == X.FocusOut
            changed |= event.type == X.PropertyNotify and event.atom == self._active
        if changed:
            self._look()

    def _look(self) -> None:
        """The focus may move on before we listen to its window, so it is asked for until it stays."""
        last = self.current.focus if self.current else None
        while (focus := self._server.display.get_input_focus().focus) != last:
            if self.current:
                self.current.focus.change_attributes(event_mask=X.NoEventMask)
            last, found, self.is_away = focus, describe_window(focus), False
            if found and self.current and found.top == self.current.top:
                self.current.focus = focus  # GTK hands it on to a window inside its own.
            else:
                self.current = found
            if found:
                focus.change_attributes(event_mask=X.FocusChangeMask)

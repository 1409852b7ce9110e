"""The X11 window that has the keyboard focus."""

from dataclasses import dataclass
from typing import Any

from Xlib import X, Xutil
from Xlib.error import XError

from assistant.debug import log
from assistant.desktop.x11.connection import XConnection
from assistant.protocol.snapshot import Rect

_NO_SHADOW = (0, 0, 0, 0)


@dataclass(eq=False)
class X11Window:
    """An application's window."""

    # The X window that keys go to.
    focus: Any
    # The top-level X window, which is `focus` or an ancestor of it.
    top_level: Any
    # The application's, from WM_CLASS.
    name: str
    # 0 if the window does not say.
    process: int

    def is_open(self) -> bool:
        """A minimised window is open. One that its application has withdrawn, as when it closes to the tray, is not."""
        try:
            if self.top_level.get_attributes().map_state != X.IsUnmapped:
                return True
            wm_state = integers_in_property(self.top_level, "WM_STATE")
        except XError:
            return False
        return bool(wm_state) and wm_state[0] != Xutil.WithdrawnState

    def rectangle(self) -> Rect:
        """Returns its place on the screen, without any shadow that the application draws itself."""
        try:
            size = self.top_level.get_geometry()
            corner = size.root.translate_coords(self.top_level, 0, 0)
            left, right, top, bottom = integers_in_property(self.top_level, "_GTK_FRAME_EXTENTS") or _NO_SHADOW
        except (XError, ValueError) as error:
            log.debug("The window's place is unknown: %s", error)
            return Rect(0, 0, 1, 1)
        return Rect(corner.x + left, corner.y + top, size.width - left - right, size.height - top - bottom)


def integers_in_property(window: Any, name: str) -> list[int]:
    """Returns the values of a window's property, or none if it lacks the property."""
    found = window.get_full_property(window.display.get_atom(name), X.AnyPropertyType)
    return list(found.value) if found else []


def describe_window(window: Any) -> X11Window | None:
    """Goes up from an X window to the first that has a WM_CLASS, which is its application's top-level window.

    A panel counts as no application's window: some take the focus on the way to the tray's menu.
    """
    ancestor = window
    try:
        while ancestor and not isinstance(ancestor, int):  # Xlib gives "no window" and PointerRoot as numbers.
            if wm_class := ancestor.get_wm_class():
                if _is_panel(ancestor):
                    return None
                instance_name, class_name = wm_class
                processes = integers_in_property(ancestor, "_NET_WM_PID")
                return X11Window(window, ancestor, class_name or instance_name, processes[0] if processes else 0)
            ancestor = ancestor.query_tree().parent
    except XError as error:
        log.debug("A window went away while it was being described: %s", error)
    return None


def _is_panel(top_level: Any) -> bool:
    dock = top_level.display.get_atom("_NET_WM_WINDOW_TYPE_DOCK")
    return dock in integers_in_property(top_level, "_NET_WM_WINDOW_TYPE")


class X11WindowTracker:
    """Keeps `current` at the focused window, by that window's focus events and the root's _NET_ACTIVE_WINDOW."""

    def __init__(self, connection: XConnection) -> None:
        self._display = connection.display
        self._active_window_atom = self._display.get_atom("_NET_ACTIVE_WINDOW")
        connection.root.change_attributes(event_mask=X.PropertyChangeMask)
        connection.event_handlers.append(self._handle_events)
        self.current: X11Window | None = None
        # Whether a menu or a lock screen has grabbed the keyboard.
        self.is_away = False
        self._find_focus()

    def _handle_events(self, events: list[Any]) -> None:
        focus_may_have_moved = False
        for event in events:
            if self._is_focus_event_of_current(event):
                focus_may_have_moved = True
                if event.mode in (X.NotifyGrab, X.NotifyUngrab):
                    self.is_away = event.type == X.FocusOut
            elif event.type == X.PropertyNotify and event.atom == self._active_window_atom:
                focus_may_have_moved = True
        if focus_may_have_moved:
            self._find_focus()

    def _is_focus_event_of_current(self, event: Any) -> bool:
        if event.type not in (X.FocusIn, X.FocusOut) or not self.current:
            return False
        return bool(event.window == self.current.focus)

    def _find_focus(self) -> None:
        """Asks for the focus until it stays put, since it may move on before we get its window's events."""
        last_focus = self.current.focus if self.current else None
        while (focus := self._display.get_input_focus().focus) != last_focus:
            self._move_to(focus)
            last_focus = focus

    def _move_to(self, focus: Any) -> None:
        if self.current:
            self.current.focus.change_attributes(event_mask=X.NoEventMask)
        window = describe_window(focus)
        self.is_away = False
        if window and self.current and window.top_level == self.current.top_level:
            self.current.focus = focus  # GTK hands the focus on to a window inside its own.
        else:
            self.current = window
        if window:
            focus.change_attributes(event_mask=X.FocusChangeMask)

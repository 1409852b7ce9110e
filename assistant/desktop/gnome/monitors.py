"""GNOME's monitors, from Mutter's account of them."""

from typing import Any, NamedTuple

from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.debug import log
from assistant.desktop.linux.dbus import UNREACHABLE_ERRORS, variant_value
from assistant.protocol.snapshot import Rect

_SERVICE = "org.gnome.Mutter.DisplayConfig"
_DISPLAY_CONFIG = DBusAddress("/org/gnome/Mutter/DisplayConfig", _SERVICE, _SERVICE)
_CALL_TIMEOUT_S = 0.5
# In this layout mode a scaled monitor takes up fewer pixels than it has. In the other, Xwayland is never scaled.
_LOGICAL_LAYOUT = 1


class Monitor(NamedTuple):
    """A monitor's place on the desktop in logical pixels, and how many of its own go to one of those."""

    box: Rect
    scale: float


def logical_monitors() -> list[Monitor]:
    """Returns the monitors, or none if GNOME does not measure in logical pixels."""
    try:
        with open_dbus_connection("SESSION") as session_bus:
            request = new_method_call(_DISPLAY_CONFIG, "GetCurrentState")
            state = unwrap_msg(session_bus.send_and_get_reply(request, timeout=_CALL_TIMEOUT_S))
    except UNREACHABLE_ERRORS as error:
        log.debug("Mutter did not describe the monitors: %s", error)
        return []
    return monitors_in(state)


def monitors_in(state: Any) -> list[Monitor]:
    """Returns them from the results of GetCurrentState."""
    _serial, connected, placed, properties = state
    if "layout-mode" in properties and variant_value(properties["layout-mode"]) != _LOGICAL_LAYOUT:
        return []
    sizes = {
        name: (width, height)
        for name, modes, _properties in connected
        for _id, width, height, *_, details in modes
        if "is-current" in details
    }
    monitors = []
    for x, y, scale, transform, _is_primary, names, _properties in placed:
        size = sizes[names[0]]  # Any others mirror it.
        is_on_its_side = transform % 2 == 1
        width, height = reversed(size) if is_on_its_side else size
        monitors.append(Monitor(Rect(x, y, round(width / scale), round(height / scale)), scale))
    return monitors


def desktop_width(monitors: list[Monitor]) -> int:
    return max(monitor.box.x + monitor.box.width for monitor in monitors)


def scale_of(window: Rect, monitors: list[Monitor]) -> float:
    """Returns the scale of the monitor that the window's middle is on."""
    x = window.x + window.width // 2
    y = window.y + window.height // 2
    for box, scale in monitors:
        if box.x <= x < box.x + box.width and box.y <= y < box.y + box.height:
            return scale
    return 1.0

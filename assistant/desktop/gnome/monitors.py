"""The size of GNOME's desktop, from Mutter's account of the monitors."""

from typing import Any

from jeepney import DBusAddress, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.debug import log
from assistant.desktop.linux.dbus import UNREACHABLE_ERRORS, variant_value

_SERVICE = "org.gnome.Mutter.DisplayConfig"
_DISPLAY_CONFIG = DBusAddress("/org/gnome/Mutter/DisplayConfig", _SERVICE, _SERVICE)
_CALL_TIMEOUT_S = 0.5
# In this layout mode a scaled monitor takes up fewer pixels than it has. In the other, Xwayland is never scaled.
_LOGICAL_LAYOUT = 1


def logical_width() -> int | None:
    """Returns the width of all the monitors together, in logical pixels. None if GNOME does not measure in those."""
    try:
        with open_dbus_connection("SESSION") as session_bus:
            request = new_method_call(_DISPLAY_CONFIG, "GetCurrentState")
            state = unwrap_msg(session_bus.send_and_get_reply(request, timeout=_CALL_TIMEOUT_S))
    except UNREACHABLE_ERRORS as error:
        log.debug("Mutter did not describe the monitors: %s", error)
        return None
    return width_in(state)


def width_in(state: Any) -> int | None:
    """Returns that width from the results of GetCurrentState."""
    _serial, monitors, placed_monitors, properties = state
    if "layout-mode" in properties and variant_value(properties["layout-mode"]) != _LOGICAL_LAYOUT:
        return None
    sizes = {
        name: (width, height)
        for name, modes, _properties in monitors
        for _id, width, height, *_, details in modes
        if "is-current" in details
    }
    right_edges = []
    for x, _y, scale, transform, _is_primary, names, _properties in placed_monitors:
        width, height = sizes[names[0]]  # Any others mirror it.
        is_on_its_side = transform % 2 == 1
        right_edges.append(x + round((height if is_on_its_side else width) / scale))
    return max(right_edges, default=None)

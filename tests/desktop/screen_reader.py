"""A client of the accessibility bus that shares no code with the assistant's.

It registers for no events, so an application sends only those that the assistant has asked for.
"""

from contextlib import contextmanager, suppress

from jeepney import DBusAddress, DBusErrorResponse, Properties, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

CALL_TIMEOUT_S = 20
_ACCESSIBLE = "org.a11y.atspi.Accessible"
_LAUNCHER = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
_STATUS = Properties(_LAUNCHER.with_interface("org.a11y.Status"))
_DESKTOP = DBusAddress("/org/a11y/atspi/accessible/root", "org.a11y.atspi.Registry", _ACCESSIBLE)


class ScreenReader:
    """Reads the desktop's accessibility flag, and the names that an application gives to its windows and widgets."""

    def __init__(self, session_bus_address):
        self._session_bus_address = session_bus_address

    def flag_is_on(self):
        _signature, is_on = self._ask_launcher(_STATUS.get("IsEnabled"))
        return is_on

    def set_flag(self, is_on):
        self._ask_launcher(_STATUS.set("IsEnabled", "b", is_on))

    def window_names(self, application):
        with self._accessibility_bus() as bus:
            return [_name(bus, window) for window in _windows(bus, application)]

    def all_names(self, application):
        """Those of the windows and of everything in them."""
        with self._accessibility_bus() as bus:
            found = _windows(bus, application)
            for parent in found:
                found += _children(bus, parent)
            return [_name(bus, each) for each in found]

    def _ask_launcher(self, message):
        with open_dbus_connection(self._session_bus_address) as bus:
            return _ask(bus, message)

    @contextmanager
    def _accessibility_bus(self):
        """A new connection each time, since a test may restart that bus."""
        with open_dbus_connection(self._ask_launcher(new_method_call(_LAUNCHER, "GetAddress"))) as bus:
            yield bus


def _ask(bus, message):
    """The answer's one value, or None if it has none."""
    values = unwrap_msg(bus.send_and_get_reply(message, timeout=CALL_TIMEOUT_S))
    return next(iter(values), None)


def _windows(bus, application):
    roots = [root for root in _children(bus, _DESKTOP) if _name(bus, root) == application]
    return [window for root in roots for window in _children(bus, root)]


def _children(bus, parent):
    with suppress(DBusErrorResponse):  # The object has gone meanwhile.
        children = _ask(bus, new_method_call(parent, "GetChildren"))
        return [DBusAddress(path, bus_name, _ACCESSIBLE) for bus_name, path in children]
    return []


def _name(bus, accessible):
    with suppress(DBusErrorResponse):  # The object has gone meanwhile.
        _signature, name = _ask(bus, Properties(accessible).get("Name"))
        return name
    return ""

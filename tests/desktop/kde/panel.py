"""Our icon's menu in Plasma's tray, read and clicked over D-Bus as the panel itself does it."""

from jeepney import DBusAddress, Properties, new_method_call
from jeepney.wrappers import unwrap_msg

from tests.desktop.session import COMMAND_TIMEOUT_S
from tests.desktop.waiting import wait_for, wait_until_idle

_WATCHER = DBusAddress("/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher", "org.kde.StatusNotifierWatcher")
_ROOT = 0
_ALL_LEVELS = -1


class TrayMenu:
    """The menu of the one icon that is registered with the tray."""

    def __init__(self, session):
        self._bus = session.session_bus
        (item,) = wait_for(self._registered_items, "the tray's icon")
        bus_name, _, _ = item.partition("/")
        self._menu = DBusAddress("/MenuBar", bus_name, "com.canonical.dbusmenu")

    def entries(self):
        return list(self._ids_by_label())

    def choose(self, start):
        """Clicks the entry that begins so."""
        (entry,) = (number for label, number in self._ids_by_label().items() if label.startswith(start))
        self._bus.send(new_method_call(self._menu, "Event", "isvu", (entry, "clicked", ("i", 0), 0)))
        wait_until_idle()

    def _registered_items(self):
        ((_signature, items),) = self._call(Properties(_WATCHER).get("RegisteredStatusNotifierItems"))
        return items

    def _ids_by_label(self):
        """Opens the menu, and returns its visible entries, without the mark of their shortcut letters."""
        self._call(new_method_call(self._menu, "AboutToShow", "i", (_ROOT,)))
        request = new_method_call(self._menu, "GetLayout", "iias", (_ROOT, _ALL_LEVELS, []))
        _revision, (_id, _properties, children) = self._call(request)
        found = {}
        for _signature, (number, variants, _children) in children:
            properties = {name: value for name, (_signature, value) in variants.items()}
            if properties.get("visible", True) and "label" in properties:
                found[properties["label"].replace("_", "")] = number
        return found

    def _call(self, request):
        return unwrap_msg(self._bus.send_and_get_reply(request, timeout=COMMAND_TIMEOUT_S))

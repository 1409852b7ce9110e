"""Whether another input method, such as one for Chinese or Japanese, has the keys on X11."""

from jeepney import DBusAddress, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from assistant.debug import log
from assistant.desktop.linux.ibus.daemon import IBUS, IBusDaemon, call_or_none, is_plain_layout

_FCITX = DBusAddress("/controller", "org.fcitx.Fcitx5", "org.fcitx.Fcitx.Controller1")
_FCITX_STATE_ACTIVE = 2


class InputMethods:
    """A watch on the two input method frameworks, IBus and Fcitx 5.

    Neither tells others when a word is being composed, so an input method that is on counts as composing.
    """

    def __init__(self) -> None:
        self._session_bus = open_dbus_connection("SESSION")
        self._ibus: IBusDaemon | None = None
        self._has_fcitx = False

    def sockets(self) -> list[IBusDaemon]:
        """Returns what `select` must watch for `has_engine_changed`."""
        return [self._ibus] if self._ibus else []

    def find_frameworks(self) -> None:
        """Checks which of the two are running, and connects to IBus if it has started."""
        self._has_fcitx = self._is_running(_FCITX)
        if not self._ibus and self._is_running(IBUS):
            try:
                self._ibus = IBusDaemon()
            except ConnectionError as error:
                log.debug("IBus is running, but cannot be reached: %s", error)

    def has_engine_changed(self) -> bool:
        """Whether IBus has switched to another engine, or has ended, since the last call."""
        if not self._ibus:
            return False
        try:
            return self._ibus.has_engine_changed()
        except OSError as error:
            log.debug("IBus has ended: %s", error)
            self._ibus.close()
            self._ibus = None
            return True

    def is_on(self) -> bool:
        if self._has_fcitx and self._fcitx_is_active():
            return True
        return self._ibus is not None and not is_plain_layout(self._ibus.engine())

    def _is_running(self, service: DBusAddress) -> bool:
        return bool(call_or_none(self._session_bus, message_bus.NameHasOwner(service.bus_name)))

    def _fcitx_is_active(self) -> bool:
        return bool(call_or_none(self._session_bus, new_method_call(_FCITX, "State")) == _FCITX_STATE_ACTIVE)

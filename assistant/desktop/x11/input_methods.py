"""Whether another input method, such as one for Chinese or Japanese, has the keys."""

import contextlib

from jeepney import DBusAddress, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from assistant.desktop.linux.ibus.daemon import IBUS, Daemon, ask, is_plain_layout

_FCITX = DBusAddress("/controller", "org.fcitx.Fcitx5", "org.fcitx.Fcitx.Controller1")
_FCITX_ACTIVE = 2


class InputMethods:
    """Neither framework tells others when a word is being composed, so an input method that is on counts as that."""

    def __init__(self) -> None:
        self._session = open_dbus_connection("SESSION")
        self._ibus: Daemon | None = None
        self._has_fcitx = False

    def sockets(self) -> list[Daemon]:
        return [self._ibus] if self._ibus else []

    def look_for_them(self) -> None:
        self._has_fcitx = ask(self._session, message_bus.NameHasOwner(_FCITX.bus_name)) is True
        if not self._ibus and ask(self._session, message_bus.NameHasOwner(IBUS.bus_name)):
            with contextlib.suppress(ConnectionError):
                self._ibus = Daemon()

    def has_news(self) -> bool:
        if not (daemon := self._ibus):
            return False
        try:
            return daemon.has_news()
        except OSError:
            daemon.close()
            self._ibus = None
            return True

    def is_on(self) -> bool:
        if self._has_fcitx and ask(self._session, new_method_call(_FCITX, "State")) == _FCITX_ACTIVE:
            return True
        return self._ibus is not None and not is_plain_layout(self._ibus.engine())

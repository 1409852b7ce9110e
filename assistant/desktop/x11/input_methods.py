"""Whether another input method, such as one for Chinese or Japanese, has the keys."""

import contextlib
import subprocess
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, MessageFlag, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.desktop.atspi.bus import PATIENCE

_IBUS = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
_FCITX = DBusAddress("/controller", "org.fcitx.Fcitx5", "org.fcitx.Fcitx.Controller1")
_FCITX_ACTIVE = 2
_FAULTS = (OSError, ValueError, KeyError, RuntimeError, subprocess.SubprocessError)


class InputMethods:
    """Neither framework tells others when a word is being composed, so an input method that is on counts as that."""

    def __init__(self) -> None:
        self._session = open_dbus_connection("SESSION")
        self._ibus: Any = None
        self._has_fcitx = False

    def sockets(self) -> list[Any]:
        return [self._ibus.sock] if self._ibus else []

    def look_for_them(self) -> None:
        self._has_fcitx = _ask(self._session, message_bus.NameHasOwner(_FCITX.bus_name)) is True
        if not self._ibus and _ask(self._session, message_bus.NameHasOwner(_IBUS.bus_name)):
            with contextlib.suppress(*_FAULTS):
                address = subprocess.run(["ibus", "address"], capture_output=True, text=True, timeout=1).stdout
                self._ibus = open_dbus_connection(address.strip())
                _ask(self._ibus, message_bus.AddMatch(MatchRule(type="signal", member="GlobalEngineChanged")))

    def has_news(self) -> bool:
        news = False
        try:
            while self._ibus:
                self._ibus.receive(timeout=0)
                news = True
        except TimeoutError:
            pass
        except OSError:
            self._ibus.close()
            self._ibus = None
        return news

    def is_on(self) -> bool:
        if self._has_fcitx and _ask(self._session, new_method_call(_FCITX, "State")) == _FCITX_ACTIVE:
            return True
        engine = self._ibus and _ask(self._ibus, new_method_call(_IBUS, "GetGlobalEngine"))
        return bool(engine) and not engine[1][2].startswith("xkb:")  # The third field is its name.


def _ask(connection: Any, message: Any) -> Any:
    message.header.flags |= MessageFlag.no_auto_start
    try:
        return next(iter(unwrap_msg(connection.send_and_get_reply(message, timeout=PATIENCE))), None)
    except (OSError, DBusErrorResponse):
        return None

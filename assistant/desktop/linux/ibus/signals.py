"""What our engine says to the IBus daemon."""

import contextlib
from typing import Any

from jeepney import DBusAddress, new_method_return, new_signal

from assistant.desktop.linux.ibus.keys import RELEASE, Event, Switch

ENGINE = DBusAddress("/org/freedesktop/IBus/Engine/1", interface="org.freedesktop.IBus.Engine")
_NO_KEY = Event(0xFFFFFF, 240, RELEASE)
_UNDERLINE, _SINGLE_LINE = 1, 1
# A preedit that loses the focus is dropped, not committed.
_CLEAR_ON_RESET = 0
_EXTENSION_EVENT_VERSION = 1


class Signals:
    """The engine's signals and answers. Any thread may send them."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection

    def send(self, message: Any) -> None:
        with contextlib.suppress(OSError):  # The engine's thread notices that the daemon has ended.
            self._connection.send(message)

    def answer(self, event: Event, passes: bool) -> None:
        """Lets a key go on to the application, or ends it."""
        self.send(new_method_return(event.call, "b", (not passes,)))

    def commit(self, text: str) -> None:
        self.send(new_signal(ENGINE, "CommitText", "v", (_text(text, []),)))
        self.forward(_NO_KEY)  # Or GNOME may send two texts as one change, of which the application keeps the last.

    def show_preedit(self, text: str) -> None:
        underline: object = "(sa{sv}uuuu)", ("IBusAttribute", {}, _UNDERLINE, _SINGLE_LINE, 0, len(text))
        body = _text(text, [underline]), len(text), bool(text), _CLEAR_ON_RESET
        self.send(new_signal(ENGINE, "UpdatePreeditText", "vubu", body))

    def forward(self, event: Event) -> None:
        """Never for a key of the user's: Mutter 50.0 to 50.3 discards it, and other versions drop its modifiers."""
        self.send(new_signal(ENGINE, "ForwardKeyEvent", "uuu", (event.keysym, event.code, event.state)))

    def switch_extension(self, switch: Switch) -> None:
        event: object = (
            "IBusExtensionEvent",
            {},
            _EXTENSION_EVENT_VERSION,
            switch.extension,
            switch.is_enabled,
            False,
            "",
        )
        self.send(new_signal(ENGINE, "PanelExtension", "v", (("(sa{sv}usbbs)", event),)))


def _text(text: str, attributes: list[Any]) -> tuple[str, tuple[object, ...]]:
    return "(sa{sv}sv)", ("IBusText", {}, text, ("(sa{sv}av)", ("IBusAttrList", {}, attributes)))

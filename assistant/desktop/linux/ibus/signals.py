"""What our engine says to the IBus daemon."""

from typing import Any

from jeepney import DBusAddress, new_method_return, new_signal

from assistant.debug import log
from assistant.desktop.linux.ibus.keys import RELEASE, ExtensionSwitch, IBusKeyEvent
from assistant.desktop.linux.ibus.objects import extension_event, ibus_text

ENGINE = DBusAddress("/org/freedesktop/IBus/Engine/1", interface="org.freedesktop.IBus.Engine")
# The release of VoidSymbol on KEY_UNKNOWN, which does nothing in any application.
_VOID_KEY = IBusKeyEvent(keysym=0xFFFFFF, code=240, state=RELEASE)
# A preedit that loses the focus is dropped, not committed.
_CLEAR_ON_RESET = 0


class IBusSignals:
    """The engine's signals and answers. Any thread may send them."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection

    def send(self, message: Any) -> None:
        try:
            self._connection.send(message)
        except OSError as error:  # The daemon has ended, which the engine's thread notices and reports.
            log.debug("A message to IBus was lost: %s", error)

    def answer(self, event: IBusKeyEvent, passes: bool) -> None:
        """Lets a key go on to the application, or ends it."""
        is_handled = not passes
        self.send(new_method_return(event.call, "b", (is_handled,)))

    def commit(self, text: str) -> None:
        """Has the application insert the text, in the place of any selection."""
        self._emit("CommitText", "v", ibus_text(text))
        # With no key between two texts, GNOME may send them as one change, of which the application keeps the last.
        self.forward(_VOID_KEY)

    def show_preedit(self, text: str) -> None:
        """Shows the text of an open sequence at the caret, or hides it if it is ""."""
        caret = len(text)
        is_visible = bool(text)
        self._emit("UpdatePreeditText", "vubu", ibus_text(text, underlined=True), caret, is_visible, _CLEAR_ON_RESET)

    def forward(self, event: IBusKeyEvent) -> None:
        """Sends the application a key of our own.

        This is never for a key of the user's: Mutter 50.0 to 50.3 discards it, and other versions drop its modifiers.
        """
        self._emit("ForwardKeyEvent", "uuu", event.keysym, event.code, event.state)

    def switch_extension(self, switch: ExtensionSwitch) -> None:
        self._emit("PanelExtension", "v", extension_event(switch.extension, switch.is_enabled))

    def _emit(self, name: str, signature: str, *arguments: object) -> None:
        self.send(new_signal(ENGINE, name, signature, arguments))

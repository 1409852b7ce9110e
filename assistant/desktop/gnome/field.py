"""The fields on GNOME: those that share their text, and a terminal that the user has turned on."""

from collections.abc import Iterator

from assistant.desktop.core.keystroke_field import HoldingRetyper, KeystrokeField
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.text_field import TextField
from assistant.desktop.gnome.caret import GnomeCaret, IBusCaret
from assistant.desktop.gnome.focused_window import WaylandWindow
from assistant.desktop.linux.atspi.commit_writer import CommittingDisplay
from assistant.desktop.linux.atspi.field import atspi_field
from assistant.desktop.linux.atspi.kinds import FieldKind
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.desktop.linux.terminal import reason_not_to_listen
from assistant.desktop.x11.xwayland import Xwayland

# What a terminal sends for Backspace.
_ERASE = "\x7f"


class GnomeFields:
    """The `FieldFactory` for GNOME."""

    def __init__(self, ibus_engine: IBusEngine) -> None:
        self._xwayland = Xwayland()
        self._ibus_engine = ibus_engine
        self._keyboard = ibus_engine.key_queue

    def text_field(self, text: AtspiText, kind: FieldKind, window: WaylandWindow) -> TextField[AtspiText]:
        caret = GnomeCaret(IBusCaret(self._ibus_engine, self._xwayland, window.process), text, kind.frame)
        display = CommittingDisplay(
            caret.rectangle, caret.room_lines, self._ibus_engine.write, self._keyboard.still_working
        )
        return atspi_field(text, kind, window.name, display, self._keyboard, needs_typed_keys=True)

    def keystroke_field(self, window: WaylandWindow, is_terminal: bool) -> KeystrokeField:
        def facts() -> Iterator[Facts]:
            # No other window without text is known here: Wayland does not name it.
            yield Facts(is_text_field=is_terminal)
            yield Facts(known_reason=reason_not_to_listen(window.process))

        retyper = HoldingRetyper(self._keyboard, self._type_in_terminal)
        caret = IBusCaret(self._ibus_engine, self._xwayland, window.process)
        return KeystrokeField(window.name, self._keyboard, caret.rectangle, retyper, facts=facts)

    def _type_in_terminal(self, text: str, backspaces: int) -> None:
        """Commits all in one piece. A Backspace key would get the shortcut's modifier, and text could overtake it."""
        self._keyboard.still_working()
        self._ibus_engine.write(_ERASE * backspaces + text)

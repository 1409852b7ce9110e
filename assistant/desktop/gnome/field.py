"""The fields on GNOME: those that share their text, and a terminal that the user has turned on."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from assistant.desktop.core.keystroke_field import HoldingRetyper, KeystrokeField
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.text_field import TextField
from assistant.desktop.core.writers import TextWriter
from assistant.desktop.gnome.focused_window import WaylandWindow
from assistant.desktop.gnome.monitors import logical_width
from assistant.desktop.gnome.surfaces import Surface
from assistant.desktop.linux.atspi.caret import CaretLocator
from assistant.desktop.linux.atspi.commit_writer import commit_writer
from assistant.desktop.linux.atspi.field import atspi_field
from assistant.desktop.linux.atspi.kinds import FieldKind
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.desktop.linux.terminal import reason_not_to_listen
from assistant.desktop.x11.xwayland import Xwayland, scaled
from assistant.protocol.snapshot import NOWHERE, Rect

# What a terminal sends for Backspace.
_ERASE = "\x7f"


class GnomeFields:
    """The `FieldFactory` for GNOME."""

    def __init__(self, ibus_engine: IBusEngine) -> None:
        self._xwayland = Xwayland()
        self._ibus_engine = ibus_engine
        self._keyboard = ibus_engine.key_queue

    def text_field(self, text: AtspiText, kind: FieldKind, window: WaylandWindow) -> TextField[AtspiText]:
        caret = None
        if kind.frame:
            # A Wayland application knows places only inside its own window.
            quirks = replace(text.quirks, window_coordinates=True, scales_pixels=True)
            surface = Surface(text.bus, kind.frame)
            caret = CaretLocator(AtspiText(text.bus, text.target, quirks), surface.rectangle, kind.frame)
        display = _GnomeDisplay(self._ibus_engine, caret, self._scale_for(window))
        return atspi_field(text, kind, window.name, display, self._keyboard, needs_typed_keys=True)

    def keystroke_field(self, window: WaylandWindow, is_terminal: bool) -> KeystrokeField:
        def facts() -> Iterator[Facts]:
            # No other window without text is known here: Wayland does not name it.
            yield Facts(is_text_field=is_terminal)
            yield Facts(known_reason=reason_not_to_listen(window.process))

        retyper = HoldingRetyper(self._keyboard, self._type_in_terminal)
        scale = self._scale_for(window)

        def caret() -> Rect:
            return scaled(self._ibus_engine.caret, scale)

        return KeystrokeField(window.name, self._keyboard, caret, retyper, facts=facts)

    def _scale_for(self, window: WaylandWindow) -> float:
        """Returns the factor from the window's caret to the overlay's screen, which is Xwayland's."""
        width = None if self._xwayland.has_focus_in(window.process) else logical_width()
        return self._xwayland.scale(width) if width else 1.0

    def _type_in_terminal(self, text: str, backspaces: int) -> None:
        """Commits all in one piece. A Backspace key would get the shortcut's modifier, and text could overtake it."""
        self._keyboard.still_working()
        self._ibus_engine.write(_ERASE * backspaces + text)


class _GnomeDisplay:
    """The `FieldDisplay` for GNOME, where IBus tells the caret's place and our engine commits text.

    `caret` is for an application that speaks to IBus itself, which then tells us nothing of the caret.
    """

    def __init__(self, ibus_engine: IBusEngine, caret: CaretLocator | None, scale: float) -> None:
        self._ibus_engine = ibus_engine
        self._caret = caret
        self._scale = scale

    def caret_rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        if self._ibus_engine.caret == NOWHERE and self._caret and before:
            with contextlib.suppress(NoAnswer):  # The snapshot's line in the log shows that it was not found.
                return scaled(self._caret.rectangle(text, offset, before), self._scale)
        return scaled(self._ibus_engine.caret, self._scale)

    def typing_writer(self, text: AtspiText) -> TextWriter:
        return commit_writer(text, self._ibus_engine.write, self._ibus_engine.key_queue.still_working)

"""The fields on GNOME: those that share their text, and a terminal that the user has turned on."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

from assistant.desktop.core.keystroke_field import HoldingRetyper, KeystrokeField
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.text import NoAnswer, reads
from assistant.desktop.core.text_field import TextField
from assistant.desktop.core.writers import SelectingWriter, TextWriter
from assistant.desktop.gnome.focused_window import WaylandWindow
from assistant.desktop.gnome.surfaces import Surface
from assistant.desktop.linux.atspi.caret import CaretLocator
from assistant.desktop.linux.atspi.field import atspi_field
from assistant.desktop.linux.atspi.kinds import FieldKind
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.desktop.linux.terminal import reason_not_to_listen
from assistant.protocol.snapshot import NOWHERE, Rect

# What a terminal sends for Backspace.
_ERASE = "\x7f"


class GnomeFields:
    """The `FieldFactory` for GNOME."""

    def __init__(self, ibus_engine: IBusEngine) -> None:
        self._ibus_engine = ibus_engine
        self._keyboard = ibus_engine.key_queue

    def text_field(self, text: AtspiText, kind: FieldKind, window: WaylandWindow) -> TextField[AtspiText]:
        caret = None
        if kind.frame:
            # A Wayland application knows places only inside its own window.
            quirks = replace(text.quirks, window_coordinates=True, scales_pixels=True)
            surface = Surface(text.bus, kind.frame)
            caret = CaretLocator(AtspiText(text.bus, text.target, quirks), surface.rectangle, kind.frame)
        display = _GnomeDisplay(self._ibus_engine, caret)
        return atspi_field(text, kind, window.name, display, self._keyboard, needs_typed_keys=True)

    def keystroke_field(self, window: WaylandWindow, is_terminal: bool) -> KeystrokeField:
        def facts() -> Iterator[Facts]:
            # No other window without text is known here: Wayland does not name it.
            yield Facts(is_text_field=is_terminal)
            yield Facts(known_reason=reason_not_to_listen(window.process))

        retyper = HoldingRetyper(self._keyboard, self._type_in_terminal)
        return KeystrokeField(window.name, self._keyboard, lambda: self._ibus_engine.caret, retyper, facts=facts)

    def _type_in_terminal(self, text: str, backspaces: int) -> None:
        """Commits all in one piece. A Backspace key would get the shortcut's modifier, and text could overtake it."""
        self._keyboard.still_working()
        self._ibus_engine.write(_ERASE * backspaces + text)


class _GnomeDisplay:
    """The `FieldDisplay` for GNOME, where IBus tells the caret's place and our engine commits text.

    `caret` is for an application that speaks to IBus itself, which then tells us nothing of the caret.
    """

    def __init__(self, ibus_engine: IBusEngine, caret: CaretLocator | None) -> None:
        self._ibus_engine = ibus_engine
        self._caret = caret

    def caret_rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        if self._ibus_engine.caret == NOWHERE and self._caret and before:
            with contextlib.suppress(NoAnswer):  # The snapshot's line in the log shows that it was not found.
                return self._caret.rectangle(text, offset, before)
        return self._ibus_engine.caret

    def typing_writer(self, text: AtspiText) -> TextWriter:
        """Returns a writer that selects the old text and commits the new.

        In a contenteditable, Chromium puts the selected word in the primary selection. No way round is safe.
        It has no EditableText and no action that deletes, and a preedit cannot cover text that is already there.
        It applies IBus's DeleteSurroundingText at the caret that it last reported, which may be stale. That signal is
        also reported to crash Mutter 46 and 51 when their copy of the text is missing or too short, and we cannot keep
        the focus still between a check and the signal. A forwarded Backspace gets any Ctrl that has come down, and
        erases words.
        """
        writer = SelectingWriter(text, self._ibus_engine.write, self._ibus_engine.key_queue.still_working)
        if text.quirks.retypes_formatted and not text.quirks.edited_by_keys:
            return _FormatKeepingWriter(text, writer)
        return writer


class _FormatKeepingWriter:
    """A writer that leaves a word's first letter until the new word is in.

    Qt gives an input method's text the formatting of the letter before it. So to make a bold "hte" into "the", it
    writes "the" over "te", which gives "hthe", and then deletes the "h".
    """

    def __init__(self, text: AtspiText, writer: TextWriter) -> None:
        self._text = text
        self._writer = writer

    def swap(self, start: int, old: str, new: str) -> bool:
        first_letter = old[0]
        second_start = start + self._text.units(first_letter)
        if first_letter == new[0] and len(new) > 1:
            return self._writer.swap(second_start, old[1:], new[1:])
        was_tried = self._writer.swap(second_start, old[1:], new)
        if was_tried and reads(self._text, start, first_letter + new):
            self._text.call("EditableText.DeleteText", "ii", start, second_start)
        return was_tried

    def place_caret(self, offset: int) -> None:
        self._writer.place_caret(offset)

    def give_up(self, caret: int) -> None:
        self._writer.give_up(caret)

"""The two kinds of field on Wayland: one that shares its text, and a terminal that the user has turned on."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

from assistant.desktop.core.editing import SelectingWriter, TextWriter
from assistant.desktop.core.keystroke_field import TypedField
from assistant.desktop.core.text import NoAnswer, reads
from assistant.desktop.gnome.surfaces import Surface
from assistant.desktop.gnome.windows import Window
from assistant.desktop.linux.atspi.caret import Caret
from assistant.desktop.linux.atspi.field import SharedField
from assistant.desktop.linux.atspi.text import SharedText
from assistant.desktop.linux.ibus.input_method import InputMethod
from assistant.desktop.linux.terminal import reason_not_to_listen
from assistant.protocol.desktop import NOWHERE, Off, Rect

# What a terminal sends for Backspace.
_ERASE = "\x7f"


class WaylandField(SharedField):
    def __init__(self, method: InputMethod, text: SharedText, window: Window) -> None:
        super().__init__(text, window.name, method.key_queue)
        self._method, frame = method, self.kind.frame
        relative = SharedText(text.bus, text.target, replace(text.quirks, window_coordinates=True, scales_pixels=True))
        self._caret = Caret(relative, Surface(text.bus, frame).rectangle, frame) if frame else None

    def looks_ordinary(self) -> bool:
        """Whether accessibility gives no reason to stay off. No text is read."""
        try:
            return self._reason_to_stay_off() is None
        except NoAnswer:
            return False

    def _rectangle(self, offset: int, before: str) -> Rect:
        if self._method.caret == NOWHERE and self._caret and before:
            with contextlib.suppress(NoAnswer):
                return self._caret.rectangle(self._text, offset, before)
        return self._method.caret

    def _typing_pen(self) -> TextWriter:
        """In a contenteditable, Chromium puts the selected word in the primary selection. No way round is safe.

        It has no EditableText and no action that deletes, and a preedit cannot cover text that is already there.
        It applies IBus's DeleteSurroundingText at the caret that it last reported, which may be stale. That signal is
        also reported to crash Mutter 46 and 51 when their copy of the text is missing or too short, and we cannot keep
        the focus still between a check and the signal. A forwarded Backspace gets any Ctrl that has come down, and
        erases words.
        """
        quirks = self._text.quirks
        writer = _FollowingWriter if quirks.retypes_formatted and not quirks.edited_by_keys else SelectingWriter
        return writer(self._text, self._method.write, self._keyboard.still_working)


class _FollowingWriter(SelectingWriter):
    """Qt gives an input method's text the looks of the letter before it, so one of the old word must be there."""

    def __init__(self, text: SharedText, write: Callable[[str], None], progress: Callable[[], None]) -> None:
        super().__init__(text, write, progress)
        self._shared = text

    def swap(self, start: int, old: str, new: str) -> bool:
        second = start + self._text.units(old[0])
        if old[0] == new[0] and new[1:]:
            return super().swap(second, old[1:], new[1:])
        if (tried := super().swap(second, old[1:], new)) and reads(self._text, start, old[0] + new):
            self._shared.call("EditableText.DeleteText", "ii", start, second)
        return tried


class WaylandTerminal(TypedField):
    def __init__(self, method: InputMethod, window: Window, is_terminal: bool) -> None:
        """No other window without text is known here: Wayland does not name it."""
        super().__init__(window.name, method.key_queue, lambda: method.caret, self._type)
        self._method, self._process, self._is_terminal = method, window.process, is_terminal

    def _reason_to_stay_off(self) -> Off | None:
        return reason_not_to_listen(self._process) if self._is_terminal else Off.NO_FIELD

    def _type(self, text: str, erasing: int) -> None:
        """In one piece. A Backspace key would come with the shortcut's modifier, and the text could overtake it."""
        self._keyboard.still_working()
        self._method.write(_ERASE * erasing + text)

"""A field that shares its text, on X11."""

from assistant.desktop.core.editing import TextWriter
from assistant.desktop.linux.atspi.caret import Caret
from assistant.desktop.linux.atspi.field import SharedField
from assistant.desktop.linux.atspi.text import SharedText
from assistant.desktop.x11.key_listener import KeyListener
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.windows import Window
from assistant.desktop.x11.writer import KeystrokeWriter
from assistant.protocol.desktop import Rect


class X11Field(SharedField):
    def __init__(self, key_listener: KeyListener, strokes: Strokes, text: SharedText, window: Window) -> None:
        super().__init__(text, window.name, key_listener)
        # Other toolkits deal with their keys before they answer us.
        self.needs_typed_keys = text.quirks.edited_by_keys
        self._window, self._strokes, self._caret = window, strokes, Caret(text, window.rectangle, self.kind.frame)

    def _rectangle(self, offset: int, before: str) -> Rect:
        return self._caret.rectangle(self._text, offset, before)

    def _typing_pen(self) -> TextWriter:
        return KeystrokeWriter(self._text, self._strokes, self._window, self._keyboard.still_working)

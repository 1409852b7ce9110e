"""A field that shares its text, on X11."""

from assistant.desktop.atspi.caret import Caret
from assistant.desktop.atspi.field import SharedField
from assistant.desktop.atspi.text import SharedText
from assistant.desktop.editing import Pen
from assistant.desktop.x11.ears import Ears
from assistant.desktop.x11.pen import KeyPen
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.windows import Window
from assistant.engine.desktop import Rect


class X11Field(SharedField):
    def __init__(self, ears: Ears, strokes: Strokes, text: SharedText, window: Window) -> None:
        super().__init__(text, window.name, ears)
        # Other toolkits deal with their keys before they answer us.
        self.needs_ears = text.quirks.edited_by_keys
        self._window, self._strokes, self._caret = window, strokes, Caret(text, window.rectangle, self.kind.frame)

    def _rectangle(self, offset: int, before: str) -> Rect:
        return self._caret.rectangle(self._text, offset, before)

    def _typing_pen(self) -> Pen:
        return KeyPen(self._text, self._strokes, self._window, self._keyboard.still_working)

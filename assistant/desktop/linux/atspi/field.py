"""A field on the accessibility bus. Each back end adds the caret's place, and its way of typing."""

from abc import abstractmethod

from assistant.desktop.core.editing import TextWriter
from assistant.desktop.core.field import TextField
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.linux.atspi.kinds import EDITABLE, FOCUSED, PASSWORD_ROLE, READ_ONLY, kind_of, states_of
from assistant.desktop.linux.atspi.text import SharedText
from assistant.desktop.linux.atspi.writer import EditableTextWriter
from assistant.protocol.desktop import Off


class SharedField(TextField[SharedText]):
    def __init__(self, text: SharedText, application: str, keyboard: Keyboard) -> None:
        super().__init__("".join(text.target), application, text, keyboard)
        self._whole, self.target = text, text.target
        self.kind = kind_of(text.bus, text.target, text.quirks)
        self.multi_line = self.kind.multi_line

    @abstractmethod
    def _typing_pen(self) -> TextWriter: ...

    @property
    def watched(self) -> SharedText:
        """The part that is read."""
        return self._text

    def _reason_to_stay_off(self) -> Off | None:
        if self._whole.call("Accessible.GetRole") == PASSWORD_ROLE:
            return Off.PASSWORD
        if self.kind.off:
            return self.kind.off
        states = states_of(self._whole.bus, self.target)
        return None if states & FOCUSED and states & EDITABLE and not states & READ_ONLY else Off.NO_FIELD

    def _text_at_caret(self) -> SharedText:
        return self._whole.at_caret() if self._whole.quirks.edited_by_keys else self._whole

    def _identity(self) -> str:
        return "".join(self._text.target)

    def _writer(self) -> TextWriter:
        keys = self._typing_pen()
        return (
            keys
            if self._text.quirks.edited_by_keys
            else EditableTextWriter(self._text, keys, self._keyboard.still_working)
        )

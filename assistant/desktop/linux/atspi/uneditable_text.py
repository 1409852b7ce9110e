"""The text of a native field that has no working EditableText interface, such as KWrite's on Qt 5."""

from assistant.desktop.linux.atspi.ancestry import has_interface
from assistant.desktop.linux.atspi.text import AtspiText

_FIRST_SELECTION = 0


def has_editable_text(text: AtspiText) -> bool:
    return has_interface(text.bus, text.target, "EditableText")


class UneditableText(AtspiText):
    """An `AtspiText` that only typing can change.

    KTextEditor keeps its caret and its selection apart, so that setting one leaves the other. Typed text goes over the
    selection wherever the caret is, so both are always set here.
    """

    def select(self, start: int, end: int) -> None:
        if self.selection():
            self.call("Text.RemoveSelection", "i", _FIRST_SELECTION)
        super().select(start, end)
        # Qt Quick's fields cannot select. Their caret must then stay where the user has it.
        if start != end and self.selection():
            super().select(end, end)

"""A field's text, read through AT-SPI's Text interface."""

from typing import Any

from assistant.debug import log
from assistant.desktop.core.text import EMBEDDED, NoAnswer, reads, utf16_units
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.settings.applications import Quirks

# The search for the paragraph with the caret goes down through no more levels of children than this.
_MOST_NESTED_TEXTS = 32
_FIRST_SELECTION = 0
_FIRST_ANCHOR = 0
# The attributes that make up a character's formatting, beside "underline".
_FORMAT_ATTRIBUTES = (
    "weight",
    "style",
    "size",
    "family-name",
    "font-family",
    "fg-color",
    "strikethrough",
    "text-position",
)


class AtspiText:
    """The `Text` of one object on the accessibility bus. `quirks` says where its toolkit departs from the standard."""

    def __init__(self, bus: AccessibilityBus, target: Accessible, quirks: Quirks) -> None:
        self.bus = bus
        self.target = target
        self.quirks = quirks

    def call(self, method: str, signature: str | None = None, *arguments: object) -> Any:
        """Calls "Interface.Method" on this object."""
        return self.bus.call(self.target, method, signature, *arguments)

    def units(self, text: str) -> int:
        return utf16_units(text) if self.quirks.counts_utf16 else len(text)

    def caret(self) -> int:
        """Returns the caret's offset, which is negative if the caret is not in this object."""
        return int(self.bus.get(self.target, "Text.CaretOffset"))

    def length(self) -> int:
        return int(self.bus.get(self.target, "Text.CharacterCount"))

    def between(self, start: int, end: int) -> str:
        if start >= end:
            return ""
        text = str(self.call("Text.GetText", "ii", start, end))
        # A web editor keeps a space that it would otherwise collapse as a no-break one, and changes it back later.
        return text.replace("\u00a0", " ") if self.quirks.edited_by_keys else text

    def selection(self) -> tuple[int, int] | None:
        if not self.call("Text.GetNSelections"):
            return None
        start, end = sorted(self.call("Text.GetSelection", "i", _FIRST_SELECTION))
        return (start, end) if start != end else None

    def select(self, start: int, end: int) -> None:
        if start == end:
            self.call("Text.SetCaretOffset", "i", start)
        elif self.selection():
            self.call("Text.SetSelection", "iii", _FIRST_SELECTION, start, end)
        else:
            self.call("Text.AddSelection", "ii", start, end)

    @property
    def may_track_changes(self) -> bool:
        return not self.quirks.edited_by_keys

    def has_deletion(self, start: int, end: int) -> bool:
        if not self.may_track_changes:
            return False
        offset = start
        while offset < end:
            try:
                attributes, run_end = self._attribute_run(offset)
            except NoAnswer:
                return False  # A plain field may have no attributes. One that has stalled fails the next call too.
            if attributes.get("text-tracked-change") == "deletion":
                return True
            offset = max(offset + 1, run_end)
        return False

    def begins_formatting(self, start: int, end: int) -> bool:
        """Whether text put in the place of this span might take other formatting from its neighbours.

        That is so for the first or last word of a bold phrase, and not for a word in its middle.
        """
        try:
            formatting = self._formatting_at(start)
            neighbours = [offset for offset in (start - 1, end) if 0 <= offset < self.length()]
            # At a text's start, only a browser gives new text the formatting of what follows.
            if start == 0 and any(formatting) and not self.quirks.edited_by_keys:
                return True
            return any(self._formatting_at(offset) != formatting for offset in neighbours)
        except NoAnswer:
            log.debug("The field gives no formatting, and is taken to be plain")
            return False

    def at_caret(self) -> "AtspiText":
        """Returns the innermost text that holds the caret. In a web editor that is one of its paragraphs.

        Such an editor's own text is only an EMBEDDED character for each child.
        """
        text = self
        for _ in range(_MOST_NESTED_TEXTS):
            child = text._child_with_caret()
            if not child:
                break
            text = child
        return text

    def _attribute_run(self, offset: int) -> tuple[dict[str, str], int]:
        """Returns the attributes of a character, and the end of the run of characters that share them."""
        include_defaults = False
        attributes, _run_start, run_end = self.call("Text.GetAttributeRun", "ib", offset, include_defaults)
        return attributes, run_end

    def _formatting_at(self, offset: int) -> list[str | None]:
        attributes, _run_end = self._attribute_run(offset)
        underline = attributes.get("underline")
        if underline in ("error", "none"):  # A spelling checker's squiggle is no formatting.
            underline = None
        return [*map(attributes.get, _FORMAT_ATTRIBUTES), underline]

    def _child_with_caret(self) -> "AtspiText | None":
        caret = self.caret()
        for offset in (caret, caret - 1):
            if offset >= 0 and reads(self, offset, EMBEDDED) and (child := self._child_if_it_has_caret(offset)):
                return child
        return None

    def _child_if_it_has_caret(self, offset: int) -> "AtspiText | None":
        try:
            link_index = self.call("Hypertext.GetLinkIndex", "i", offset)
            link = Accessible(*self.call("Hypertext.GetLink", "i", link_index))
            target = Accessible(*self.bus.call(link, "Hyperlink.GetObject", "i", _FIRST_ANCHOR))
            child = AtspiText(self.bus, target, self.quirks)
            return child if child.caret() >= 0 else None
        except NoAnswer:
            return None  # A child such as an image has no text.

"""A field's text, read through AT-SPI's Text interface."""

import re
from collections.abc import Iterator
from typing import Any

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer, utf16_units
from assistant.desktop.core.whole_field import Neighbours
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.settings.applications import Quirks

_FIRST_SELECTION = 0
_WINDOW_COORDINATES = 1
# AT-SPI's numbers for the relations of a word processor's paragraph to the next one, and to the one before.
_FLOWS_TO = 10
_FLOWS_FROM = 11
# A character beyond 16 bits, and the padding that takes the place of its second unit.
_PADDED_CHARACTER = re.compile("([\U00010000-\U0010ffff])(\ufeff)?")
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

    @property
    def parts(self) -> tuple[Accessible, ...]:
        """The objects that hold this text. Each sends signals for its own part."""
        return (self.target,)

    @property
    def field_target(self) -> Accessible:
        """The object that has the focus while this text is typed in."""
        return self.target

    def neighbours(self) -> Neighbours["AtspiText"]:
        """Returns the other paragraphs, if this text is one of a document's."""
        return Neighbours(self._follow(_FLOWS_FROM), self._follow(_FLOWS_TO), are_transient=True)

    def locate(self, offset: int) -> tuple["AtspiText", int]:
        """Returns the part that holds a character, and its offset there. `call` takes only such an offset."""
        return self, offset

    def is_in_one_part(self, start: int, end: int) -> bool:
        return True

    def touches_span(self, start: int, end: int) -> bool:
        """Whether this text is in a part of its own, such as a link, or right beside one."""
        return False

    def holds_span_together(self, start: int, end: int) -> bool:
        """Whether this text is all that such a part holds, or is at either end of a link."""
        return False

    def ends_link(self, end: int) -> bool:
        """Whether a link is known to end at this offset. What is typed there is not part of it."""
        return False

    def ends_line_before_block(self, offset: int) -> bool:
        """Whether a line ends at this offset with no line break, because a block follows.

        A browser takes that offset for the block's start, so a caret that is set there goes to the next line.
        """
        return False

    def can_caret_return(self) -> bool:
        """Whether a caret that is set to the offset that it has now would be where it is."""
        return True

    def may_split_undo(self) -> bool:
        """Whether its undo may stop between the keys that replace a word, where most fields take them as one step."""
        return False

    def keeps_no_break_spaces(self) -> bool:
        """Whether one that is typed stays what it is."""
        return True

    def expect_empty_last_line(self) -> None:
        """Tells the text that a line break is about to be typed at its end, which an editor may pad with another."""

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
        if self.quirks.pads_utf16:
            text = _without_padding(text)
        # A web editor keeps a space that it would otherwise collapse as a no-break one, and changes it back later.
        return text.replace("\u00a0", " ") if self.quirks.has_web_engine else text

    def has_selection(self) -> bool:
        return bool(self.call("Text.GetNSelections"))

    def selection(self) -> tuple[int, int] | None:
        if not self.has_selection():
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

    def top_of(self, offset: int) -> int:
        """Returns how far down its window a character is. Those of one size on one line are equally far."""
        part, own_offset = self.locate(offset)
        _x, y, _width, _height = part.call("Text.GetCharacterExtents", "iu", own_offset, _WINDOW_COORDINATES)
        return int(y)

    @property
    def may_track_changes(self) -> bool:
        return not self.quirks.has_web_engine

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
            if start == 0 and any(formatting) and not self.quirks.has_web_engine:
                return True
            return any(self._formatting_at(offset) != formatting for offset in neighbours)
        except NoAnswer:
            log.debug("The field gives no formatting, and is taken to be plain")
            return False

    def has_one_formatting(self, start: int, end: int) -> bool:
        """Whether this text is in one part and looks alike throughout, but for a spelling checker's squiggle."""
        if not self.is_in_one_part(start, end):
            return False
        part, offset = self.locate(start)
        part_end = offset + end - start
        looks = []
        while offset < part_end:
            attributes, run_end = part._attribute_run(offset)
            looks.append({name: value for name, value in attributes.items() if name != "invalid"})
            offset = max(offset + 1, run_end)
        return all(look == looks[0] for look in looks)

    def _follow(self, relation: int) -> Iterator["AtspiText"]:
        text = self
        while self.quirks.has_paragraph_fields and (
            related := dict(text.call("Accessible.GetRelationSet")).get(relation)
        ):
            text = AtspiText(self.bus, Accessible(*related[0]), self.quirks)
            yield text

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


def _without_padding(text: str) -> str:
    """Keeps the length in UTF-16. So half an emoji, which a range has cut off, becomes a character of one unit."""
    return _PADDED_CHARACTER.sub(lambda match: match[1] if match[2] else "\ufffd", text)

"""An object's text, as AT-SPI reads it."""

from typing import Any

from assistant.desktop.core.text import EMBEDDED, NoAnswer, reads, utf16_units
from assistant.desktop.linux.atspi.bus import Accessible, Bus
from assistant.settings.applications import Quirks

DEEPEST = 32
_LOOKS = ("weight", "style", "size", "family-name", "font-family", "fg-color", "strikethrough", "text-position")


class SharedText:
    def __init__(self, bus: Bus, target: Accessible, quirks: Quirks) -> None:
        self.bus, self.target, self.quirks = bus, target, quirks

    def call(self, method: str, signature: str | None = None, *arguments: object) -> Any:
        return self.bus.call(self.target, method, signature, *arguments)

    def units(self, text: str) -> int:
        return utf16_units(text) if self.quirks.counts_utf16 else len(text)

    def caret(self) -> int:
        return int(self.bus.get(self.target, "Text.CaretOffset"))

    def length(self) -> int:
        return int(self.bus.get(self.target, "Text.CharacterCount"))

    def between(self, start: int, end: int) -> str:
        text = str(self.call("Text.GetText", "ii", start, end)) if start < end else ""
        # A web editor keeps a space that it would otherwise collapse as a no-break one, and changes it back later.
        return text.replace("\u00a0", " ") if self.quirks.edited_by_keys else text

    def selection(self) -> tuple[int, int] | None:
        if not self.call("Text.GetNSelections"):
            return None
        start, end = sorted(self.call("Text.GetSelection", "i", 0))
        return (start, end) if start != end else None

    def select(self, start: int, end: int) -> None:
        if start == end:
            self.call("Text.SetCaretOffset", "i", start)
        elif self.selection():
            self.call("Text.SetSelection", "iii", 0, start, end)
        else:
            self.call("Text.AddSelection", "ii", start, end)

    @property
    def may_track_changes(self) -> bool:
        return not self.quirks.edited_by_keys

    def has_deletion(self, start: int, end: int) -> bool:
        while self.may_track_changes and start < end:
            try:
                attributes, _, run_end = self.call("Text.GetAttributeRun", "ib", start, False)
            except NoAnswer:
                return False  # A plain field may have no attributes. One that has stalled fails the next call too.
            if attributes.get("text-tracked-change") == "deletion":
                return True
            start = max(start + 1, run_end)
        return False

    def begins_formatting(self, start: int, end: int) -> bool:
        """Whether text put in the place of this span might take other looks from its neighbours."""
        try:
            looks = self._looks(start)
            neighbours = [at for at in (start - 1, end) if 0 <= at < self.length()]
            # At a text's start, only a browser takes the looks of what follows.
            opens = not start and any(looks) and not self.quirks.edited_by_keys
            return opens or any(self._looks(at) != looks for at in neighbours)
        except NoAnswer:
            return False

    def _looks(self, offset: int) -> list[str | None]:
        attributes = self.call("Text.GetAttributeRun", "ib", offset, False)[0]
        # A spelling checker's squiggle is no formatting.
        underline = attributes.get("underline") if attributes.get("underline") not in ("error", "none") else None
        return [*map(attributes.get, _LOOKS), underline]

    def at_caret(self) -> "SharedText":
        """In a web editor, the paragraph that holds the caret."""
        text = self
        for _ in range(DEEPEST):
            if (caret := text.caret()) < 0:
                break
            inner = (text._child(at) for at in (caret, caret - 1) if at >= 0 and reads(text, at, EMBEDDED))
            if not (child := next(filter(None, inner), None)):
                break
            text = child
        return text

    def _child(self, offset: int) -> "SharedText | None":
        """The child there, if the caret is in it."""
        try:
            link = Accessible(*self.call("Hypertext.GetLink", "i", self.call("Hypertext.GetLinkIndex", "i", offset)))
            child = SharedText(self.bus, Accessible(*self.bus.call(link, "Hyperlink.GetObject", "i", 0)), self.quirks)
            return child if child.caret() >= 0 else None
        except NoAnswer:
            return None

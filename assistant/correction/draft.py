"""The text of a passage as the search reads it at the moment."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.correction.fix import Proposal, Reading
from assistant.correction.passages import Passage
from assistant.correction.search_slot import SearchSlot


@dataclass(frozen=True)
class Variant:
    """A reading that is tried at one word, in the place of the chosen one."""

    index: int
    reading: Reading


class Draft:
    """A passage with each slot's chosen reading written in. It follows the slots as they change.

    If "the" is chosen for "teh" in "a letter form teh bank", then `text_through(3)` is
    "a letter form the". With a variant that reads "form" as "from", it is "a letter from the".
    """

    def __init__(self, passage: Passage, slots: Sequence[SearchSlot]) -> None:
        self._passage = passage
        self._slots = slots
        self.last_index = len(slots) - 1

    def index_after(self, index: int, words: int) -> int:
        """Returns the index so many words on, or the last one."""
        return min(index + words, self.last_index)

    def readings(self, last: int, variant: Variant | None = None) -> Iterator[tuple[SearchSlot, Reading]]:
        """Yields the slots through `last` with their readings, but for those inside an earlier word's edit."""
        edited_to = 0
        for index, slot in enumerate(self._slots[: last + 1]):
            if slot.word.start >= edited_to:
                reading = variant.reading if variant and variant.index == index else slot.chosen
                edited_to = reading.edit.end if reading else 0
                yield slot, reading

    def stands_alone(self, index: int) -> bool:
        """Whether the word is outside every earlier word's edit. "row" is not, once "tomor row" is "tomorrow"."""
        return any(slot is self._slots[index] for slot, _ in self.readings(index))

    def takes_next_word(self, index: int, proposal: Proposal) -> bool:
        """Whether the proposal for the word at `index` replaces the next word too."""
        return index < self.last_index and proposal.edit.end > self._slots[index + 1].word.start

    def text_before(self, index: int) -> str:
        """Returns the text up to the word's first letter."""
        return self._text(index - 1, self._slots[index].word.start)

    def text_through(self, last: int, variant: Variant | None = None) -> str:
        """Returns the text through the word at `last`, and through the closing punctuation after the last of all."""
        if last < self.last_index:
            return self._text(last, self._slots[last].word.end, variant)
        return self._text(last, self._passage.end, variant) + self._closing_space()

    def text_ending_in(self, variant: Variant) -> str:
        """Returns the text through the variant's reading, with a space to tell the model that the word ends."""
        return self._text(variant.index, self._slots[variant.index].word.end, variant) + " "

    def text_as_typed(self) -> str:
        """Returns the whole passage with no reading written in."""
        return _unwrapped(self._passage.text[self._passage.start : self._passage.end]) + self._closing_space()

    def _text(self, last: int, end: int, variant: Variant | None = None) -> str:
        text = self._passage.text
        pieces = []
        copied_to = self._passage.start
        for _, reading in self.readings(last, variant):
            if reading:
                pieces += [text[copied_to : reading.edit.start], reading.edit.new]
                copied_to = reading.edit.end
        pieces.append(text[copied_to:end])
        return _unwrapped("".join(pieces))

    def _closing_space(self) -> str:
        """Returns the space that tells the model that the last word ends, where no punctuation does."""
        return " " if self._slots[-1].word.end == self._passage.end else ""


def _unwrapped(text: str) -> str:
    """A line break inside a passage is only a wrap, so the model reads a space."""
    return text.replace("\n", " ")

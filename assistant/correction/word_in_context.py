"""A word among its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.text.edit import Edit
from assistant.text.sentences import at_line_start, ends_sentence
from assistant.text.words import Word, fold, in_case_of, with_apostrophes_of

_OPENERS = "\"'“‘([*_#>-•\ufeff \t"
_QUOTES = tuple("\"'“”‘’«»")
_MENTIONS = frozenset(["word", "term", "typo", "spelling", "misspelling", "spelt", "spelled", "misspelt", "misspelled"])
_NEARBY = 200
_GAPS = (" ", "\n", "\r\n")


@dataclass(frozen=True)
class WordInContext:
    """One word of a passage, with the text and the words around it."""

    document: str
    words: Sequence[Word]
    index: int

    @property
    def word(self) -> Word:
        return self.words[self.index]

    @property
    def text(self) -> str:
        return self.word.text

    @property
    def start(self) -> int:
        return self.word.start

    @property
    def end(self) -> int:
        return self.word.end

    @property
    def key(self) -> str:
        return fold(self.text)

    @property
    def before(self) -> str:
        return self.document[max(0, self.start - _NEARBY) : self.start]

    @property
    def after(self) -> str:
        return self.document[self.end : self.end + _NEARBY]

    def neighbour(self, step: int) -> Word | None:
        """The word `step` places on, if only words, single spaces and wraps lie between."""
        low, high = sorted((self.index, self.index + step))
        if low < 0 or high >= len(self.words):
            return None
        gaps = (self.document[self.words[at].end : self.words[at + 1].start] for at in range(low, high))
        return self.words[self.index + step] if all(gap in _GAPS for gap in gaps) else None

    def key_at(self, step: int) -> str:
        word = self.neighbour(step)
        return fold(word.text) if word else ""

    @property
    def opens_sentence(self) -> bool:
        """Whether a capital here says nothing about the word."""
        before = self.before.rstrip(_OPENERS)
        return at_line_start(before) or ends_sentence(before) or self.before.endswith(('"', "“", ": "))

    @property
    def looks_like_name(self) -> bool:
        text = self.text
        if not text[0].isupper() or self.key.partition("'")[0] == "i" or self.is_shouted:
            return False
        if text.isupper():
            return len(text) > 1 or not self.opens_sentence
        return not self.opens_sentence

    @property
    def is_shouted(self) -> bool:
        """Whether it stands in a run of words in capitals, and so is no acronym."""
        run = self.words[max(0, self.index - 2) : self.index + 3]
        return self.text.isupper() and sum(w.text.isupper() and len(w.text) > 1 for w in run) >= 3

    @property
    def is_mentioned(self) -> bool:
        """Whether the text may be about the word itself: it stands alone in quotation marks, or is called a word."""
        is_quoted = self.before.endswith(_QUOTES) and self.after.lstrip(".,").startswith(_QUOTES)
        return is_quoted or self.key_at(-1) in _MENTIONS or self.after.lstrip().lower().startswith(("[sic", "(sic"))

    def edit(self, replacement: str, through: Word | None = None) -> Edit:
        """The edit that puts `replacement` here, in the writer's case and apostrophes."""
        old = self.document[self.start : (through or self.word).end]
        if "'" in replacement:
            replacement = with_apostrophes_of(self.after + self.before + old, replacement)
        return Edit(self.start, old, in_case_of(old, replacement))

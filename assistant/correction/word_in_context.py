"""A word among its neighbours, as the rules and the guard look at it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from assistant.english.word_sets import words_named
from assistant.text.edit import Edit
from assistant.text.sentences import at_sentence_start
from assistant.text.words import Word, fold, in_case_of, with_apostrophes_of

# Quotation marks, brackets and list markers, which may stand between a sentence's start and its first word.
_OPENING_MARKS = "\"'“‘([*_#>-•\ufeff \t"
_QUOTES = tuple("\"'“”‘’«»")
_MENTION_CUES = words_named("mention-cues")
_NEARBY_CHARACTERS = 200
_GAPS = (" ", "\n", "\r\n")
# A word is shouted if so many words are in capitals, counting itself and those within this reach on each side.
_LEAST_SHOUTED_WORDS = 3
_SHOUT_REACH_WORDS = 2


@dataclass(frozen=True)
class WordInContext:
    """One word of a passage, with the text and the words around it."""

    document: str
    words: Sequence[Word]
    index: int
    # Many rules ask for the same few neighbours.
    _keys_by_step: dict[int, str] = field(default_factory=dict, init=False, repr=False, compare=False)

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

    @cached_property
    def key(self) -> str:
        """The folded word, under which it is looked up."""
        return fold(self.text)

    @property
    def before(self) -> str:
        """The nearby text up to the word."""
        return self.document[max(0, self.start - _NEARBY_CHARACTERS) : self.start]

    @property
    def after(self) -> str:
        """The nearby text from the word's end."""
        return self.document[self.end : self.end + _NEARBY_CHARACTERS]

    def neighbour(self, step: int) -> Word | None:
        """Returns the word `step` places on, if only words, single spaces and wraps lie between."""
        low = min(self.index, self.index + step)
        high = max(self.index, self.index + step)
        if low < 0 or high >= len(self.words):
            return None
        gaps = (self.document[self.words[at].end : self.words[at + 1].start] for at in range(low, high))
        return self.words[self.index + step] if all(gap in _GAPS for gap in gaps) else None

    def key_at(self, step: int) -> str:
        """Returns the folded neighbour `step` places on, or "" if there is none."""
        if step not in self._keys_by_step:
            word = self.neighbour(step)
            self._keys_by_step[step] = fold(word.text) if word else ""
        return self._keys_by_step[step]

    @property
    def has_next_word_on_its_line(self) -> bool:
        """Whether one space and a word follow. Only then may a fix take in both, since none takes a line's end away."""
        return self.document.startswith(" ", self.end) and self.neighbour(1) is not None

    @property
    def is_before_apostrophe(self) -> bool:
        return self.document.startswith(("'", "’"), self.end)

    @property
    def opens_sentence(self) -> bool:
        """Whether it starts a sentence, a line or a quotation, so that a capital here says nothing about the word."""
        before = self.before.rstrip(_OPENING_MARKS)
        return at_sentence_start(before) or self.before.endswith(('"', "“", ": "))

    @cached_property
    def looks_like_name(self) -> bool:
        """Whether it has a capital that neither its place nor shouting explains. "I" is no name."""
        text = self.text
        if not text[0].isupper() or self.key.partition("'")[0] == "i" or self.is_shouted:
            return False
        if text.isupper():
            return len(text) > 1 or not self.opens_sentence
        return not self.opens_sentence

    @property
    def is_shouted(self) -> bool:
        """Whether it stands in a run of words in capitals, and so is no acronym."""
        if not self.text.isupper():
            return False
        run = self.words[max(0, self.index - _SHOUT_REACH_WORDS) : self.index + _SHOUT_REACH_WORDS + 1]
        in_capitals = [word for word in run if word.text.isupper() and len(word.text) > 1]
        return len(in_capitals) >= _LEAST_SHOUTED_WORDS

    @property
    def is_mentioned(self) -> bool:
        """Whether the text may be about the word itself: it stands alone in quotation marks, or is called a word."""
        is_quoted = self.before.endswith(_QUOTES) and self.after.lstrip(".,").startswith(_QUOTES)
        is_marked_sic = self.after.lstrip().lower().startswith(("[sic", "(sic"))
        return is_quoted or is_marked_sic or self.key_at(-1) in _MENTION_CUES

    def edit(self, replacement: str, through: Word | None = None) -> Edit:
        """Returns the edit that puts `replacement` here, in the writer's case and apostrophes.

        With `through`, it replaces everything up to the end of that later word.
        """
        old = self.document[self.start : (through or self.word).end]
        if "'" in replacement:
            replacement = with_apostrophes_of(self.after + self.before + old, replacement)
        return Edit(self.start, old, in_case_of(old, replacement))

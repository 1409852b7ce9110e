"""A sentence as the grammar check reads it: its tokens, with the fixes so far written in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from assistant.correction.fix import WORD_KINDS, Fix, Verdict
from assistant.correction.grammar.pieces import find_tokens
from assistant.correction.passages import Passage
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.time_cues import clause_has_past_cue
from assistant.text.edit import Edit, apply_edits
from assistant.text.words import fold

_MARKS_OF_PROSE = frozenset(",.;:!?\"“”'‘’()-–—%$£€")


@dataclass(frozen=True, eq=False)
class Token:
    """A word, a number or a mark of a sentence."""

    sentence: "Sentence" = field(repr=False)
    index: int
    text: str
    # Its place in the text as typed. All the tokens that a fix has written have that fix's place.
    start: int
    end: int
    fix: Fix | None
    # The typed word that starts there. A mark has none, and nor has a word inside a literal.
    word: WordInContext | None

    @cached_property
    def key(self) -> str:
        return fold(self.text)

    def beside(self, step: int) -> "Token | None":
        index = self.index + step
        return self.sentence.tokens[index] if 0 <= index < len(self.sentence.tokens) else None

    def key_at(self, step: int) -> str:
        """Returns the folded token `step` places on, or "" if there is none."""
        token = self.beside(step)
        return token.key if token else ""

    @property
    def is_word(self) -> bool:
        """Whether it is a word of prose."""
        return self.word is not None and self.text[0].isalpha()

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit()

    @property
    def is_prose(self) -> bool:
        """Whether it is a word, a number or a mark such as prose has. A sign of markup or of code is not."""
        return self.is_word or self.is_number or self.text in _MARKS_OF_PROSE

    @property
    def is_settled(self) -> bool:
        """Whether it comes from a fix that no other may take in: a sure one, or one of the grammar check's own."""
        if self.fix is None:
            return False
        is_one_token = self.text == self.fix.edit.new
        return not is_one_token or self.fix.verdict is Verdict.APPLY or self.fix.kind not in WORD_KINDS

    @property
    def has_past_cue(self) -> bool:
        """Whether the token's clause names a time that is over."""
        return clause_has_past_cue(self.sentence.keys, self.index, self.sentence.lexicon)

    @property
    def text_from_here(self) -> str:
        """The token with the typed text that follows it."""
        return self.text + self.sentence.passage.text[self.end : self.sentence.passage.end]


class Sentence:
    """A passage with some fixes made, as tokens. `fixes` are in the passage and do not overlap."""

    def __init__(self, passage: Passage, fixes: Sequence[Fix], lexicon: Lexicon) -> None:
        self.passage = passage
        self.fixes = sorted(fixes, key=lambda fix: fix.edit)
        self.lexicon = lexicon
        words = {word.start: word for word in passage.words_in_context()}
        self.tokens = [
            Token(self, index, text, start, end, fix, words.get(start))
            for index, (text, start, end, fix) in enumerate(self._placed_texts())
        ]

    @cached_property
    def keys(self) -> list[str]:
        return [token.key for token in self.tokens]

    @cached_property
    def has_jargon(self) -> bool:
        """Whether it has a word in small letters that is unusual or unlisted, once its fixes are made."""
        keys = (token.key for token in self.tokens if token.is_word and token.text.islower())
        return any(self.lexicon.rarity(key.upper()) >= Rarity.UNUSUAL for key in keys)

    def with_fix(self, fix: Fix) -> "Sentence":
        """Returns the sentence with one more fix, which takes the place of any that it overlaps.

        One that puts back the typed text only takes those away.
        """
        others = [other for other in self.fixes if not other.edit.overlaps(fix.edit)]
        return Sentence(self.passage, others if fix.edit.new == fix.edit.old else [*others, fix], self.lexicon)

    def text(self, edit: Edit | None = None, end: int | None = None) -> str:
        """Returns the sentence with its fixes and with one more edit, as far as `end` of the typed text."""
        start = self.passage.start
        end = self.passage.end if end is None else end
        edits = [fix.edit for fix in self.fixes if fix.edit.end <= end and not (edit and fix.edit.overlaps(edit))]
        if edit:
            edits.append(edit)
        return apply_edits(self.passage.text[start:end], [each.shifted(-start) for each in edits])

    def tokens_between(self, one: Edit, other: Edit) -> int:
        first, second = sorted([one, other])
        return len([token for token in self.tokens if first.end <= token.start < second.start])

    def _placed_texts(self) -> Iterator[tuple[str, int, int, Fix | None]]:
        """Yields each token's text, its start and end as typed, and the fix that wrote it."""
        done = self.passage.start
        for fix in [*self.fixes, None]:
            typed = self.passage.text[done : fix.edit.start if fix else self.passage.end]
            for token in find_tokens(typed):
                yield token.text, done + token.start, done + token.end, None
            if fix:
                for token in find_tokens(fix.edit.new):
                    yield token.text, fix.edit.start, fix.edit.end, fix
                done = fix.edit.end

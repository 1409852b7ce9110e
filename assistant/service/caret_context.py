"""What the text before the caret says, before any model is asked."""

from dataclasses import dataclass

from assistant.english.foreign import is_foreign
from assistant.english.lexicon import Lexicon
from assistant.text.prose import find_literals, words_between
from assistant.text.sentences import at_line_start, last_sentence_start
from assistant.text.words import Word, begun_word

# Each finished word is checked again until this many stand after it.
WORDS_CHECKED_AGAIN = 3
# Those words are looked for this far before the sentence.
_LOOK_BACK_CHARACTERS = 150
# Where a word may begin with no space before it.
_OPENERS = ("(", '"', "“", "‘", "-", "—", "*", "_", "[", "'", ">", "{")


@dataclass(frozen=True)
class CaretContext:
    """The words and the sentence before the caret. Positions count from the start of that text."""

    # The letters typed so far of the word at the caret.
    begun: str
    sentence_start: int
    # The finished words, from a little before the sentence.
    words: list[Word]
    # Whether the sentence is in another language than English.
    is_foreign: bool
    # Whether a word may be suggested here. None may inside a link, for one, or after an indent.
    may_suggest: bool


def read_caret_context(before: str, lexicon: Lexicon) -> CaretContext:
    begun = begun_word(before)
    sentence_start = last_sentence_start(before)
    literals = list(find_literals(before))
    words_start = before.rfind(" ", 0, max(0, sentence_start - _LOOK_BACK_CHARACTERS)) + 1
    words = [word for word in words_between(before, literals, words_start) if word.end < len(before) or not begun]
    in_literal = bool(literals) and literals[-1].end == len(before)
    return CaretContext(
        begun,
        sentence_start,
        words,
        is_foreign=is_foreign([word.text for word in words if word.start >= sentence_start], lexicon),
        may_suggest=not in_literal and _may_begin_word(before, begun),
    )


def _may_begin_word(before: str, begun: str) -> bool:
    context = before[: len(before) - len(begun)]
    if begun:
        return not context or context[-1].isspace() or context.endswith(_OPENERS)
    if context.endswith((" ", "\u00a0")):
        return not at_line_start(context)
    return at_line_start(context) and not context.endswith("\t")

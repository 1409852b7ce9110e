"""What the text before the caret says, before any model is asked."""

from dataclasses import dataclass

from assistant.english.foreign import is_foreign
from assistant.english.lexicon import Lexicon
from assistant.text.literals import find_literals, words_between
from assistant.text.sentences import at_line_start, last_sentence_start
from assistant.text.words import Word, begun_word

# Each finished word is looked at again until this many stand after it.
WORDS_LOOKED_AT_AGAIN = 3
# Those words are looked for this far before the sentence.
_REACH = 150
# Where a word may begin with no space before it.
_OPENERS = ("(", '"', "“", "‘", "-", "—", "*", "_", "[", "'", ">", "{")


@dataclass(frozen=True)
class Reading:
    begun: str
    # Where the last sentence starts, and the finished words from a little before there.
    sentence: int
    words: list[Word]
    is_foreign: bool
    may_suggest: bool


def read(before: str, lexicon: Lexicon) -> Reading:
    begun, sentence, literals = begun_word(before), last_sentence_start(before), list(find_literals(before))
    start = before.rfind(" ", 0, max(0, sentence - _REACH)) + 1
    words = [word for word in words_between(before, literals, start) if word.end < len(before) or not begun]
    foreign = is_foreign([word.text for word in words if word.start >= sentence], lexicon)
    in_literal = bool(literals) and literals[-1].end == len(before)
    return Reading(begun, sentence, words, foreign, not in_literal and _may_begin_word(before, begun))


def _may_begin_word(before: str, begun: str) -> bool:
    context = before[: len(before) - len(begun)]
    if begun:
        return not context or context[-1].isspace() or context.endswith(_OPENERS)
    return context.endswith((" ", "\u00a0")) and not at_line_start(context)

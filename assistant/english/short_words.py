"""Tells the everyday words of one or two letters from the many other short strings that the lexicon lists."""

from assistant.english.lexicon import Lexicon
from assistant.english.word_sets import words_named

_SHORT_EVERYDAY_WORDS = words_named("short-everyday-words")
# Any other word of two letters is an everyday one only if it makes up this share of running words.
_LEAST_TWO_LETTER_FREQUENCY = 5e-6


def is_strictly_everyday(key: str, lexicon: Lexicon) -> bool:
    """Like `Lexicon.is_everyday`, which also counts every letter and many pairs of letters as words."""
    is_rare_pair = len(key) == 2 and lexicon.frequency(key) < _LEAST_TWO_LETTER_FREQUENCY
    if len(key) == 1 or is_rare_pair:
        return key in _SHORT_EVERYDAY_WORDS
    if "'" in key:  # The lexicon has "I'm" only with its capital.
        return lexicon.is_everyday(lexicon.usual_form(key))
    return lexicon.is_everyday(key)

"""The readings of a word in which a space was missed, added or misplaced."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.spelling import Speller
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity

# The cost of each error, in nats. They were chosen on the tuning half of the correction benchmark.
MISSED_SPACE = 3.5
STRAY_SPACE = 2.0
LETTER_FOR_SPACE = 5.0
BETWEEN_REAL_WORDS = 0.5  # On top, where all the words are real: most such spacing is a matter of style.

_ABOVE_SPACE_BAR = "cvbnm"
_SHORT_WORDS = frozenset(["a", "i", "oh", "ok", "hi", "ah", "eh"])
# Other words of two letters than those are everyday ones only if they are this frequent.
_TWO_LETTER_FREQUENCY = 5e-6


def splits(word: WordInContext, lexicon: Lexicon, is_suspect: bool) -> Iterator[Proposal]:
    """Words that were run together: "insteadof", "letmeknow", and "forbthe" with a letter for the space."""
    if word.looks_like_name:
        return
    key = word.key
    cost = MISSED_SPACE if is_suspect else MISSED_SPACE + BETWEEN_REAL_WORDS
    readings = [(halves, cost) for halves in _two_words(key, lexicon)]
    if is_suspect:
        readings += [(words, 2 * MISSED_SPACE) for words in _three_words(key, lexicon)]
        around = ((key[:at], key[at + 1 :]) for at, letter in enumerate(key) if letter in _ABOVE_SPACE_BAR)
        readings += [(pair, LETTER_FOR_SPACE) for pair in around if all(_is_word(half, lexicon) for half in pair)]
    for words, its_cost in readings:
        yield Proposal(word.edit(" ".join(map(lexicon.usual_form, words))), Kind.SPACING, its_cost)


def joins(word: WordInContext, lexicon: Lexicon, speller: Speller) -> Iterator[Proposal]:
    """A space inside a word, as in "tomor row", and a space one letter early or late, as in "oft he"."""
    following = word.neighbour(1)
    key = word.key
    next_key = word.key_at(1)
    both_real = _is_word(key, lexicon) and _is_word(next_key, lexicon)
    cost = STRAY_SPACE + BETWEEN_REAL_WORDS if both_real else STRAY_SPACE
    joined = key + next_key
    if _is_word(joined, lexicon):
        yield Proposal(word.edit(lexicon.usual_form(joined), following), Kind.SPACING, cost)
    elif not both_real:
        for meant, slip in speller.near(joined).items():
            if len(meant) > max(len(key), len(next_key)) + 1:
                yield Proposal(word.edit(lexicon.usual_form(meant), following), Kind.SPELLING, cost + slip)
    for halves in _two_words(joined, lexicon):
        if abs(len(halves[0]) - len(key)) == 1:
            yield Proposal(word.edit(" ".join(map(lexicon.usual_form, halves)), following), Kind.SPACING, cost)


def is_everyday(key: str, lexicon: Lexicon) -> bool:
    """Stricter than the lexicon, which counts every letter and many pairs of letters as words."""
    if len(key) == 1 or (len(key) == 2 and lexicon.frequency(key) < _TWO_LETTER_FREQUENCY):
        return key in _SHORT_WORDS
    return lexicon.is_everyday(lexicon.usual_form(key) if "'" in key else key)


def _two_words(key: str, lexicon: Lexicon) -> Iterator[tuple[str, ...]]:
    for cut in range(1, len(key)):
        if _is_word(key[:cut], lexicon) and _is_word(key[cut:], lexicon):
            yield key[:cut], key[cut:]


def _three_words(key: str, lexicon: Lexicon) -> Iterator[tuple[str, ...]]:
    """Of common words only, since almost any long string is three rare ones."""
    for cut in range(1, len(key) - 1):
        if _is_word(key[:cut], lexicon):
            for rest in _two_words(key[cut:], lexicon):
                words = key[:cut], *rest
                if all(lexicon.key_rarity(part) <= Rarity.COMMON for part in words):
                    yield words


def _is_word(key: str, lexicon: Lexicon) -> bool:
    """Whether it is common enough to be made by moving a space."""
    if len(key) <= 3:
        return bool(key) and is_everyday(key, lexicon)
    return lexicon.key_rarity(key) <= Rarity.ORDINARY and key not in lexicon.offensive

"""What the spacing rules share: which words a space may make, and when the next word may be drawn into a fix."""

from collections.abc import Iterable, Iterator

from assistant.correction.rules.rule import RuleContext
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.short_words import is_strictly_everyday
from assistant.text.mistyped import has_stray_key
from assistant.text.words import Word

# In nats, chosen on the tuning half of the correction benchmark.
_STRAY_SPACE_COST = 2.0
# This is added where all the typed words are real, since most such spacing is a matter of style.
BETWEEN_REAL_WORDS_COST = 0.5
# A word of up to this many letters must be an everyday one, and a longer one an ordinary one.
_SHORT_WORD_LETTERS = 3


def may_be_made_by_spacing(key: str, lexicon: Lexicon) -> bool:
    """Whether the string is a word that is common enough to be made by moving a space."""
    if len(key) <= _SHORT_WORD_LETTERS:
        return bool(key) and is_strictly_everyday(key, lexicon)
    return lexicon.key_rarity(key) <= Rarity.ORDINARY and key not in lexicon.offensive


def two_word_splits(key: str, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Yields each way to cut the string into two words."""
    for cut in range(1, len(key)):
        if may_be_made_by_spacing(key[:cut], lexicon) and may_be_made_by_spacing(key[cut:], lexicon):
            yield key[:cut], key[cut:]


def spaced(keys: Iterable[str], lexicon: Lexicon) -> str:
    """Returns the words as they are written in a sentence, with spaces between them."""
    return " ".join(map(lexicon.usual_form, keys))


def next_word_in_reach(word: WordInContext) -> Word | None:
    """Returns the next word if a fix may take it in: it is on this line, and is no acronym or coined name."""
    following = word.neighbour(1)
    if following is None or not word.has_next_word_on_its_line:
        return None
    has_inner_capital = len(following.text) > 1 and not following.text[1:].islower()
    return None if has_inner_capital and not word.is_shouted else following


def may_join_next_word(word: WordInContext, context: RuleContext) -> bool:
    """Whether the space after the word may be an error. Beside a name or one of the writer's own words it is meant."""
    following = next_word_in_reach(word)
    if following is None or word.looks_like_name or following.text.istitle():
        return False
    next_key = word.key_at(1)
    return not has_stray_key(next_key) and next_key not in context.vocabulary


def are_both_words(word: WordInContext, lexicon: Lexicon) -> bool:
    """Whether the word and the next one are both real as they stand."""
    return may_be_made_by_spacing(word.key, lexicon) and may_be_made_by_spacing(word.key_at(1), lexicon)


def stray_space_cost(word: WordInContext, lexicon: Lexicon) -> float:
    """Returns the cost of taking the space after the word for an error."""
    if are_both_words(word, lexicon):
        return _STRAY_SPACE_COST + BETWEEN_REAL_WORDS_COST
    return _STRAY_SPACE_COST

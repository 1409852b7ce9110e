"""Tells the "to" of an infinitive from the preposition."""

from assistant.correction.grammar.sentence import Token
from assistant.correction.rules.sentence_rule import key_before
from assistant.english.inflection import suffixed
from assistant.english.word_sets import MODALS, words_named

_BEFORE_BARE_INFINITIVE = words_named("before-a-bare-infinitive")
# "let my little brother to go"
_MOST_OBJECT_TOKENS = 3
# These have a form in "ing" by their spelling, but after "to" they are no verbs.
_NO_VERBS = ("the", "her", "me", "us", "a", "it", "school", "bed")


def may_be_infinitive(token: Token) -> bool:
    """Whether the token is a verb's plain form. Many a noun is too, such as "work"."""
    lexicon = token.sentence.lexicon
    is_verb = token.key == "be" or suffixed(token.key, "ing", lexicon) is not None
    return token.is_word and token.text.islower() and is_verb and token.key not in _NO_VERBS


def takes_bare_infinitive(to: Token) -> str | None:
    """Returns the word before a "to" that wants a verb without one, if there is such a word and a verb follows."""
    verb = to.beside(1)
    if not verb or not may_be_infinitive(verb):
        return None
    if key_before(to) in MODALS:
        return key_before(to)
    before = (to.key_at(-step) for step in range(1, _MOST_OBJECT_TOKENS + 2))
    return next((key for key in before if key in _BEFORE_BARE_INFINITIVE), None)

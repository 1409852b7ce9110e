"""The rule for "seven dog"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import PREPOSITIONS
from assistant.correction.rules.sentence_rule import SentenceRule, other_forms
from assistant.english.word_forms import WordForm
from assistant.english.word_sets import (
    COLLECTIVE_NOUNS,
    POSSESSIVES,
    SINGULAR_OF_AUXILIARY,
    UNCOUNTABLE_NOUNS,
    words_named,
)

_SEVERAL = words_named("plural-quantifiers") | words_named("numbers-above-one") | {"various", "numerous"}
_ONE = ("a", "an", "one", "each", "every", "another", "this")
# A word that gives the number is looked for among so many before the noun.
_REACH_TOKENS = 3
_LEAST_YEAR = 1000
_END_A_PHRASE = (*PREPOSITIONS, "the", "and", "or", ",")
# A writer seldom adds an "s" by mistake, and it may be all that says "several".
_UNCUED_SINGULAR_DOUBT_NATS = 2.0


class NounNumber(SentenceRule):
    """A singular noun where the sentence speaks of several, or the reverse."""

    name = "noun-number"
    kind = Kind.NUMBER
    lesson = "A noun's number has to fit the rest of the sentence."
    examples = (
        "My neighbour has seven [dog>dogs].",
        "She is one of my best [friend>friends].",
        "Every [students>student] has to take the test.",
    )
    counter_examples = ("It is a seven [day] course.", "I fed the [dog].", "I called my [sisters] today.")
    tags = (WordForm.PLURAL, WordForm.SINGULAR)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if tag == WordForm.SINGULAR:
            yield from _to_singular(token)
        elif token.key not in UNCOUNTABLE_NOUNS and not _is_collective_subject(token):
            yield from other_forms(token, WordForm.PLURAL, _lesson_for_plural(token))


def _is_collective_subject(noun: Token) -> bool:
    """Whether it is such as "team" in "the team are", which is right in British English."""
    return noun.key in COLLECTIVE_NOUNS and noun.key_at(1) in SINGULAR_OF_AUXILIARY


def _keys_before(noun: Token, count: int) -> list[str]:
    """Returns the folded words before the noun, the nearest first."""
    return noun.sentence.keys[max(0, noun.index - count) : noun.index][::-1]


def _lesson_for_plural(noun: Token) -> str:
    for key in _keys_in_phrase(noun):
        if key in _SEVERAL or (key.isdecimal() and 1 < int(key) < _LEAST_YEAR):
            return f"After “{key}”, a noun is plural."
    if ("of", "one") in pairwise(_keys_before(noun, 2 * _REACH_TOKENS)):
        return "After “one of”, a noun is plural."
    return "A noun is plural where it stands for several, or for a kind of thing in general."


def _to_singular(noun: Token) -> Iterator[Change]:
    if cue := next((key for key in _keys_in_phrase(noun) if key in _ONE), None):
        return other_forms(noun, WordForm.SINGULAR, f"After “{cue}”, a noun is singular.")
    if noun.key_at(-1) in POSSESSIVES | {"the"}:
        return iter(())  # "my sisters" and "my sister" are both right.
    changes = other_forms(
        noun, WordForm.SINGULAR, "This noun stands for one thing, or is not counted, so it is singular."
    )
    return (replace(change, doubt=_UNCUED_SINGULAR_DOUBT_NATS) for change in changes)


def _keys_in_phrase(noun: Token) -> list[str]:
    """Returns the folded words that may belong to the noun's own phrase, the nearest first."""
    return list(takewhile(lambda key: key not in _END_A_PHRASE, _keys_before(noun, _REACH_TOKENS)))

"""The rule for "informations"."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.rules.sentence_rule import SentenceRule, quoted
from assistant.english.inflection import regular_s
from assistant.english.word_sets import SINGULAR_OF_AUXILIARY, UNCOUNTABLE_NOUNS, words_named

# These also are verbs, or have a plural in some trade: "she researches".
_WITH_RIGHT_FORM_IN_S = words_named("uncountable-nouns-with-a-form-in-s")
_SINGULAR_DETERMINERS = {"these": "this", "those": "that", "many": "much"}
_NOUN_BY_PLURAL = {regular_s(noun): noun for noun in UNCOUNTABLE_NOUNS}


class UncountableNoun(SentenceRule):
    """A plural of a noun that has none."""

    name = "uncountable-noun"
    kind = Kind.NUMBER
    lesson = "This noun has no plural."
    examples = (
        "He gave me some good [advices>advice].",
        "We have a lot of [homeworks>homework] today.",
        "I think [these informations are>this information is] wrong.",
    )
    counter_examples = ("She [researches] old maps.",)
    # Such a plural is no word, so the language model's liking for it counts for little.
    head_start = 3.0

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        noun = _NOUN_BY_PLURAL.get(token.key)
        if noun and noun not in _WITH_RIGHT_FORM_IN_S:
            yield _with_agreement(replacement(token, noun, no_plural_lesson(token.key, noun) or ""))


def _with_agreement(change: Change) -> Change:
    """Takes in the determiner and the verb beside the noun, if they are plural: "these informations are"."""
    before = change.before
    after = change.after
    if after and after.key in SINGULAR_OF_AUXILIARY:
        change = replace(change, count=change.count + 1, new=[*change.new, SINGULAR_OF_AUXILIARY[after.key]])
    if before and before.key in _SINGULAR_DETERMINERS:
        change = Change(before, change.count + 1, [_SINGULAR_DETERMINERS[before.key], *change.new], change.lesson)
    return change


def no_plural_lesson(typed: str, meant: str) -> str | None:
    """Returns the lesson if the one folded word is the other with a plural that it cannot have."""
    return f"{quoted(meant)} cannot be counted, and has no plural." if _NOUN_BY_PLURAL.get(typed) == meant else None

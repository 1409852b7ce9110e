"""The rule for "expensiver than"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import SURE_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_forms import WordForm, in_form

_LEAST_LONG_ADJECTIVE_LETTERS = 6


class LongComparative(GrammarRule):
    """An "er" or an "est" on an adjective that takes none: a long one, or one such as "good"."""

    name = "long-comparative"
    lesson = "A long adjective takes “more” or “most”, and “good” and “bad” have forms of their own."
    examples = (
        "My car is [expensiver>more expensive] than yours.",
        "It is the [importantest>most important] thing.",
        "This is [gooder>better] than that.",
    )
    counter_examples = ("My car is [cheaper] than yours.", "She is a [programer] at work.")

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        key = word.key
        if key.endswith("er") and word.key_at(1) == "than":
            yield from _compared(key, "er", WordForm.COMPARATIVE, "more", context)
        elif key.endswith("est") and word.key_at(-1) == "the":
            yield from _compared(key, "est", WordForm.SUPERLATIVE, "most", context)


def _compared(key: str, ending: str, degree: WordForm, marker: str, context: GrammarContext) -> Iterator[Form]:
    lexicon = context.lexicon
    stem = key.removesuffix(ending)
    adjective = next(filter(lexicon.is_everyday, (stem, f"{stem}e")), None)
    if adjective is None or lexicon.is_everyday(key):
        return
    if adjective in ("good", "bad"):
        yield Form(in_form(adjective, degree, lexicon)[0], SURE_COST)
    elif len(adjective) >= _LEAST_LONG_ADJECTIVE_LETTERS and not in_form(adjective, degree, lexicon):
        yield Form(f"{marker} {adjective}", SURE_COST)

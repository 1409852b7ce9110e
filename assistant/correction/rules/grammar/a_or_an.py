"""The rule for "a apple"."""

import re
from collections.abc import Iterator

from assistant.correction.rules.grammar.base import SURE_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.articles import articles_before
from assistant.english.word_sets import ARTICLES, NEVER_START_A_NOUN_PHRASE

_SPACE_OR_LINE_BREAK = re.compile(r" |\r?\n")


class AOrAn(GrammarRule):
    """An article that does not suit the first sound of the next word, acronym or number."""

    name = "a-or-an"
    lesson = "Use “an” before a vowel sound, and “a” before any other."
    examples = ("She ate [a>an] apple.", "Plug in [an>a] USB stick.", "It was [a>an] 8-hour shift.")
    counter_examples = ("She went to [a] university.", "Wait for [an] hour.", "If [a] is small, stop.")
    keys = ARTICLES

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        gap = _SPACE_OR_LINE_BREAK.match(word.after)
        if not gap or word.key_at(1) in NEVER_START_A_NOUN_PHRASE:
            return  # This "a" is a letter or a name.
        fitting = articles_before(word.after[gap.end() :], context.lexicon)
        if word.key not in fitting:
            for article in fitting:
                yield Form(article, SURE_COST)

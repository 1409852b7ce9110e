"""The rule for "he work" and "they works"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import LIKELY_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import is_own_past, suffixed, with_s
from assistant.english.subjunctive import may_be_subjunctive
from assistant.english.word_sets import OTHER_SUBJECT_PRONOUNS, SUBJECT_PRONOUNS, THIRD_PERSON_SINGULAR_PRONOUNS


class PronounVerbAgreement(GrammarRule):
    """A verb that lacks its "s" after "he", "she" or "it", or that has one after another pronoun."""

    name = "pronoun-verb-agreement"
    lesson = "A verb takes “-s” after “he”, “she” and “it”, and after no other pronoun."
    examples = ("He [work>works] in a bank.", "She always [try>tries] hard.", "They [works>work] in a bank.")
    counter_examples = (
        "Does he [work] in a bank?",
        "He [worked] in a bank.",
        "They [work] in a bank.",
        "It [cost] a lot.",
        "I suggest that she [go] home.",
    )

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        key = word.key
        lexicon = context.lexicon
        if context.governor not in SUBJECT_PRONOUNS or may_be_subjunctive(key, word.before):
            return
        if context.governor in THIRD_PERSON_SINGULAR_PRONOUNS and context.takes_endings:
            # Only a verb has a form in "ing".
            if (
                not context.stems
                and not is_own_past(key)
                and lexicon.knows(with_s(key))
                and suffixed(key, "ing", lexicon)
            ):
                yield Form(with_s(key), LIKELY_COST)
        elif context.governor in OTHER_SUBJECT_PRONOUNS and context.takes_endings:
            for stem in context.stems:
                if with_s(stem) == key:
                    yield Form(stem, LIKELY_COST)

"""The rule for "they was"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import LIKELY_COST, OPEN_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.subjunctive import may_be_subjunctive
from assistant.english.word_sets import (
    AUXILIARIES,
    COLLECTIVE_NOUNS,
    FIRST_PERSON_OF_AUXILIARY,
    OTHER_SUBJECT_PRONOUNS,
    PLURAL_OF_AUXILIARY,
    SINGULAR_OF_AUXILIARY,
    THIRD_PERSON_SINGULAR_PRONOUNS,
)


class AuxiliaryAgreement(GrammarRule):
    """A form of "be", "have" or "do" that does not agree with its subject.

    A pronoun before it settles the matter. After any other word the other number is proposed, and the model decides.
    """

    name = "auxiliary-agreement"
    lesson = "A verb has to agree with its subject."
    examples = (
        "They [was>were] late again.",
        "She [have>has] two dogs.",
        "I [are>am] here.",
        "The results [is>are] good.",
    )
    counter_examples = (
        "She [has] two dogs.",
        "Does she [have] two dogs?",
        "If he [were] here, I would go.",
        "The team [are] playing.",
        "It is vital that he [have] a lawyer.",
    )
    keys = AUXILIARIES

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if (
            context.follows_modal_or_to
            or context.previous in COLLECTIVE_NOUNS
            or may_be_subjunctive(word.key, word.before)
        ):
            return
        key = word.key
        is_after_singular = context.previous in THIRD_PERSON_SINGULAR_PRONOUNS
        is_after_plural = context.previous in OTHER_SUBJECT_PRONOUNS
        if context.previous == "i":
            if key in FIRST_PERSON_OF_AUXILIARY:
                yield Form(FIRST_PERSON_OF_AUXILIARY[key], LIKELY_COST)
        elif key in PLURAL_OF_AUXILIARY and not is_after_singular:
            yield Form(PLURAL_OF_AUXILIARY[key], LIKELY_COST if is_after_plural else OPEN_COST)
        elif key in SINGULAR_OF_AUXILIARY and not is_after_plural:
            yield Form(SINGULAR_OF_AUXILIARY[key], LIKELY_COST if is_after_singular else OPEN_COST)

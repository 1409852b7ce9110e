"""The rule for "buyed"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import OPEN_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import irregular_verbs
from assistant.english.word_sets import FORMS_OF_BE, FORMS_OF_HAVE


class IrregularPast(GrammarRule):
    """An irregular verb with the regular ending "ed". After "have" or "be" it gets its participle."""

    name = "irregular-past"
    lesson = "This verb is irregular, and takes no “-ed”."
    examples = (
        "Yesterday we [buyed>bought] a car.",
        "She [taked>took] the bus.",
        "She has [taked>taken] the bus.",
        "We [swimmed>swam] across.",
    )
    counter_examples = ("The fire [singed] his hair.", "We [recieved] it.")

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        key = word.key
        if not key.endswith("ed") or context.lexicon.knows(key):
            return
        needs_participle = context.previous in FORMS_OF_HAVE or context.previous in FORMS_OF_BE
        # The ending adds one letter to "take", two to "buy" and three to "swim".
        for verb in (key[:-1], key[:-2], key[:-3]):
            if verb in irregular_verbs():
                past, participle = irregular_verbs()[verb]
                yield Form(participle if needs_participle else past, OPEN_COST)

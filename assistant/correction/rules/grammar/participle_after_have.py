"""The rule for "have went"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import LIKELY_COST, OPEN_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import irregular_verbs, suffixed
from assistant.english.word_sets import FORMS_OF_HAVE


class ParticipleAfterHave(GrammarRule):
    """A past or a plain verb after "have", which wants the participle. A plain one may be a noun, so it is open."""

    name = "participle-after-have"
    lesson = "After “have”, use the past participle."
    examples = (
        "I have [went>gone] there twice.",
        "Have you [ate>eaten] yet?",
        "She has never [see>seen] it.",
        "We have [finish>finished] it.",
    )
    counter_examples = ("I have [gone] there twice.", "I [went] there twice.", "They have [come] home.")

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if context.governor not in FORMS_OF_HAVE or not context.takes_endings:
            return
        key = word.key
        irregular = irregular_verbs()
        for verb in [*context.stems, key]:
            if verb in irregular:
                past, participle = irregular[verb]
                if key in (verb, past) and key != participle:
                    yield Form(participle, OPEN_COST if key == verb else LIKELY_COST)
        if not context.stems and key not in irregular:
            regular_participle = suffixed(key, "ed", context.lexicon)
            if regular_participle:
                yield Form(regular_participle, OPEN_COST)

"""The rule for "it was replace"."""

from collections.abc import Iterator

from assistant.correction.rules.grammar.base import OPEN_COST, Form, GrammarContext, GrammarRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import past_participle, suffixed
from assistant.english.word_sets import FORMS_OF_BE, words_named

# Before one of these, it is the form of "be" that is wrong: "I am agree".
_VERBS_OF_STATE = words_named("verbs-of-state")


class ParticipleAfterBe(GrammarRule):
    """A plain verb after a form of "be", which wants one of its two participles."""

    name = "participle-after-be"
    lesson = "After a form of “be”, a verb is a participle."
    examples = ("It was [replace>replaced|replacing] last year.", "The letter is [write>written|writing] in ink.")
    counter_examples = ("It was [replaced] last year.", "It was [happy] news.", "I am [agree] with you.")

    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        if context.previous not in FORMS_OF_BE or context.follows_singular_noun:
            return
        if not context.takes_endings or context.stems or word.key in _VERBS_OF_STATE:
            return
        lexicon = context.lexicon
        present_participle = suffixed(word.key, "ing", lexicon)
        if not present_participle:
            return  # It is no verb.
        for participle in (past_participle(word.key, lexicon), present_participle):
            if participle and lexicon.knows(participle):
                yield Form(participle, OPEN_COST)

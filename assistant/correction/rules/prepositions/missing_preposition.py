"""The rule for "go the park"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, insertion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import PREPOSITIONS, insert, word_of
from assistant.correction.rules.prepositions.base import lesson_for_preposition
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.correction.rules.structure.infinitives import may_be_infinitive


class MissingPreposition(SentenceRule):
    """A noun phrase that lacks the preposition which ties it to the sentence."""

    name = "missing-preposition"
    kind = Kind.PREPOSITION
    lesson = "A preposition is missing here."
    examples = ("We [went>went to] the park after lunch.", "There are a [lot>lot of] people in the street.")
    counter_examples = ("We [went] home after lunch.",)
    tags = tuple(map(insert, PREPOSITIONS))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        preposition = word_of(tag)
        if (
            token.index
            and (token.is_word or token.is_number)
            and not (preposition == "to" and may_be_infinitive(token))
        ):
            yield insertion(token, preposition, lesson_for_preposition(preposition, token))

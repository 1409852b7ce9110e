"""The rule for "at Monday"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import PREPOSITIONS, put, word_of
from assistant.correction.rules.prepositions.base import lesson_for_preposition
from assistant.correction.rules.sentence_rule import SentenceRule


class WrongPreposition(SentenceRule):
    """One common preposition for another."""

    name = "wrong-preposition"
    kind = Kind.PREPOSITION
    lesson = "Another preposition fits here."
    examples = ("My brother was born [at>in] 1990.",)
    counter_examples = ("The keys are [in] the drawer.", "I bought it [for] my sister.")
    head_start = -0.5
    tags = tuple(map(put, PREPOSITIONS))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        preposition = word_of(tag)
        following = token.beside(1)
        is_preposition = token.key in PREPOSITIONS or (token.key, preposition) == ("that", "than")
        if following and is_preposition and token.key != preposition:
            yield replacement(token, preposition, lesson_for_preposition(preposition, following))

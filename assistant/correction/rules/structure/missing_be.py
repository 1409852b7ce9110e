"""The rule for "she very happy"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, insertion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import insert, word_of
from assistant.correction.rules.sentence_rule import SentenceRule, in_tense_at


class MissingBe(SentenceRule):
    """A clause that lacks its form of "be". That is in the past where the sentence gives such a time."""

    name = "missing-be"
    kind = Kind.STRUCTURE
    lesson = "A clause needs a verb, and here that is a form of “be”."
    examples = ("My sister [very>is very] happy today.", "The work will [finished>be finished] by Friday.")
    counter_examples = ("That makes my sister [very] happy.",)
    tags = tuple(map(insert, ("am", "is", "are", "be", "been")))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        verb = word_of(tag)
        if token.index and token.key_at(-1) != "," and (token.is_word or token.is_number):
            yield insertion(token, in_tense_at(token, verb))

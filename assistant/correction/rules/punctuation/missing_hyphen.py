"""The rule for "a well known writer"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import insert
from assistant.correction.rules.sentence_rule import SentenceRule


class MissingHyphen(SentenceRule):
    """Two words that describe a noun as one, and so take a hyphen."""

    name = "missing-hyphen"
    kind = Kind.PUNCTUATION
    lesson = "A hyphen joins words that act as one."
    examples = ("He has a lot of [self confidence>self-confidence].",)
    counter_examples = ("It will pay off in the [long] term.",)
    # The language model has read much mail and chat, which often leave hyphens out.
    head_start = 2.5
    tags = (insert("-"),)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        first = token.beside(-1)
        if first and first.is_word and token.is_word and token.text.islower() and not first.key.endswith("ly"):
            yield Change(first, 2, [first.text, "-", token.text])

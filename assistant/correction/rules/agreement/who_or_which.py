"""The rule for "the man which"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import put, word_of
from assistant.correction.rules.sentence_rule import SentenceRule


class WhoOrWhich(SentenceRule):
    """A relative pronoun that does not suit what it stands for."""

    name = "who-or-which"
    kind = Kind.AGREEMENT
    lesson = "“Who” is for people, and “which” for things."
    examples = ("I know many people [which>who] live there.",)
    counter_examples = ("I know a shop [which] sells them.",)
    tags = (put("who"), put("which"))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if token.index and {token.key, word_of(tag)} == {"who", "which"}:
            yield replacement(token, word_of(tag))

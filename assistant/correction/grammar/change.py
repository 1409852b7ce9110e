"""What a rule of the grammar check proposes: other tokens in the place of some."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.correction.grammar.sentence import Token


@dataclass(frozen=True)
class Change:
    """The replacement of `count` tokens, from `first` on. With a count of 0, the new ones go before `first`.

    New words are in small letters, unless they have capitals of their own. They get the writer's later.
    """

    first: Token
    count: int
    new: Sequence[str]
    # Where it is empty, the rule's usual lesson holds.
    lesson: str = ""
    # What is taken from its scores, in nats, where little calls for it. It is negative where much does.
    doubt: float = 0.0

    @property
    def old(self) -> Sequence[Token]:
        return self.first.sentence.tokens[self.first.index : self.first.index + self.count]

    @property
    def before(self) -> Token | None:
        return self.first.beside(-1)

    @property
    def after(self) -> Token | None:
        return self.first.beside(self.count)


def insertion(before: Token, text: str, lesson: str = "") -> Change:
    return Change(before, 0, [text], lesson)


def deletion(token: Token, lesson: str = "") -> Change:
    return Change(token, 1, [], lesson)


def replacement(token: Token, text: str, lesson: str = "") -> Change:
    return Change(token, 1, text.split(), lesson)

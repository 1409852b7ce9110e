"""The rule for "no affect"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import LOOK_ALIKE
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.english.look_alikes import difference_between, look_alikes


class LookAlike(SentenceRule):
    """A word for one that looks or sounds like it, where it takes the whole sentence to tell."""

    name = "look-alike"
    kind = Kind.PHRASE
    lesson = "These words are alike, but differ in meaning."
    examples = ("He [dose>does] not know the answer.", "I [taught>thought] that you were at home.")
    counter_examples = ("Noise has an [effect] on your sleep.",)
    tags = (LOOK_ALIKE,)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        for word in look_alikes(token.key) if token.is_word else ():
            yield replacement(token, word, difference_between(token.key, word) or "")

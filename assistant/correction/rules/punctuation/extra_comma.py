"""The rule for "I think, that"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, deletion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import DROP
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.english.word_sets import AUXILIARIES, MODALS

_CONJUNCTIONS = ("although", "because", "but", "that", "if", "and", "as")


class ExtraComma(SentenceRule):
    """A comma that parts what belongs together: a subject from its verb, or a verb or a conjunction from its clause."""

    name = "extra-comma"
    kind = Kind.PUNCTUATION
    lesson = "No comma parts a subject from its verb."
    examples = ("I [think,>think] that you are right.", "The price was high [but,>but] we paid it.")
    counter_examples = ("My brother, who is a [doctor], lives here.", "The plan, I [think], is good.")
    tags = (DROP,)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if token.key != "," or not token.index:
            return
        if token.key_at(1) == "that" and token.key_at(2) != "is":
            yield deletion(token, "No comma goes before “that” where it starts a clause.")
        elif token.key_at(-1) in _CONJUNCTIONS:
            yield deletion(token, f"No comma parts “{token.key_at(-1)}” from its clause.")
        elif token.key_at(1) in AUXILIARIES | MODALS and token.sentence.keys.count(",") == 1:
            yield deletion(token)

"""The rule for "my brother he lives"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, deletion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import DROP
from assistant.correction.rules.sentence_rule import SentenceRule


class DoubledSubject(SentenceRule):
    """A pronoun that repeats the subject right after it."""

    name = "doubled-subject"
    kind = Kind.STRUCTURE
    lesson = "The subject is named already, so no pronoun repeats it."
    examples = ("My brother [he lives>lives] in Madrid.",)
    counter_examples = ("My brother says [he] lives in Madrid.",)
    tags = (DROP,)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if token.index and token.key in ("he", "she", "it", "they") and token.key_at(1).isalpha():
            yield deletion(token)

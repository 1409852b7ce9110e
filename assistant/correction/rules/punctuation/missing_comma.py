"""The rule for "However we left"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import PREPOSITIONS, insert
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.english.word_sets import SUBJECT_PRONOUNS, words_named

_AFTER_CLAUSE = "A comma ends a clause that comes before the main one."
# The language model has read much mail and chat, which often leave this comma out.
_MAIN_CLAUSE_DOUBT_NATS = -3.2
_LINKING_WORDS = words_named("linking-words")
_OPEN_A_CLAUSE = words_named("open-a-dependent-clause")
_OPEN_A_PHRASE = (*PREPOSITIONS, "according", "despite", "during", "without", "due", "based")


class MissingComma(SentenceRule):
    """A comma that any editor would add. One that is a matter of taste, as before "and", is never proposed."""

    name = "missing-comma"
    kind = Kind.PUNCTUATION
    lesson = "A comma follows an opening phrase, and shows where the main clause starts."
    examples = (
        "Because he was [ill>ill,] he stayed at home.",
        "We bought [apples>apples,] pears and grapes.",
    )
    counter_examples = ("[However] hard he tried, it did not work.", "We bought apples, [pears] and grapes.")
    tags = (insert(","),)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if token.index and token.key not in ("and", "or") and (lesson := self._lesson(token)):
            starts_main_clause = lesson == _AFTER_CLAUSE and token.key in SUBJECT_PRONOUNS
            yield Change(token, 0, [","], lesson, doubt=_MAIN_CLAUSE_DOUBT_NATS if starts_main_clause else 0.0)

    def _lesson(self, token: Token) -> str | None:
        """Returns the lesson for a comma before the token, or None if that is not one of the places for one."""
        keys = token.sentence.keys
        before = keys[: token.index]
        is_first_comma = "," not in before
        if before[-1] in _LINKING_WORDS:
            return f"A comma sets off a linking word or phrase, such as “{_linking_phrase(before)}”."
        if is_first_comma and not _OPEN_A_CLAUSE.isdisjoint(before[:2]):
            return _AFTER_CLAUSE
        if token.key == "but":
            return "A comma goes before “but” where it joins two clauses."
        if {"and", "or"} & set(keys[token.index + 1 : token.index + 4]):
            return "Commas part the items of a list."
        return self.lesson if is_first_comma and before[0] in _OPEN_A_PHRASE else None


def _linking_phrase(before: list[str]) -> str:
    """Returns the last word, with the preposition that makes it a phrase: "for example"."""
    return " ".join(before[-2:]) if before[-2:-1] in (["for"], ["in"], ["of"]) else before[-1]

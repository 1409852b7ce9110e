"""A correct sentence as the tagger's tokens, each with the syntax that the parser found for it."""

import json
from dataclasses import dataclass, field

from assistant.correction.grammar.pieces import find_tokens
from assistant.text.words import fold


@dataclass(eq=False, slots=True)
class Token:
    """One token of a sentence. `part` is its Penn Treebank part of speech, and `role` its relation to its head."""

    text: str
    key: str
    index: int
    part: str
    role: str
    lemma: str
    sentence: list["Token"] = field(repr=False)
    # The main verb has none.
    head: "Token | None" = field(default=None, repr=False)

    def beside(self, step: int) -> "Token | None":
        index = self.index + step
        return self.sentence[index] if 0 <= index < len(self.sentence) else None

    def key_at(self, step: int) -> str:
        token = self.beside(step)
        return token.key if token else ""

    def children(self, *roles: str) -> list["Token"]:
        """Returns the tokens whose head this is. With `roles`, only those that have one of them."""
        return [token for token in self.sentence if token.head is self and (not roles or token.role in roles)]

    def phrase(self) -> list["Token"]:
        """Returns this token with all that depend on it, in order."""
        below = [token for child in self.children() for token in child.phrase()]
        return sorted([self, *below], key=lambda token: token.index)


def read_sentence(line: str) -> list[Token]:
    """Reads a line that `parse` has printed. A token such as "don't" takes the syntax of its first part."""
    parsed = json.loads(line)
    by_start = {start: syntax for start, *syntax in parsed["tokens"]}
    sentence: list[Token] = []
    at_start = {}
    for index, word in enumerate(find_tokens(parsed["text"])):
        part, role, _, lemma = by_start.get(word.start, ("XX", "", 0, ""))
        at_start[word.start] = Token(word.text, fold(word.text), index, part, role, lemma.lower(), sentence)
        sentence.append(at_start[word.start])
    for start, token in at_start.items():
        head_start = by_start[start][2] if start in by_start else start
        token.head = at_start.get(head_start) if head_start != start else None
    return sentence

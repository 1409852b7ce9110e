"""The tagger's input: a sentence is cut into tokens, and each token into the pieces of the tagger's vocabulary."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import regex
from tokenizers import Tokenizer

from assistant.text.words import Word, unify_typography

# A word or a number, with any apostrophes inside it, or else one mark.
_TOKEN = regex.compile(r"\p{N}+(?:[.,:]\p{N}+)+|[\p{L}\p{M}\p{N}]+(?:['’][\p{L}\p{M}\p{N}]+)*|\S")
_PLAIN_MARKS = str.maketrans("“”‘–—", '""\'--')
# A token of more pieces is no English word, so its start tells all that matters.
_MOST_PIECES_OF_TOKEN = 5


class Case(IntEnum):
    """The case of a token, which the vocabulary does not show."""

    LOWER = 0
    CAPITALISED = 1
    UPPER = 2


@dataclass(frozen=True)
class Pieces:
    """A sentence as the network reads it, between the pieces that open and close every input."""

    ids: list[int]
    cases: list[int]
    # For each token, the index of its first piece. Its tags are read there.
    firsts: list[int]


def find_tokens(text: str) -> list[Word]:
    """Returns the words, numbers and marks of a text."""
    return [Word(match.start(), match[0]) for match in _TOKEN.finditer(text)]


class PieceCutter:
    """The cutter of tokens into pieces, for training and for the product alike."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        vocabulary = tokenizer.get_vocab()
        self._opening = vocabulary["[CLS]"]
        self._closing = vocabulary["[SEP]"]
        self._unknown = vocabulary["[UNK]"]

    def cut(self, tokens: Sequence[str]) -> Pieces:
        pieces = Pieces([self._opening], [Case.LOWER], [])
        for token in tokens:
            ids = self.ids_of(token)
            pieces.firsts.append(len(pieces.ids))
            pieces.ids.extend(ids)
            pieces.cases.extend([_case_of(token)] * len(ids))
        pieces.ids.append(self._closing)
        pieces.cases.append(Case.LOWER)
        return pieces

    def ids_of(self, token: str) -> list[int]:
        """Returns the pieces of one token. There is always at least one."""
        plain = unify_typography(token).translate(_PLAIN_MARKS)
        return self._tokenizer.encode(plain, add_special_tokens=False).ids[:_MOST_PIECES_OF_TOKEN] or [self._unknown]


def _case_of(token: str) -> Case:
    if not token[0].isupper():
        return Case.LOWER
    return Case.UPPER if len(token) > 1 and token.isupper() else Case.CAPITALISED

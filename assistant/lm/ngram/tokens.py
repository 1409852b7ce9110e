"""The tokens that n-grams are made of: words, a few marks, and stand-ins."""

import regex

from assistant.text.words import LONGEST_WORD, WORD, fold

# Each sorts before every letter, so a range of words never holds one.
BOUNDARY = "."  # between sentences, and between lines
OTHER = "#"  # a number, a link, or a word that the model lacks
_TOKEN = regex.compile(rf"(\S*[\d/@_]\S*?(?=[.!?,;:]*(?:\s|$)))|({WORD.pattern})|([,;:])|[.!?\n\r]+")
_LONG_RUN = regex.compile(r"\S{200,}")
_HISTORY_CHARACTERS = 80


def tokenise(text: str) -> list[str]:
    """Words keep their case. Boundaries in a row count as one."""
    tokens: list[str] = []
    for other, word, mark in _TOKEN.findall(_LONG_RUN.sub("0", text)):
        token = OTHER if other or len(word) > LONGEST_WORD else word or mark or BOUNDARY
        if token != BOUNDARY or tokens[-1:] != [BOUNDARY]:
            tokens.append(token)
    return tokens


def history_of(context: str, length: int) -> list[str]:
    """The last tokens of a text, folded. A text starts at a boundary."""
    return tokenise(fold(f".{context[-_HISTORY_CHARACTERS:]}"))[-length:] if length else []


def is_word(token: str) -> bool:
    return token[0].isalpha()

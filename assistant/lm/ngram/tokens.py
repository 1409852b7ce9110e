"""The tokens that n-grams are made of: words, a few marks, and two placeholders."""

import regex

from assistant.text.words import LONGEST_WORD, WORD, fold

# Each placeholder sorts before every letter, so a range of words never holds one.
BOUNDARY = "."  # between sentences, and between lines
OTHER = "#"  # a number, a link, or a word that the model lacks
_LITERAL = r"\S*[\d/@_]\S*?(?=[.!?,;:]*(?:\s|$))"
# Its groups are a literal, a word and a mark. A match with none of them is a boundary.
_TOKEN = regex.compile(rf"({_LITERAL})|({WORD.pattern})|([,;:])|[.!?\n\r]+")
# Such a run is replaced by a number first, because `_LITERAL` would search all of it again from each of its words.
_LONG_RUN = regex.compile(r"\S{200,}")
_HISTORY_CHARACTERS = 80


def tokenise(text: str) -> list[str]:
    """Splits a text into tokens. Words keep their case, and boundaries in a row count as one.

    "Hi, see you at 3.30!" gives "Hi", ",", "see", "you", "at", OTHER and BOUNDARY.
    """
    tokens: list[str] = []
    for literal, word, mark in _TOKEN.findall(_LONG_RUN.sub("0", text)):
        if literal or len(word) > LONGEST_WORD:
            tokens.append(OTHER)
        elif word or mark:
            tokens.append(word or mark)
        elif tokens[-1:] != [BOUNDARY]:
            tokens.append(BOUNDARY)
    return tokens


def history_of(context: str, length: int) -> list[str]:
    """The last `length` tokens of a text, folded. A text starts at a boundary."""
    if not length:
        return []
    return tokenise(fold(BOUNDARY + context[-_HISTORY_CHARACTERS:]))[-length:]


def is_word(token: str) -> bool:
    return token[0].isalpha()

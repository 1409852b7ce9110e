"""Words, and their letter case."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from assistant.text.normal_form import SOFT_HYPHEN, normal_form

# No English word is longer. Longer runs of letters are passed over at no cost.
LONGEST_WORD = 32

_LETTERS = rf"[\p{{L}}\p{{M}}{SOFT_HYPHEN}]"
WORD = regex.compile(rf"(?!{SOFT_HYPHEN}){_LETTERS}++(?:['’]{_LETTERS}++)*+")
_BEGUN_WORD = regex.compile(rf"(?r)(?:{_LETTERS}+['’]?)*\Z")
_PLAIN = str.maketrans({"’": "'", "\u2029": "\n", "\u2028": "\n", "\u00a0": " "})


@dataclass(frozen=True)
class Word:
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_words(text: str, start: int = 0, end: int | None = None) -> Iterator[Word]:
    return (Word(match.start(), match[0]) for match in WORD.finditer(text, start, end))


def begun_word(before: str) -> str:
    """The letters of the word that `before` ends in; empty after a space or punctuation."""
    match = _BEGUN_WORD.match(before[-2 * LONGEST_WORD :])
    return match[0] if match else ""


def unify_typography(text: str) -> str:
    """The text with one kind of apostrophe, space and line break, at the same length."""
    return text.translate(_PLAIN)


def fold(word: str) -> str:
    """The form under which a word is looked up."""
    return normal_form(word).replace("’", "'").lower()


def capitalise(word: str) -> str:
    return word[:1].upper() + word[1:]


def in_case_of(typed: str, word: str) -> str:
    """`word` with the capitals that the writer gave to `typed`, and with those of its own."""
    if typed.isupper() and sum(map(str.isalpha, typed)) > 1:
        return word.upper()
    return capitalise(word) if typed[:1].isupper() else word


def with_apostrophes_of(text: str, word: str) -> str:
    """`word` with curly apostrophes where the last one in `text` is curly."""
    return word.replace("'", "’") if text.rfind("’") > text.rfind("'") else word

"""Words: how they are found in a text, the key under which they are looked up, and their letter case."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from assistant.text.normal_form import SOFT_HYPHEN, normal_form

# No English word is longer. Longer runs of letters are passed over at no cost.
LONGEST_WORD = 32

_LETTER = rf"[\p{{L}}\p{{M}}{SOFT_HYPHEN}]"
# Letters, with any apostrophes between them: "cat", "rock'n'roll".
WORD = regex.compile(rf"(?!{SOFT_HYPHEN}){_LETTER}++(?:['’]{_LETTER}++)*+")
# The same at the end of a text, where it may stop at an apostrophe: "don'". (?r) matches from the end backwards.
_BEGUN_WORD = regex.compile(rf"(?r)(?:{_LETTER}+['’]?)*\Z")
_PLAIN_TYPOGRAPHY = str.maketrans({"’": "'", "\u2029": "\n", "\u2028": "\n", "\u00a0": " "})


@dataclass(frozen=True)
class Word:
    """A word, and where it begins in its text."""

    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_words(text: str, start: int = 0, end: int | None = None) -> Iterator[Word]:
    """Every word between the two positions, literals included. `prose.prose_words` leaves those out."""
    return (Word(match.start(), match[0]) for match in WORD.finditer(text, start, end))


def begun_word(before: str) -> str:
    """The letters of the word that `before` ends in; empty after a space or punctuation."""
    match = _BEGUN_WORD.match(before[-2 * LONGEST_WORD :])
    return match[0] if match else ""


def unify_typography(text: str) -> str:
    """The text with one kind of apostrophe, space and line break, at the same length."""
    return text.translate(_PLAIN_TYPOGRAPHY)


def fold(word: str) -> str:
    """The word's key, under which it is looked up: its normal form, in small letters, with a straight apostrophe."""
    return normal_form(word).replace("’", "'").lower()


def capitalise(word: str) -> str:
    """The word with a first capital. Unlike `str.capitalize`, it leaves the other letters as they are."""
    return word[:1].upper() + word[1:]


def in_case_of(typed: str, word: str) -> str:
    """`word` with the capitals that the writer gave to `typed`, and with those of its own."""
    # "O'B" has no more capitals than "O'Brien" has.
    if typed.isupper() and len([letter for letter in typed if letter.isalpha()]) > 1 and not word.startswith(typed):
        return word.upper()
    return capitalise(word) if typed[:1].isupper() else word


def with_apostrophes_of(text: str, word: str) -> str:
    """`word` with curly apostrophes where the last one in `text` is curly."""
    return word.replace("'", "’") if text.rfind("’") > text.rfind("'") else word


def has_whole_words(text: str, words: str) -> bool:
    """Whether the words stand in the text, and not only inside longer ones."""
    return bool(regex.search(rf"(?<!\w){regex.escape(words)}(?!\w)", text))


def on_one_line(text: str) -> str:
    """The text for a label or a list, with a sign for each line break and tab."""
    return text.replace("\n", " ↵ ").replace("\t", " ⇥ ")


def first_words(text: str, most_characters: int) -> str:
    """The start of a text. If it has to be cut, it ends with a whole word."""
    return text if len(text) <= most_characters else text[:most_characters].rpartition(" ")[0]


def last_words(text: str, most_characters: int) -> str:
    """The end of a text. If it has to be cut, it begins with a whole word."""
    return text if len(text) <= most_characters else text[-most_characters:].partition(" ")[2]

"""What words mean, as far as a fix must not change it: negations, numbers, opposites, drugs and the like.

The words themselves are in meanings.txt, opposites.txt and drugs.txt, in resources/words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from assistant.storage.resources import rows, word_set


class MeaningClass(StrEnum):
    """A class of words that carry a part of a sentence's meaning. The values are the names in meanings.txt."""

    NEGATION = "negation"
    NUMBER = "number"
    UNIT = "unit"
    MODAL = "modal"
    QUANTIFIER = "quantifier"
    PERSON = "person"
    DATE = "date"


# For each class, the word that stands for all of one meaning: "we" for "us" and "our".
Meanings = dict[MeaningClass, str]

# No sentence shows which of two such words is the true one.
_FACT_CLASSES = (MeaningClass.NUMBER, MeaningClass.UNIT, MeaningClass.DATE)
# The auxiliary verbs that do not simply add "n't".
_IRREGULAR_NEGATIONS = {"can": "can't", "will": "won't", "shall": "shan't"}
# An affix makes an opposite only of a stem this long.
_LEAST_LETTERS_AFTER_PREFIX = 4
_LEAST_LETTERS_BEFORE_SUFFIX = 3
_LEAST_LETTERS_BEFORE_DRUG_ENDING = 2


def meanings(keys: Sequence[str]) -> Meanings:
    """The meaning that the words have in each class: "can't" gives {NEGATION: "not", MODAL: "can"}."""
    table = _meanings_by_word()
    found: Meanings = {}
    for key in keys:
        if key.endswith("n't"):
            found[MeaningClass.NEGATION] = "not"
            listed_as = key if key in table else key.removesuffix("n't")
            found |= table.get(listed_as, {})
        else:
            stem, apostrophe, contracted = key.partition("'")
            found |= table.get(stem, {})
            found |= table.get(apostrophe + contracted, {})
    return found


def is_drug(key: str) -> bool:
    """Whether it ends as the generic name of a drug does."""
    return key[_LEAST_LETTERS_BEFORE_DRUG_ENDING:].endswith(_drug_endings())


@lru_cache(maxsize=512)
def opposites(key: str, productive_only: bool = False) -> frozenset[str]:
    """The strings that would mean the opposite. Most are no words: "safe" gives "unsafe", and "dissafe" too.

    With `productive_only`, only the affixes are used with which writers freely make new words.
    """
    pairs = (pair for pair in _opposite_pairs() if pair.is_productive or not productive_only)
    return frozenset(opposite for pair in pairs for opposite in pair.opposites_of(key))


def are_contrasting(one: str, other: str) -> bool:
    """Whether both would suit the same sentence, and state different things: "safe" and "unsafe", or two drugs."""
    if one == other:
        return False
    are_drugs = is_drug(one) and is_drug(other)
    if are_drugs or other in opposites(one) or _state_different_facts(one, other):
        return True
    return negated(one) == other or negated(other) == one


def negated(key: str) -> str:
    """The form in "n't" that it would have as an auxiliary verb."""
    return _IRREGULAR_NEGATIONS.get(key, f"{key}n't")


def _state_different_facts(one: str, other: str) -> bool:
    """Whether they are two numbers, two units or two dates."""
    first = meanings([one])
    second = meanings([other])
    return any(fact in first and fact in second and first[fact] != second[fact] for fact in _FACT_CLASSES)


@dataclass(frozen=True)
class _OppositePair:
    """One line of opposites.txt: two words, two prefixes ("hypo-", "hyper-") or two suffixes ("-ful", "-less")."""

    first: str
    second: str
    is_productive: bool

    def opposites_of(self, key: str) -> Iterator[str]:
        """Yields the key with either side of the pair in the place of the other."""
        one = self.first.strip("-")
        other = self.second.strip("-")
        for old, new in ((one, other), (other, one)):
            stem_letters = len(key) - len(old)
            if self.first.endswith("-"):
                if key.startswith(old) and stem_letters >= _LEAST_LETTERS_AFTER_PREFIX:
                    yield new + key.removeprefix(old)
            elif self.first.startswith("-"):
                if key.endswith(old) and stem_letters >= _LEAST_LETTERS_BEFORE_SUFFIX:
                    yield key.removesuffix(old) + new
            elif key == old:
                yield new


@cache
def _opposite_pairs() -> list[_OppositePair]:
    lines = rows("words/opposites.txt")
    return [_OppositePair(first, second, is_productive="productive" in marks) for first, second, *marks in lines]


@cache
def _meanings_by_word() -> dict[str, Meanings]:
    table: dict[str, Meanings] = defaultdict(dict)
    for class_name, first, *others in rows("words/meanings.txt"):
        meaning_class = MeaningClass(class_name)
        if first == "each":
            for word in others:
                for spelling in _spellings(word, meaning_class):
                    table[spelling][meaning_class] = word
        else:
            for word in (first, *others):
                table[word][meaning_class] = first
    return dict(table)


def _spellings(word: str, meaning_class: MeaningClass) -> list[str]:
    """The word and, for a unit, its plural and its UK spelling too."""
    if meaning_class is not MeaningClass.UNIT:
        return [word]
    in_uk = word.replace("meter", "metre").replace("liter", "litre")
    return [word, f"{word}s", in_uk, f"{in_uk}s"]


@cache
def _drug_endings() -> tuple[str, ...]:
    return tuple(word_set("words/drugs.txt"))

"""What words mean, as far as the guard must know: negations, numbers, opposites, drugs and the like."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from assistant.storage.resources import rows, word_set

# Each class of meanings.txt, in the words of a reason: "… changes a negation".
CLASSES = {
    "negation": "a negation",
    "number": "a number",
    "unit": "a unit",
    "modal": "what can, may or must happen",
    "quantifier": "how many or how often",
    "person": "who is meant",
    "date": "a date",
}
# No sentence shows which of two such words is the true one.
_FACTS = ("number", "unit", "date")
# An affix makes an opposite only of a stem this long.
_SHORTEST_STEM = {"prefix": 4, "suffix": 3}


def meanings(words: Sequence[str]) -> dict[str, str]:
    """For each class that the folded words have a member of, which one: {"negation": "not", "modal": "can"}."""
    classes = _classes()
    found: dict[str, str] = {}
    for word in words:
        stem, apostrophe, tail = word.partition("'")
        if word.endswith("n't"):
            found |= {"negation": "not"} | classes.get(word, classes.get(word[:-3], {}))
        else:
            found |= classes.get(stem, {}) | classes.get(apostrophe + tail, {})
    return found


def is_drug(key: str) -> bool:
    return key[2:].endswith(_drug_endings())


@lru_cache(maxsize=512)
def opposites(key: str, productive_only: bool = False) -> frozenset[str]:
    """The strings that would mean the opposite. Most are no words: "safe" gives "unsafe", and "dissafe" too."""
    pairs = (pair for pair in _pairs() if pair.is_productive or not productive_only)
    return frozenset(opposite for pair in pairs for opposite in pair.opposites_of(key))


def are_twins(one: str, other: str) -> bool:
    """Whether both would suit the same sentence, and state different things: "safe" and "unsafe", or two drugs."""
    if one == other:
        return False
    if (is_drug(one) and is_drug(other)) or other in opposites(one):
        return True
    first = meanings([one])
    second = meanings([other])
    if any(name in first and name in second and first[name] != second[name] for name in _FACTS):
        return True
    return negated(one) == other or negated(other) == one


def negated(key: str) -> str:
    """The form in "n't" that it would have as an auxiliary verb."""
    return {"can": "can't", "will": "won't", "shall": "shan't"}.get(key, f"{key}n't")


@dataclass(frozen=True)
class _OppositePair:
    """One line of opposites.txt: two words, two prefixes or two suffixes."""

    first: str
    second: str
    is_productive: bool

    def opposites_of(self, key: str) -> Iterator[str]:
        one = self.first.strip("-")
        other = self.second.strip("-")
        for old, new in ((one, other), (other, one)):
            stem_length = len(key) - len(old)
            if self.first.endswith("-"):
                if key.startswith(old) and stem_length >= _SHORTEST_STEM["prefix"]:
                    yield new + key.removeprefix(old)
            elif self.first.startswith("-"):
                if key.endswith(old) and stem_length >= _SHORTEST_STEM["suffix"]:
                    yield key.removesuffix(old) + new
            elif key == old:
                yield new


@cache
def _pairs() -> list[_OppositePair]:
    return [
        _OppositePair(first, second, "productive" in marks) for first, second, *marks in rows("guard/opposites.txt")
    ]


@cache
def _classes() -> dict[str, dict[str, str]]:
    classes: dict[str, dict[str, str]] = defaultdict(dict)
    for name, first, *others in rows("guard/meanings.txt"):
        if first != "each":
            for word in (first, *others):
                classes[word][name] = first
            continue
        for word in others:
            classes[word][name] = word
            if name == "unit":
                for form in (word, word.replace("meter", "metre").replace("liter", "litre")):
                    classes[form][name] = classes[f"{form}s"][name] = word
    return dict(classes)


@cache
def _drug_endings() -> tuple[str, ...]:
    return tuple(word_set("guard/drugs.txt"))

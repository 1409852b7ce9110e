"""The guard's rules: the changes of meaning that no amount of evidence excuses."""

from collections import defaultdict

from assistant.correction.fix import Kind, Proposal
from assistant.correction.spelling import MOST_COST, Speller
from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import plain_forms, without_dialect
from assistant.english.lexicon import Lexicon, Rarity
from assistant.storage.resources import rows
from assistant.text.words import fold

# A real word is only ever swapped for one that is a single slip away, or that sounds the same.
MOST_REAL_WORD_COST = 8.5
_CHANGES = {
    "negation": "a negation",
    "number": "a number",
    "modal": "what can, may or must happen",
    "quantifier": "how many or how often",
    "person": "who is meant",
    "date": "a date",
}


class MeaningRules:
    def __init__(self, lexicon: Lexicon, speller: Speller) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._classes: dict[str, dict[str, str]] = defaultdict(dict)
        for name, *words in rows("guard/meanings.txt"):
            for word in words[words[0] == "each" :]:
                self._classes[word][name] = word if words[0] == "each" else words[0]
        self._opposites = rows("guard/opposites.txt")

    def objection(self, word: WordInContext, proposal: Proposal) -> str | None:
        """Why the proposal changes the meaning, or None if it may be a repair."""
        edit, kind = proposal.edit, proposal.kind
        old, new = fold(edit.old), fold(edit.new)
        if kind is Kind.DOUBLED:  # "twenty twenty" and "not not" mean what they say.
            return next((f"changes {_CHANGES[n]}" for n in ("negation", "number") if n in self._meanings([new])), None)
        if kind is Kind.CAPITAL:
            return None
        if any(word in self._lexicon.offensive for word in new.split()):
            return "puts in an offensive word"
        if changed := self._changed_class(old, new, kind):
            return f"changes {_CHANGES[changed]}"
        if kind in (Kind.GRAMMAR, Kind.APOSTROPHE, Kind.SPACING):
            return None
        if self._lexicon.knows(old) and (problem := self._swap_objection(word, old, new)):
            return problem
        if proposal.cost > (MOST_REAL_WORD_COST if self._is_real(old) else MOST_COST):
            return "swaps one word for another" if self._is_real(old) else "strays from the typed keys and their sound"
        return None

    def is_date(self, key: str) -> bool:
        return "date" in self._classes.get(key, ())

    def _swap_objection(self, word: WordInContext, old: str, new: str) -> str | None:
        if word.looks_like_name:
            return "changes a name"
        if word.before[-2:-1].isdigit() and self._lexicon.rarity(old) > Rarity.BASIC:
            return "changes a unit"
        if self._speller.are_homophones(old, new):
            return None
        if without_dialect(old) == without_dialect(new):
            return "swaps one right spelling for another"
        if self._are_opposites(old, new) or self._are_opposites(new, old):
            return "swaps a word for its opposite"
        if self._is_real(old) and plain_forms(old, self._lexicon) & plain_forms(new, self._lexicon):
            return "changes a tense, or one to many"
        return None

    def _is_real(self, key: str) -> bool:
        return self._lexicon.rarity(key) < Rarity.RARE

    def _changed_class(self, old: str, new: str, kind: Kind) -> str | None:
        # A string that is no word has no meaning to change: "nto" may become "not".
        typed = [self._as_negation(word) for word in old.split()]
        if not all(map(self._is_real, typed)) or (
            len(old) <= 2 and Rarity.COMMON < self._lexicon.key_rarity(old) < Rarity.UNKNOWN
        ):
            return None
        if self._speller.are_homophones(old, new) and "n't" not in old + new:
            return None
        before, after = self._meanings(typed), self._meanings(new.split())
        for name in _CHANGES:
            if before.get(name) != after.get(name) and (
                name == "negation"
                or (kind is not Kind.SPACING and (name == "number" or (name in before and name in after)))
            ):
                return name
        return None

    def _as_negation(self, word: str) -> str:
        """A word such as "hasnt" negates with no apostrophe too."""
        return (word.endswith("nt") and self._speller.contraction(word)) or word

    def _meanings(self, words: list[str]) -> dict[str, str]:
        meanings: dict[str, str] = {}
        for word in words:
            stem, apostrophe, tail = word.partition("'")
            if word.endswith("n't"):
                meanings |= {"negation": "not"} | self._classes.get(word, self._classes.get(word[:-3], {}))
            else:
                meanings |= self._classes.get(stem, {}) | self._classes.get(apostrophe + tail, {})
        return meanings

    def _are_opposites(self, one: str, other: str) -> bool:
        for first, second in self._opposites:
            a, b = first.strip("-"), second.strip("-")
            if first.endswith("-"):
                matches = one.startswith(a) and other == b + one[len(a) :] and len(one) - len(a) > 3
            elif first.startswith("-"):
                matches = one.endswith(a) and other == one[: -len(a)] + b and len(one) - len(a) > 2
            else:
                matches = (one, other) == (a, b)
            if matches:
                return True
        return False

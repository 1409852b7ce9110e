"""The user's terms in a text: those that are more than one plain word, such as "Jean-Luc", "Node.js" or "sua sponte".

The rules see a text word by word, and pass over anything with a digit or a symbol. So terms are found apart from them.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from rapidfuzz.distance import OSA

from assistant.correction.fix import Fix, Verdict
from assistant.correction.guard.term_repairs import TermGuard
from assistant.english.lexicon import Lexicon
from assistant.text.edit import Edit
from assistant.text.terms import begun_terms, possible_terms
from assistant.text.words import WORD, Word, fold

RULE = "own-term"
# Nearly every shorter string is one slip from some short term.
LEAST_REPAIRED_CHARACTERS = 5


class Terms(Protocol):
    """The user's dictionary."""

    def has_more_than_words(self) -> bool: ...

    def among(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the folded terms that it has, each as the user wrote it."""

    def terms_starting(self, prefixes: Collection[str], most: int) -> dict[str, list[str]]: ...

    def resembling(self, key: str) -> list[str]:
        """Terms among which are all those, but for plain words, that are one slip from the folded text."""


@dataclass(frozen=True)
class TermsInText:
    """The terms that stand in a part of a text, and the repairs of those that stand there with a slip."""

    standing: list[Word]
    repairs: list[Fix]

    def applied_to(self, fixes: list[Fix]) -> list[Fix]:
        """The repairs, and those of the other fixes that touch neither one of them nor a term."""
        taken = [Edit(term.start, term.text, "") for term in self.standing] + [fix.edit for fix in self.repairs]
        kept = [fix for fix in fixes if not any(map(fix.edit.overlaps, taken))]
        return sorted([*kept, *self.repairs], key=lambda fix: fix.edit)


class TermFinder:
    """The search for terms, and for slips of them."""

    def __init__(self, terms: Terms, lexicon: Lexicon, guard: TermGuard) -> None:
        self._terms = terms
        self._lexicon = lexicon
        self._guard = guard

    def find(self, text: str, start: int, end: int) -> TermsInText:
        """The terms that begin between the two positions."""
        if not self._terms.has_more_than_words():
            return TermsInText([], [])
        stretches = list(possible_terms(text, start, end))
        known = self._terms.among({fold(stretch.text) for stretch in stretches})
        standing = [stretch for stretch in stretches if fold(stretch.text) in known]
        repairs = self._repairs(text, stretches, standing)
        # A plain word is the rules' to leave alone. They still mend what stands around it, such as a doubling.
        standing = [term for term in standing if not WORD.fullmatch(term.text)]
        return TermsInText(standing + self._unfinished(text) if end == len(text) else standing, repairs)

    def _repairs(self, text: str, stretches: list[Word], standing: list[Word]) -> list[Fix]:
        """The longer of two stretches is tried first. A term that stands gives way only to a much longer one."""
        # For each position, the length that a stretch over it must have to be tried.
        least_lengths: dict[int, float] = {}
        for term in sorted(standing, key=lambda each: len(each.text)):
            least_lengths |= dict.fromkeys(range(term.start, term.end), len(term.text) + 2)
        repairs = []
        for stretch in sorted(stretches, key=lambda each: len(each.text), reverse=True):
            positions = range(stretch.start, stretch.end)
            is_free = all(least_lengths.get(position, 0) <= len(stretch.text) for position in positions)
            if is_free and (fix := self._repair(text, stretch)):
                repairs.append(fix)
                least_lengths |= dict.fromkeys(positions, math.inf)
        return repairs

    def _unfinished(self, text: str) -> list[Word]:
        """The first words of a term, at the end of a text that is still being typed: the "teh" of "teh tarik"."""
        whole_words = text.removesuffix(" ")
        by_prefix = {f"{fold(typed)} ": typed for typed in begun_terms(whole_words)}
        begun = (by_prefix[prefix] for prefix in self._terms.terms_starting(by_prefix, most=1))
        return [Word(len(whole_words) - len(typed), typed) for typed in begun]

    def _repair(self, text: str, typed: Word) -> Fix | None:
        """The fix for a stretch that has a word which we do not know, and is one slip from just one term."""
        key = fold(typed.text)
        if len(key) < LEAST_REPAIRED_CHARACTERS - 1 or all(map(self._lexicon.knows, WORD.findall(typed.text))):
            return None
        near = [term for term in self._terms.resembling(key) if OSA.distance(key, fold(term), score_cutoff=1) == 1]
        if len(near) != 1 or len(near[0]) < LEAST_REPAIRED_CHARACTERS:
            return None
        fix = self._guard.judge(text, Edit(typed.start, typed.text, near[0]))
        return (
            None if fix.verdict is Verdict.REFUSE else fix.credited_to(RULE, "This is one of your terms, with a slip.")
        )

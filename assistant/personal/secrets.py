"""Finds the sentences that are never learned: those that may hold a secret, or another person's words.

It errs towards finding too many, since a word that the writer really uses will come again in another sentence.
Quoted mail, and anything with a digit or a symbol in it, is a literal, and so is never learned either.
"""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import regex

from assistant.personal.quotations import find_quotations
from assistant.personal.random_words import find_random_words
from assistant.storage.resources import table
from assistant.text.sentences import find_sentences
from assistant.text.words import WORD, fold

_WORDS = table("words/secrets.toml")


def _any_of(entries: list[str]) -> str:
    alternatives = "|".join(entry.replace(" ", "[ -]?") for entry in entries)
    return rf"(?<!\p{{L}})(?:{alternatives})(?!\p{{L}})"


_LINK = r"(?:\b(?:is|was|are|be|to)\b|['’]s\b|[:=])"
# "The key is", or "the key for the printer:".
_WEAK_CUE = rf"{_any_of(_WORDS['weak_cues'])} (?= (?:[ ](?:for|to|of)(?:[ ]\w++){{1,3}}?)? [ *]*+ (?:is\b|was\b|[:=]) )"
# What stands between the cue and the secret in "the password for the printer is now: 'vorqelmix'".
_LEAD_UP = rf"(?: (?:[ ]\w++){{0,4}}? \W{{0,3}}? {_LINK} (?:[ ](?:now|still|just))? )? \W{{1,8}}+"
_CUE = regex.compile(
    rf"(?:{_any_of(_WORDS['cues'])}|{_WEAK_CUE}) (?= {_LEAD_UP} (?P<value>{WORD.pattern}\d*+) )?",
    regex.VERBOSE | regex.IGNORECASE,
)
# A sentence with a cue that ends so has not given its secret yet.
_PROMISES = regex.compile(r"(?i)(?:[:=?-]|\b(?:is|are|below|follows|next))\W*\Z")
_ANSWERS = regex.compile(r"(?i)\W*+(?:it|it['’]?s|they|here|try|use|the (?:new|old) one)\b|\W*+\S++(?:\s++\S++)?\s*+\Z")
# "Use vorqelmix. That is the password."
_POINTS_BACK = regex.compile(r"(?i)\W*+(?:that|this|it|which)(?:['’]?s| is| was)\b")
_CARD_NUMBER = regex.compile(r"\d(?:[ .-]?\d){11}")


@dataclass(frozen=True)
class Withheld:
    """What a text has that must not be learned."""

    # The start and end of each such sentence, in order.
    sentences: list[tuple[int, int]]
    # The folded words that stand where a cue's secret would, and that the lexicon lacks.
    values: set[str]

    def covers(self, position: int) -> bool:
        begun = bisect_right(self.sentences, position, key=lambda sentence: sentence[0])
        return begun > 0 and position < self.sentences[begun - 1][1]


def find_withheld(text: str, is_listed: Callable[[str], bool]) -> Withheld:
    """`is_listed` says whether the lexicon has a folded word."""
    sentences = list(find_sentences(text))
    cues = list(_CUE.finditer(text))
    cued = _overlapping(sentences, [cue.span() for cue in cues])
    cards = [match.span() for match in _CARD_NUMBER.finditer(text)]
    withheld = cued | _overlapping(sentences, sorted([*cards, *find_quotations(text), *find_random_words(text)]))

    telling = [cue for cue in cues if cue["value"] and not is_listed(fold(cue["value"]))]
    values = {fold(cue["value"]) for cue in telling}
    untold = cued - _overlapping(sentences, [cue.span() for cue in telling])
    for first, second in pairwise(sentences):
        is_one_paragraph = text.count("\n", first[1], second[0]) < 2
        if first in cued and (
            (first in untold and is_one_paragraph) or _leads_on(text[slice(*first)], text[slice(*second)])
        ):
            withheld.add(second)
        if second in untold and _POINTS_BACK.match(text, *second):
            withheld.add(first)
            # In the tray that sentence has been counted already, so its odd words have to be taken back.
            values.update(key for key in map(fold, WORD.findall(text, *first)) if not is_listed(key))
    # A word by itself may be a password, or one item of a list that is still being typed.
    withheld.update(sentence for sentence in sentences if len(WORD.findall(text, *sentence)) == 1)
    return Withheld(sorted(withheld), values)


def _leads_on(sentence: str, following: str) -> bool:
    """Whether the secret may be in the following sentence: "Here is the password. It is vorqelmix." """
    return bool(_PROMISES.search(sentence[-20:]) or _ANSWERS.match(following))


def _overlapping(sentences: list[tuple[int, int]], spans: list[tuple[int, int]]) -> set[tuple[int, int]]:
    """The sentences that one of the spans touches. Both lists are in order of their starts."""
    touched = set()
    passed = 0
    furthest_end = 0
    for start, end in sentences:
        while passed < len(spans) and spans[passed][0] < end:
            furthest_end = max(furthest_end, spans[passed][1])
            passed += 1
        if furthest_end > start:
            touched.add((start, end))
    return touched

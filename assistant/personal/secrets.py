"""The sentences that are never learned: those that may hold a secret, or another person's words.

A cue is a word that names a secret, such as "password". Its sentence is withheld, and so is a neighbour that may hold
the secret itself. In "Here is the password. It is vorqelmix. See you soon." that makes the first two sentences.

It errs towards finding too many, since a word that the writer really uses will come again in another sentence.
Quoted mail, and anything with a digit or a symbol in it, is a literal, and so is never learned either.
Each pattern is compiled on first use, since most commands learn nothing.
"""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import regex

from assistant.personal.quotations import find_quotations
from assistant.personal.random_words import find_random_words
from assistant.personal.secret_words import any_of
from assistant.text.sentences import find_sentences
from assistant.text.words import WORD, fold

# Twelve digits, with at most one space, stop or hyphen between any two.
_CARD_NUMBER = regex.compile(r"\d(?:[ .-]?\d){11}")
_EXCLAMATION = regex.compile(r"(\p{Lu}\p{Ll}+)[,.!?]+")
# A sentence's last word and its punctuation lie within this many characters of its end.
_LAST_WORD_CHARACTERS = 20


class SentenceSpan(NamedTuple):
    """Where a sentence begins and ends in its text."""

    start: int
    end: int


@dataclass(frozen=True)
class Withheld:
    """What a text has that must not be learned."""

    # In the order of the text.
    sentences: list[SentenceSpan]
    # Those of them that are withheld for a cue or for another person's words, and not only for their shape.
    with_cue_or_quotation: list[SentenceSpan]
    # The folded words that stand where a cue's secret would, and that the lexicon lacks.
    values: set[str]

    def covers(self, position: int) -> bool:
        """Whether the position lies in a withheld sentence."""
        begun = bisect_right(self.sentences, position, key=attrgetter("start"))
        return begun > 0 and position < self.sentences[begun - 1].end


def find_withheld(text: str, is_listed: Callable[[str], bool]) -> Withheld:
    """What must not be learned of the text. `is_listed` says whether the lexicon has a folded word."""
    sentences = [SentenceSpan(start, end) for start, end in find_sentences(text)]
    cues = list(_cue().finditer(text))
    cues_with_secret = [cue for cue in cues if cue["value"] and not is_listed(fold(cue["value"]))]
    values = {fold(cue["value"]) for cue in cues_with_secret}
    with_cue = _overlapping(sentences, [cue.span() for cue in cues])
    with_cue_alone = with_cue - _overlapping(sentences, [cue.span() for cue in cues_with_secret])

    withheld = with_cue | _overlapping(sentences, sorted(find_quotations(text)))
    for first, second in pairwise(sentences):
        if first in with_cue_alone and _share_a_paragraph(text, first, second):
            withheld.add(second)
        if first in with_cue and _leads_on(text[first.start : first.end], text[second.start : second.end]):
            withheld.add(second)
        if second in with_cue_alone and _pointer_back().match(text, second.start, second.end):
            withheld.add(first)
            # In the tray that sentence has been counted already, so its odd words have to be taken back.
            keys = map(fold, WORD.findall(text, first.start, first.end))
            values.update(key for key in keys if not is_listed(key))
    return Withheld(sorted(withheld | _withheld_for_shape(text, sentences, is_listed)), sorted(withheld), values)


def _withheld_for_shape(
    text: str, sentences: list[SentenceSpan], is_listed: Callable[[str], bool]
) -> set[SentenceSpan]:
    """The sentences with a card number or random words, and those of one word."""
    cards = [match.span() for match in _CARD_NUMBER.finditer(text)]
    single_words = {each for each in sentences if _is_lone_word(text[each.start : each.end], is_listed)}
    return _overlapping(sentences, sorted([*cards, *find_random_words(text)])) | single_words


def _is_lone_word(sentence: str, is_listed: Callable[[str], bool]) -> bool:
    """A word by itself may be a password, or one item of a list that is still being typed. "Thanks." is neither."""
    if exclamation := _EXCLAMATION.fullmatch(sentence):
        return not is_listed(fold(exclamation[1]))
    return len(WORD.findall(sentence)) == 1


def _share_a_paragraph(text: str, first: SentenceSpan, second: SentenceSpan) -> bool:
    return text.count("\n", first.end, second.start) <= 1


def _leads_on(sentence: str, following: str) -> bool:
    """Whether the secret may be in the following sentence: "Here is the password. It is vorqelmix." """
    return bool(_announcement().search(sentence[-_LAST_WORD_CHARACTERS:]) or _answer().match(following))


def _overlapping(sentences: list[SentenceSpan], spans: list[tuple[int, int]]) -> set[SentenceSpan]:
    """The sentences that one of the spans touches. Both lists are in order of their starts."""
    touched = set()
    next_span = 0
    # How far the spans reach that begin before the sentence ends.
    furthest_end = 0
    for sentence in sentences:
        while next_span < len(spans):
            start, end = spans[next_span]
            if start >= sentence.end:
                break
            furthest_end = max(furthest_end, end)
            next_span += 1
        if furthest_end > sentence.start:
            touched.add(sentence)
    return touched


@cache
def _cue() -> regex.Pattern[str]:
    """A cue. The group `value` is the word that stands where its secret would, if there is one."""
    return regex.compile(
        rf"""
        (?: {_whole_words("cues")}
          | {_whole_words("weak_cues")}                         # the key
            (?= (?:[ ](?:for|to|of)(?:[ ]\w++){{1,3}}?)?        # for the vault
                [ *]*+ (?:is\b|was\b|[:=]) )                    # is
        )
        (?= (?: (?:[ ]\w++){{0,4}}? \W{{0,3}}?                  # for the printer
                (?:\b(?:is|was|are|be|to)\b|['’]s\b|[:=])       # is
                (?:[ ](?:now|still|just))? )?                   # now
            \W{{1,8}}+ (?P<value>{WORD.pattern}\d*+)            # 'vorqelmix
        )?
        """,
        regex.VERBOSE | regex.IGNORECASE,
    )


def _whole_words(list_name: str) -> str:
    """A pattern for any cue of the list, written with spaces, with hyphens or as one word."""
    return rf"(?<!\p{{L}}){any_of(list_name, space='[ -]?')}(?!\p{{L}})"


@cache
def _announcement() -> regex.Pattern[str]:
    """The end of a sentence that has not given its secret yet: "The password is:", "The code follows." """
    return regex.compile(rf"(?: [:=?-] | \b{any_of('announcements')} ) \W*\Z", regex.VERBOSE | regex.IGNORECASE)


@cache
def _answer() -> regex.Pattern[str]:
    """A sentence that may give the secret which the one before has named."""
    return regex.compile(
        rf"""
        \W*+ {any_of("answer_openings")} \b    # It is vorqelmix.
        | \W*+ \S++ (?:\s++\S++)? \s*+\Z       # A word or two by themselves.
        """,
        regex.VERBOSE | regex.IGNORECASE,
    )


@cache
def _pointer_back() -> regex.Pattern[str]:
    """The start of a sentence that names a secret in the one before: "Use vorqelmix. That is the password." """
    return regex.compile(rf"(?i)\W*+{any_of('pointers_back')}(?:['’]?s| is| was)\b")

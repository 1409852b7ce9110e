"""Finds the sentences that are never learned: those that may hold a secret, or another person's words.

It errs towards finding too many, since a word that the writer really uses will come again in another sentence.
Quoted mail, and anything with a digit or a symbol in it, is a literal, and so is never learned either.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import regex

from assistant.storage.resources import table
from assistant.text.sentences import find_sentences
from assistant.text.words import WORD, fold

# This many words in a row with no glue are taken to be random, as in a passphrase made with dice.
RANDOM_RUN_WORDS = 6
# A recovery phrase has at least this many, and may have loose glue among them.
RECOVERY_PHRASE_WORDS = 12

_WORDS = table("words/secrets.toml")
_GLUE = frozenset(_WORDS["glue"].split())
_ANY_GLUE = _GLUE.union(_WORDS["loose_glue"].split())


def _any_of(entries: list[str]) -> str:
    alternatives = "|".join(entry.replace(" ", "[ -]?") for entry in entries)
    return rf"(?<!\p{{L}})(?:{alternatives})(?!\p{{L}})"


_LINK = r"(?:\b(?:is|was|are|be|to)\b|['’]s\b|[:=])"
# "The key is", or "the key for the printer:".
_WEAK_CUE = rf"{_any_of(_WORDS['weak_cues'])} (?= (?:[ ](?:for|to|of)(?:[ ]\w++){{1,3}}?)? [ *]*+ (?:is\b|was\b|[:=]) )"
# What stands between the cue and the secret in "the password for the printer is now: 'vorqelmix'".
_LEAD_UP = rf"(?: (?:[ ]\w++){{0,4}}? \W{{0,3}}? {_LINK} (?:[ ](?:now|still|just))? )? \W{{1,8}}+"
_CUE = regex.compile(
    rf"(?:{_any_of(_WORDS['cues'])}|{_WEAK_CUE}) (?= {_LEAD_UP} (?P<value>{WORD.pattern}) )?",
    regex.VERBOSE | regex.IGNORECASE,
)
# A sentence with a cue that ends so has not given its secret yet.
_PROMISES = regex.compile(r"(?i)(?:[:=?-]|\b(?:is|are|below|follows|next))\W*\Z")
_ANSWERS = regex.compile(r"(?i)\W*+(?:it|it['’]?s|they|here|try|use|the (?:new|old) one)\b|\W*+\S++(?:\s++\S++)?\s*+\Z")
_CARD_NUMBER = regex.compile(r"\d(?:[ .-]?\d){11}")
# Four words or more in quotation marks. One that is not closed, or not yet, runs to the end of its paragraph.
_QUOTATION = regex.compile(
    r"""(?<![\w"]) ["“„«] (?:[^\s"“”«»]++\s++){3,300}+ [^\s"“”«»]++ ["”“»]
    | (?<!\S) ['‘] (?=\p{L}) (?:\S++(?<!['’]|['’][,.])[ ]++){3,100}+ \S+? ['’] (?!\p{L})
    | (?<!\S) (?: ["“] (?=\p{L}) [^"“”\n]++ | ['‘] (?=\p{Lu}) (?:[^'‘’\n]++|(?<=\p{L})['’](?=\p{L}))++ ) $""",
    regex.VERBOSE | regex.MULTILINE,
)
# What somebody else may have written, and mail's own marks do not show.
_TRANSCRIPT = regex.compile(
    r"""^[ \t]*+ \[? (?:[\d/.,-]++[ ])? \d\d?:\d\d [^\n:]{0,50}+ (?::\d\d[^\n:]{0,50}+)? :[ ] .*+  # [10:32] Ann: …
    | ^[ \t]*+ (?:\[?[\d:]++\]?[ ])? <(?!(?:p|li|td|div)>)[@+]?[\w-]++>[ ] .*+                    # <ann> …
    | \b(?:wrote|writes|said|says): \s*+ (?:[^\r\n]++\r?\n?)++                                    # and its paragraph
    | \[quote\b (?s:.*?) (?:\[/quote\]|\Z)""",
    regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE,
)
# "correct-horse-battery-staple", but not "state-of-the-art".
_JOINED_WORDS = regex.compile(r"(?<!\p{L})(?:(?!(?:the|and)-)\p{L}{3,}+-){3}\p{L}{3}")
# What may stand between the words of a recovery phrase: space, commas, bullets and the numbers of a list.
_LIST_GAP = regex.compile(r"(?:[\s,;|/*•\-–(#]|\d\d?[.):]?(?!\d))*+")
_NEW_ITEM = regex.compile(r"[\n\r\d]")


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
    patterns = (_CARD_NUMBER, _QUOTATION, _TRANSCRIPT, _JOINED_WORDS)
    spans = [match.span() for pattern in patterns for match in pattern.finditer(text)]
    spans += _runs_without(_ANY_GLUE, RANDOM_RUN_WORDS, text, names_are_glue=True)
    spans += _runs_without(_GLUE, RECOVERY_PHRASE_WORDS, text, names_are_glue=False)
    withheld = cued | _overlapping(sentences, sorted(spans))
    telling = [cue for cue in cues if cue["value"] and not is_listed(fold(cue["value"]))]
    told = _overlapping(sentences, [cue.span() for cue in telling])
    for sentence, following in pairwise(sentences):
        is_still_to_come = sentence not in told and "\n" not in text[sentence[1] : following[0]]
        if sentence in cued and (is_still_to_come or _leads_on(text[slice(*sentence)], text[slice(*following)])):
            withheld.add(following)
    # A word by itself may be a password, or one item of a list that is still being typed.
    withheld.update(sentence for sentence in sentences if len(WORD.findall(text, *sentence)) == 1)
    return Withheld(sorted(withheld), {fold(cue["value"]) for cue in telling})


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


def _runs_without(glue: frozenset[str], least_words: int, text: str, names_are_glue: bool) -> Iterator[tuple[int, int]]:
    """Runs of words with no glue, which may go over several lines. A name has a capital in the middle of a line."""
    run_start = 0
    run_words = 0
    last_end = 0
    for word in WORD.finditer(text):
        gap = text[last_end : word.start()]
        key = fold(word[0])
        is_glue = key in glue or "'" in key
        is_name = names_are_glue and word[0].istitle() and last_end > 0 and not _NEW_ITEM.search(gap)
        if is_glue or is_name or not _LIST_GAP.fullmatch(gap):
            if run_words >= least_words:
                yield run_start, last_end
            run_words = 0
        if not is_glue:
            run_start = run_start if run_words else word.start()
            run_words += 1
        last_end = word.end()
    if run_words >= least_words:
        yield run_start, last_end

"""Runs of random words, such as a recovery phrase. They lack the function words of prose, like "the" and "is"."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from assistant.personal.secret_words import words_of
from assistant.text.sentences import last_line
from assistant.text.words import WORD, fold

# This many words in a row with no function word are taken to be random, as in a passphrase made with dice.
RANDOM_RUN_WORDS = 6
# A recovery phrase has at least this many, and may have the function words of its standard list among them.
RECOVERY_PHRASE_WORDS = 12
RECOVERY_WORD_LETTERS = range(3, 9)
# A run this long that a text ends in may be the first piece of one, with the rest still to be typed.
UNFINISHED_RUN_WORDS = 3

_LIST_MARKER_CHARACTERS = 10
_ROW = regex.compile(r".+")
_LINE_BREAK_OR_DIGIT = regex.compile(r"[\n\r\d]")


class _WordRun(NamedTuple):
    """Words in a row with no function word among them, and nothing between them but what divides a list."""

    start: int
    end: int
    word_count: int


def find_random_words(text: str) -> list[tuple[int, int]]:
    """The start and end of each run of random words. They are in no order, and may overlap."""
    spans = [match.span() for match in _hyphenated_passphrase().finditer(text)]
    all_function_words = words_of("function_words", "function_words_in_recovery_phrases")
    for run in _runs_without(all_function_words, text, restarts_at_names=True):
        is_unfinished = run.word_count >= UNFINISHED_RUN_WORDS and _list_gap().fullmatch(text, run.end)
        if run.word_count >= RANDOM_RUN_WORDS or is_unfinished:
            spans.append((run.start, run.end))
    for run in _runs_without(words_of("function_words"), text, restarts_at_names=False):
        if run.word_count >= RECOVERY_PHRASE_WORDS:
            spans.append((run.start, run.end))
    return spans


def find_random_words_in_lines(text: str) -> list[tuple[int, int]]:
    """The same for whole lines. A signature lacks function words too, but has capitals and lines of every length."""
    spans = [match.span() for match in _hyphenated_passphrase().finditer(text)]
    all_function_words = words_of("function_words", "function_words_in_recovery_phrases")
    for run in _runs_without(all_function_words, text, restarts_at_names=False, may_be_random=str.islower):
        is_row = run.word_count >= UNFINISHED_RUN_WORDS and _is_listed_alone(text, run)
        if is_row or run.word_count >= RANDOM_RUN_WORDS:
            spans.append((run.start, run.end))
    for run in _runs_without(words_of("function_words"), text, restarts_at_names=False, may_be_random=_is_short):
        if run.word_count >= RANDOM_RUN_WORDS:
            spans += _regular_rows(text, run)
    return spans


def _is_short(word: str) -> bool:
    return len(word) in RECOVERY_WORD_LETTERS


def _regular_rows(text: str, run: _WordRun) -> list[tuple[int, int]]:
    """The spans of the run that are laid out as a passphrase is: rows of one length, or one long row in one case.

    Its first and last rows may be cut, or may be a heading.
    """
    rows = [row for row in _ROW.finditer(text, run.start, run.end) if WORD.search(row[0])]
    words_by_row = [WORD.findall(row[0]) for row in rows]
    if run.word_count >= RECOVERY_PHRASE_WORDS and len({len(words) for words in words_by_row[1:-1]}) <= 1:
        return [(run.start, run.end)]
    return [
        row.span()
        for row, words in zip(rows, words_by_row, strict=True)
        if len(words) >= RANDOM_RUN_WORDS and len({word[0].isupper() for word in words}) == 1 and "|" not in row[0]
    ]


def _is_listed_alone(text: str, run: _WordRun) -> bool:
    """Whether the run ends its line, and begins it or follows a colon. So it may be one row of a longer list."""
    before = last_line(text[max(0, run.start - _LIST_MARKER_CHARACTERS) : run.start]).rpartition(":")[2]
    after = _list_gap().match(text, run.end)
    ends_line = after and (after.end() == len(text) or "\n" in after[0])
    return bool(ends_line and _list_gap().fullmatch(before))


def _runs_without(
    function_words: frozenset[str], text: str, restarts_at_names: bool, may_be_random: Callable[[str], bool] = bool
) -> Iterator[_WordRun]:
    """Every run of words that lacks these and has only words that `may_be_random`. It may go over several lines.

    A word with an apostrophe counts as a function word. A name is a word with a capital that begins no line or item.
    """
    run_start = 0
    word_count = 0
    last_end = 0
    for word in WORD.finditer(text):
        gap = text[last_end : word.start()]
        key = fold(word[0])
        is_function_word = key in function_words or "'" in key or not may_be_random(word[0])
        is_name = restarts_at_names and word[0].istitle() and last_end > 0 and not _LINE_BREAK_OR_DIGIT.search(gap)
        if word_count and (is_function_word or is_name or not _list_gap().fullmatch(gap)):
            yield _WordRun(run_start, last_end, word_count)
            word_count = 0
        if not is_function_word:
            if word_count == 0:
                run_start = word.start()
            word_count += 1
        last_end = word.end()
    if word_count:
        yield _WordRun(run_start, last_end, word_count)


@cache
def _hyphenated_passphrase() -> regex.Pattern[str]:
    """Four words with hyphens between them: "correct-horse-battery-staple", but not "state-of-the-art"."""
    return regex.compile(r"(?<!\p{L}) (?: (?!(?:the|and)-) \p{L}{3,}+ - ){3} \p{L}{3}", regex.VERBOSE)


@cache
def _list_gap() -> regex.Pattern[str]:
    """What may stand between the words of a recovery phrase: space, commas, bullets and the numbers of a list."""
    return regex.compile(r"(?:[\s,;|/*•\-–(#]|\d\d?[.):]?(?!\d))*+")

"""The measures of phrases and of a line's first words: how often one is shown, and how often it is right.

A threshold is chosen by its last column: the keys that are saved for each wrong guess by what only it lets through.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from assistant.prediction.phrases import phrase_after
from assistant.prediction.predictor import Predictor, Suggestion
from assistant.prediction.showing import worth_showing_at_line_start
from assistant.text.words import WORD, Word, find_words, fold
from models.benchmarks.keystrokes import WORDS_SHOWN, keys_saved_by_taking
from models.benchmarks.report import NO_VALUE, percent, percent_true, print_table

PHRASE_THRESHOLDS = (0.8, 0.7, 0.6, 0.5, 0.4, 0.3)
LINE_START_THRESHOLDS = (0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05)
LETTERS_TYPED = 2
_CACHED_TEXTS = 100
_COLUMNS = ("Shown", "Coverage %", "Precision %", "Keys saved", "Added keys saved for each added wrong guess")

# For each threshold, the keys that each guess has saved. A wrong one has saved none.
Outcomes = Mapping[float, Sequence[int]]


class _Phrase(NamedTuple):
    """A phrase that a threshold lets through, and the keys that it saves."""

    threshold: float
    word_count: int
    saved_keys: int


def print_phrase_precision(predictor: Predictor, texts: Sequence[str]) -> None:
    """Asks for a phrase before each word, and again after its first two letters."""
    requests = [(text, word, caret) for text in texts for word in find_words(text) for caret in _carets_in(word)]
    of_all = defaultdict(list)
    of_several_words = defaultdict(list)
    for phrase in _phrases(predictor, requests):
        of_all[phrase.threshold].append(phrase.saved_keys)
        if phrase.word_count > 1:
            of_several_words[phrase.threshold].append(phrase.saved_keys)
    _print_outcomes("All phrases, by threshold", of_all, len(requests))
    _print_outcomes("Phrases of two words or more", of_several_words, len(requests))


def print_line_start_precision(predictor: Predictor, texts: Sequence[str]) -> None:
    """Asks for a list before the first word of each line but a text's first. It is right if it holds that word."""
    requests = [(text, word) for text in texts for word in find_words(text) if text.endswith("\n", 0, word.start)]
    outcomes = defaultdict(list)
    for text, word in requests:
        suggestions = predictor.predict(text[: word.start], WORDS_SHOWN).suggestions
        for threshold in LINE_START_THRESHOLDS:
            if listed := [fold(each.text) for each in worth_showing_at_line_start(suggestions, threshold)]:
                is_right = fold(word.text) in listed
                outcomes[threshold].append(keys_saved_by_taking(word, word.start, text) if is_right else 0)
    _print_outcomes("Lists at a line's start, by threshold", outcomes, len(requests))


def _carets_in(word: Word) -> list[int]:
    """Where a phrase is asked for. That is never after the word's last letter, nor at the start of the text."""
    after_first_letters = min(word.start + LETTERS_TYPED, word.end - 1)
    return sorted({word.start, after_first_letters} - {0})


def _phrases(predictor: Predictor, requests: Sequence[tuple[str, Word, int]]) -> Iterator[_Phrase]:
    @lru_cache(_CACHED_TEXTS)
    def best_word(before: str) -> list[Suggestion]:
        return predictor.predict(before, 1).suggestions

    closing_mark = lru_cache(_CACHED_TEXTS)(predictor.closing_mark)
    for text, word, caret in requests:
        for first in best_word(text[:caret]):
            for threshold in PHRASE_THRESHOLDS:
                if phrase := phrase_after(best_word, closing_mark, text[:caret], first, threshold):
                    yield _Phrase(threshold, len(phrase.text.split()), _keys_saved(phrase.text, text, word.start))


def _keys_saved(phrase: str, text: str, start: int) -> int:
    """Without the phrase, each further word and its closing mark would take at least one key."""
    end = start + len(phrase)
    if fold(text[start:end]) != fold(phrase) or WORD.match(text, end):
        return 0
    further_words = phrase.count(" ")
    return further_words if phrase[-1].isalnum() else further_words + 1


def _print_outcomes(title: str, outcomes: Outcomes, request_count: int) -> None:
    rows = []
    stricter: Sequence[int] = ()
    for threshold, saved in sorted(outcomes.items(), reverse=True):
        added_wrong = saved.count(0) - stricter.count(0)
        worth = f"{(sum(saved) - sum(stricter)) / added_wrong:.1f}" if added_wrong > 0 else NO_VALUE
        precision = percent_true([keys > 0 for keys in saved])
        rows.append((threshold, len(saved), percent(len(saved) / request_count), precision, sum(saved), worth))
        stricter = saved
    print_table((title, *_COLUMNS), rows)

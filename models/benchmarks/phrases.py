"""The measure of phrase suggestions: how often one is shown, and how often it is right, at each threshold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from assistant.prediction.phrases import phrase_after
from assistant.prediction.predictor import Predictor, Suggestion
from assistant.text.words import WORD, Word, find_words, fold
from models.benchmarks.report import percent, percent_true, print_table

THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
LETTERS_TYPED = 2


def print_phrase_precision(predictor: Predictor, texts: Sequence[str]) -> None:
    """Asks for a phrase before each word, and again after its first two letters."""
    outcomes: dict[float, list[bool]] = defaultdict(list)
    requests = 0
    for text in texts:
        for word in find_words(text):
            for caret in _carets_in(word):
                requests += 1
                for threshold, phrase in _phrases_by_threshold(predictor, text[:caret]):
                    outcomes[threshold].append(_stands_at(phrase, text, word.start))
    rows = [
        (threshold, len(shown), percent(len(shown) / requests), percent_true(shown))
        for threshold, shown in sorted(outcomes.items())
    ]
    print_table(("Probability threshold", "Phrases shown", "Coverage %", "Precision %"), rows)


def _carets_in(word: Word) -> set[int]:
    """Where a phrase is asked for. That is never after the word's last letter, nor at the start of the text."""
    after_first_letters = min(word.start + LETTERS_TYPED, word.end - 1)
    return {word.start, after_first_letters} - {0}


def _phrases_by_threshold(predictor: Predictor, before: str) -> Iterator[tuple[float, str]]:
    def best_word(text: str) -> list[Suggestion]:
        return predictor.predict(text, 1).suggestions

    for first in best_word(before):
        for threshold in THRESHOLDS:
            phrase = phrase_after(best_word, before, first, threshold)
            if not phrase:
                return
            yield threshold, phrase.text


def _stands_at(phrase: str, text: str, start: int) -> bool:
    """Whether the text has the phrase there, in any case and as whole words."""
    end = start + len(phrase)
    return fold(text[start:end]) == fold(phrase) and not WORD.match(text, end)

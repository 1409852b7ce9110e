"""Prediction for a text that grows key by key, as `predict --jsonl` is given it."""

from functools import lru_cache

from assistant.prediction.predictor import Predictor, Suggestion
from assistant.text.words import begun_word, fold


class IncrementalPredictor:
    """A predictor that does not suggest a word twice for the same place.

    If "the" is suggested after "t" and the next text ends in "th", the typist has passed it over and means another.
    """

    def __init__(self, predictor: Predictor) -> None:
        self._answering = lru_cache(maxsize=1)(predictor.answering)
        self._last_before = ""
        self._passed: set[str] = set()

    def suggest(self, before: str, count: int, message: str = "", after: str = "") -> list[Suggestion]:
        """The best words but for those that were passed over since the word at the caret began."""
        if not self._is_one_letter_on(before):
            self._passed = set()
        suggestions = self._answering(message, after).predict(before, count, self._passed).suggestions
        self._last_before = before
        self._passed |= {fold(suggestion.text) for suggestion in suggestions}
        return suggestions

    def _is_one_letter_on(self, before: str) -> bool:
        return bool(begun_word(before)) and before[:-1] == self._last_before

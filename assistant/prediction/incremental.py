"""Suggestions for one text after another, without the words that the typist has passed over."""

from assistant.prediction.predictor import Predictor, Suggestion
from assistant.text.words import begun_word, fold


class IncrementalPredictor:
    def __init__(self, predictor: Predictor, count: int) -> None:
        self._predictor, self._count = predictor, count
        self._before = ""
        self._passed: set[str] = set()

    def suggest(self, before: str) -> list[Suggestion]:
        """A text that extends the last one by a letter counts as typing on."""
        if not (len(before) == len(self._before) + 1 and before.startswith(self._before) and begun_word(before)):
            self._passed = set()
        suggestions = self._predictor.predict(before, self._count, self._passed).suggestions
        self._before = before
        self._passed |= {fold(suggestion.text) for suggestion in suggestions}
        return suggestions

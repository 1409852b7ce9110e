"""Ranks whole words for the caret's place."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from assistant.language.lexicon import Lexicon
from assistant.language.model import QUICK, LanguageModel
from assistant.text.sentences import at_line_start, ends_sentence
from assistant.text.words import LONGEST_WORD, begun_word, capitalise, fold, in_case_of, with_apostrophes_of

# The chance that the letters so far are a slip, or begin a word that the lexicon lacks. It keeps "Tehran"
# from looking certain after "teh".
UNLISTED = 3e-6
# How much less likely a word is when its first letter was typed in the other case.
TYPED_CAPITAL_FOR_SMALL = 0.02
TYPED_SMALL_FOR_CAPITAL = 0.2


@dataclass(frozen=True)
class Suggestion:
    text: str
    probability: float


@dataclass(frozen=True)
class Prediction:
    suggestions: list[Suggestion]
    # The probability that the letters before the caret are already the whole word.
    finished: float = 0.0


class Predictor:
    def __init__(self, lexicon: Lexicon, model: LanguageModel) -> None:
        self._lexicon = lexicon
        self._model = model

    def predict(self, before: str, count: int, passed: Collection[str] = ()) -> Prediction:
        """The next word after a space, else completions. `passed` holds folded words to leave out."""
        begun = begun_word(before)
        if len(begun) > LONGEST_WORD:
            return Prediction([])
        context = before[: len(before) - len(begun)]
        if not begun and context.endswith(tuple(",.;:!?")):
            context += " "
        starts_sentence = at_line_start(context) or ends_sentence(context)

        forms: dict[str, dict[str, float]] = defaultdict(dict)
        for form, probability in self._model.next_words(context, begun, QUICK).items():
            forms[fold(form)][form] = probability * _case_fit(begun, form, starts_sentence)
        chances = {key: sum(variants.values()) for key, variants in forms.items()}
        total = sum(chances.values()) + UNLISTED if begun else 1.0
        finished = chances.pop(fold(begun), 0.0) / total

        keys = [key for key in chances if key not in passed and key not in self._lexicon.offensive]
        suggestions = []
        for key in sorted(keys, key=chances.__getitem__, reverse=True)[:count]:
            form = self._fitting_form(forms[key], begun, starts_sentence)
            suggestions.append(Suggestion(with_apostrophes_of(before[-500:], form), chances[key] / total))
        return Prediction(suggestions, finished)

    def _fitting_form(self, variants: dict[str, float], begun: str, starts_sentence: bool) -> str:
        form = max(variants, key=variants.__getitem__)
        if not begun:
            return capitalise(form) if starts_sentence else form
        # The typed case stands, but for a capital that belongs to the word itself.
        if begun.islower() and (starts_sentence or form != self._lexicon.proper_form(fold(form))):
            form = self._lexicon.usual_form(fold(form))
        return in_case_of(begun, form)


def _case_fit(begun: str, form: str, starts_sentence: bool) -> float:
    if not begun or starts_sentence or begun[0].isupper() == form[0].isupper():
        return 1.0
    return TYPED_SMALL_FOR_CAPITAL if form[0].isupper() else TYPED_CAPITAL_FOR_SMALL

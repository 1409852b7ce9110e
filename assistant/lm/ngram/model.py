"""The n-gram scorer, over any store of counts."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from random import Random

from assistant.lm.model import Budget, Measurement, sample
from assistant.lm.ngram.counts import Counts, Followers
from assistant.lm.ngram.tokens import BOUNDARY, OTHER, history_of, is_word, tokenise
from assistant.text.words import capitalise, fold

# What stupid backoff pays for each word of context that it gives up (Brants and others, 2007).
BACKOFF_FACTOR = 0.4
# For correction, an unknown word is as likely as a rare one, less this many nats for each letter: about what it
# costs the neural model.
UNKNOWN_LETTER_NATS = 1.0
RARE_WORD_PROBABILITY = 1e-8
# Generation draws from this many followers of each context.
SAMPLED_FOLLOWERS = 200
WINDOW_CHARACTERS = 1000


class Smoothing(Enum):
    """How a word is scored that is new in its context. The values are those of the setting."""

    INTERPOLATION = "interpolation"
    # Stupid backoff, whose scores rank well but do not sum to 1.
    BACKOFF = "backoff"


@dataclass(frozen=True)
class Interpolation:
    """The weights of interpolated smoothing, with an entry for each length of context from one word up."""

    # What each follower's count is lessened by.
    discounts: Sequence[float]
    # The count that is given to the shorter context, besides the discounts.
    strengths: Sequence[float]


# From models/tune_ngrams.py, on Common Voice, Taskmaster and Tatoeba.
TUNED = Interpolation(discounts=(0.7, 0.95, 0.95, 0.95), strengths=(8.0, 4.0, 8.0, 32.0))


class NgramModel:
    """The `LanguageModel` for a store of n-gram counts.

    A word's probability starts as its frequency. Each longer context that has been seen then refines it: for "new "
    it is mostly how often the word followed "new", and for the rest that frequency.
    """

    family = "ngram"

    def __init__(self, counts: Counts, interpolation: Interpolation | None = TUNED) -> None:
        """With no `interpolation` it uses stupid backoff."""
        self._counts = counts
        self._interpolation = interpolation

    @classmethod
    def smoothed(cls, counts: Counts, smoothing: Smoothing, weights: Interpolation = TUNED) -> "NgramModel":
        """The model with the chosen smoothing. Only interpolation uses `weights`."""
        return cls(counts, weights if smoothing is Smoothing.INTERPOLATION else None)

    def window_start(self, text: str) -> int:
        return max(0, len(text) - WINDOW_CHARACTERS)

    def next_words(
        self, context: str, prefixes: Mapping[str, float], budget: Budget, also: Iterable[str] = ()
    ) -> dict[str, float]:
        levels = self._levels(context)
        weights = dict.fromkeys(map(fold, also), 1.0)
        for prefix, weight in prefixes.items():
            for level in levels:
                for key in level.best(prefix, budget.followers):
                    weights[key] = max(weight, weights.get(key, 0.0))
        keys = list(filter(is_word, weights))
        scored = zip(keys, self._probabilities(levels, keys), strict=True)
        return {self._counts.form(key): weights[key] * probability for key, probability in scored if probability}

    def score(self, context: str, endings: Sequence[str]) -> list[float]:
        history = history_of(context, self._counts.order - 1)
        return [
            sum(
                math.log(probability) if probability else _log_probability_of_unknown(key)
                for key, probability in self._token_by_token(history, ending)
            )
            for ending in endings
        ]

    def estimate(self, context: str, ending: str, words: Sequence[str]) -> list[float]:
        return self.score(context + ending, words)

    def measure(self, text: str) -> Measurement:
        """Words that the model lacks are counted apart, and left out."""
        probabilities = [probability for _, probability in self._token_by_token([BOUNDARY], text)]
        known = [probability for probability in probabilities if probability]
        (vocabulary,) = self._counts.followers([])
        return Measurement(sum(map(math.log, known)), len(known), vocabulary.kinds, len(probabilities) - len(known))

    def generate(self, context: str, length: int, temperature: float, random: Random) -> str:
        text = context
        for _ in range(length):
            levels = self._levels(text)
            keys = sorted({key for level in levels for key in level.best("", SAMPLED_FOLLOWERS)} - {OTHER})
            token = self._counts.form(keys[sample(self._probabilities(levels, keys), temperature, random)])
            if history_of(text, 1) == [BOUNDARY]:
                token = capitalise(token)
            if is_word(token) and text and not text[-1].isspace():
                text += " "
            text += token
        return text[len(context) :]

    def _levels(self, context: str) -> list[Followers]:
        """The followers of no context, of the last word, of the last two, and so on."""
        return self._counts.followers(history_of(context, self._counts.order - 1))

    def _token_by_token(self, history: list[str], text: str) -> Iterator[tuple[str, float]]:
        """Yields each key of `text`, with its probability after `history` and the keys before it."""
        for key in tokenise(fold(text)):
            (probability,) = self._probabilities(self._counts.followers(history), [key])
            yield key, probability
            history = [*history[-self._counts.order :], key]

    def _probabilities(self, levels: Sequence[Followers], keys: Sequence[str]) -> list[float]:
        """Each key's probability in the longest context of `levels`. It is 0 for a key that the model lacks."""
        vocabulary, *contexts = levels
        probabilities = [count / (vocabulary.total or 1) for count in vocabulary.counts(keys)]
        for index, followers in enumerate(contexts):
            if not followers.kinds:
                continue
            # Each key's count in this context, and its probability in the shorter one.
            pairs = zip(followers.counts(keys), probabilities, strict=True)
            if self._interpolation:
                discount = self._interpolation.discounts[index]
                scale = 1 / (followers.total + self._interpolation.strengths[index])
                left_over = 1 - (followers.kept - discount * followers.kinds) * scale
                probabilities = [
                    (count - discount) * scale + left_over * shorter if count else left_over * shorter
                    for count, shorter in pairs
                ]
            else:
                probabilities = [
                    count / followers.total if count else BACKOFF_FACTOR * shorter for count, shorter in pairs
                ]
        return probabilities


def _log_probability_of_unknown(key: str) -> float:
    letters = len(key) if is_word(key) else 0
    return math.log(RARE_WORD_PROBABILITY) - UNKNOWN_LETTER_NATS * letters

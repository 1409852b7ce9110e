"""The n-gram scorer, over any store of counts."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from assistant.lm.model import Budget, Measurement, sample
from assistant.lm.ngram.counts import Counts, Followers
from assistant.lm.ngram.tokens import BOUNDARY, OTHER, history_of, is_word, tokenise
from assistant.text.words import capitalise, fold

# What stupid backoff pays for each word of context that it gives up (Brants and others, 2007).
BACKOFF = 0.4
# For correction, an unknown word is as likely as a rare one, less this many nats for each letter: about what it
# costs the neural model.
UNKNOWN_LETTER = 1.0
RARE_WORD = 1e-8
# Generation draws from this many followers of each context.
DRAWN_FROM = 200


@dataclass(frozen=True)
class Interpolation:
    """From one word of context up: what each count is lessened by, and the count given to the shorter context."""

    discounts: Sequence[float]
    strengths: Sequence[float]


# From models/tune_ngrams.py, on Common Voice, Taskmaster and Tatoeba.
TUNED = Interpolation(discounts=(0.7, 0.95, 0.95, 0.95), strengths=(8.0, 4.0, 8.0, 32.0))


class NgramModel:
    family = "ngram"

    def __init__(self, counts: Counts, interpolation: Interpolation | None = TUNED) -> None:
        """With no `interpolation` it uses stupid backoff, whose scores rank well but do not sum to 1."""
        self._counts = counts
        self._interpolation = interpolation

    def window_start(self, text: str) -> int:
        return max(0, len(text) - 1000)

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
        chances = zip(keys, self._chances(levels, keys), strict=True)
        return {self._counts.form(key): weights[key] * chance for key, chance in chances if chance}

    def score(self, context: str, endings: Sequence[str]) -> list[float]:
        history = history_of(context, self._counts.order - 1)
        return [
            sum(
                math.log(chance) if chance else math.log(RARE_WORD) - UNKNOWN_LETTER * len(key) * is_word(key)
                for key, chance in self._running(history, tokenise(fold(ending)))
            )
            for ending in endings
        ]

    def estimate(self, context: str, ending: str, words: Sequence[str]) -> list[float]:
        return self.score(context + ending, words)

    def measure(self, text: str) -> Measurement:
        """Words that the model lacks are counted apart, and left out."""
        chances = [chance for _, chance in self._running([BOUNDARY], tokenise(fold(text)))]
        known = list(filter(None, chances))
        choices = self._counts.followers([])[0].kinds
        return Measurement(sum(map(math.log, known)), len(known), choices, len(chances) - len(known))

    def generate(self, context: str, length: int, temperature: float, random: Random) -> str:
        text = ""
        for _ in range(length):
            levels = self._levels(context + text)
            keys = sorted({key for level in levels for key in level.best("", DRAWN_FROM)} - {OTHER})
            token = self._counts.form(keys[sample(self._chances(levels, keys), temperature, random)])
            if history_of(context + text, 1) == [BOUNDARY]:
                token = capitalise(token)
            text += f" {token}" if is_word(token) and (context + text)[-1:].strip() else token
        return text

    def _levels(self, context: str) -> list[Followers]:
        return self._counts.followers(history_of(context, self._counts.order - 1))

    def _running(self, history: list[str], keys: Sequence[str]) -> Iterable[tuple[str, float]]:
        for key in keys:
            yield key, self._chances(self._counts.followers(history), [key])[0]
            history = [*history[-self._counts.order :], key]

    def _chances(self, levels: Sequence[Followers], keys: Sequence[str]) -> list[float]:
        chances = [count / (levels[0].total or 1) for count in levels[0].counts(keys)]
        for depth, level in enumerate(levels[1:]):
            if not level.kinds:
                continue
            pairs = zip(level.counts(keys), chances, strict=True)
            if weights := self._interpolation:
                discount, scale = weights.discounts[depth], 1 / (level.total + weights.strengths[depth])
                rest = 1 - (level.kept - discount * level.kinds) * scale
                chances = [
                    (count - discount) * scale + rest * below if count else rest * below for count, below in pairs
                ]
            else:
                chances = [count / level.total if count else BACKOFF * below for count, below in pairs]
        return chances

"""The interface that prediction and correction use for every language model, neural or n-gram."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Budget:
    """The limits on how much work a search for the next word may do beyond the pass over the context."""

    # The words taken from the neural model's first distribution, and further ones of several tokens.
    candidates: int
    long_candidates: int
    # The words taken from each context of an n-gram model.
    followers: int
    # The most tokens that each further pass may run.
    passes: tuple[int, ...]
    # A token is run only if it puts at least this share of the candidates' probability in doubt.
    least_doubt: float = 0.0


QUICK = Budget(candidates=40, long_candidates=0, followers=8, passes=(6,), least_doubt=0.01)
# Every first token is run, for where its word ends. Then a beam of 16 paths follows the lexicon to 6 tokens.
WIDE = Budget(candidates=256, long_candidates=128, followers=20, passes=(276, 16, 16, 16, 16, 16))
SEARCHES = {"quick": QUICK, "wide": WIDE}


@dataclass(frozen=True)
class Measurement:
    """How well a model predicts a text: the figures from which a perplexity is computed."""

    log_probability: float
    tokens: int
    # The tokens that the model chooses among, which is also the perplexity of a uniform guess.
    choices: int
    # The words that the model lacks, which are in neither `tokens` nor `log_probability`.
    unknown: int = 0


class LanguageModel(Protocol):
    """A model that gives probabilities to words in their context. It takes and returns text, never tokens."""

    @property
    def family(self) -> str:
        """Either "neural" or "ngram". The guard has weights for each."""

    def window_start(self, text: str) -> int:
        """Where the part of `text` begins that the model reads."""

    def next_words(
        self, context: str, prefixes: Mapping[str, float], budget: Budget, also: Iterable[str] = ()
    ) -> dict[str, float]:
        """The likeliest whole words after `context` that start with a folded prefix, and the words in `also`.

        Each has its probability, times its prefix's weight. Each way to write a word has an entry of its own.
        """

    def score(self, context: str, endings: Sequence[str]) -> list[float]:
        """The log probability of each ending after `context`. A final space means "a word ends here"."""

    def estimate(self, context: str, ending: str, words: Sequence[str]) -> list[float]:
        """A rough log probability of each word after `context + ending`, cheap once `ending` is scored."""

    def measure(self, text: str) -> Measurement:
        """Scores a text of any length, for its perplexity."""

    def generate(self, context: str, length: int, temperature: float, random: Random) -> str:
        """Samples `length` tokens that go on from `context`, and returns their text."""


def sample(chances: ArrayLike, temperature: float, random: Random) -> int:
    """The index of one entry, drawn by its chance to the power 1 / temperature. At 0 it is the likeliest."""
    weights = np.asarray(chances, np.float64)
    if temperature == 0:
        return int(weights.argmax())
    cumulative = np.cumsum((weights / weights.max()) ** (1 / temperature))
    return int(np.searchsorted(cumulative, random.random() * cumulative[-1], side="right"))

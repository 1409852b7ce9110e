"""What prediction and correction ask of a language model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Budget:
    """How much work a search for the next word may do beyond the pass over the context."""

    candidates: int
    passes: int
    tokens_per_pass: int
    # A token is run only if it puts at least this share of the candidates' probability in doubt.
    least_doubt: float


QUICK = Budget(candidates=48, passes=1, tokens_per_pass=6, least_doubt=0.02)


class LanguageModel(Protocol):
    def window_start(self, text: str) -> int:
        """Where the part of `text` begins that the model reads. It moves seldom as the text grows."""

    def next_words(self, context: str, begun: str, budget: Budget) -> dict[str, float]:
        """The likeliest whole words after `context` that start with `begun`, with their probabilities.

        Case is ignored in `begun`. Each way to write a word has an entry of its own.
        """

    def score(self, context: str, endings: Sequence[str]) -> list[float]:
        """The log probability of each ending after `context`. A final space means "a word ends here"."""

    def estimate(self, context: str, ending: str, words: Sequence[str]) -> list[float]:
        """A rough log probability of each word after `context + ending`, cheap once `ending` is scored."""

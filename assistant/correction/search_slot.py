"""The search's record of one word."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from assistant.correction.fix import Proposal, Reading
from assistant.text.words import Word

# A word that is not suspect goes to the guard only if another reading comes this near to the one as typed.
# It was chosen on the tuning half of the correction benchmark.
_CONTESTED_WITHIN_NATS = 2.5


@dataclass(frozen=True)
class LocalFit:
    """The two parts of a `Fit` that depend only on the words beside a reading."""

    log_probability: float
    support: float


@dataclass(eq=False)
class SearchSlot:
    """One word of a passage, with its readings and their scores so far."""

    word: Word
    # The cost of leaving the word as typed, in nats.
    doubt: float = 0.0
    is_suspect: bool = False
    proposals: Sequence[Proposal] = ()
    # The proposals that are scored however little they promise.
    required: Collection[Proposal] = ()
    # The reading that the other words are scored beside.
    chosen: Reading = None
    # These compare only within the slot. Higher is better.
    scores: dict[Reading, float] = field(default_factory=dict)
    local_fits: dict[Reading, LocalFit] = field(default_factory=dict)

    @property
    def is_contested(self) -> bool:
        """Whether a proposal was scored that the guard should judge."""
        rivals = [score for reading, score in self.scores.items() if reading]
        if not rivals:
            return False
        return self.is_suspect or max(rivals) > self.scores[None] - _CONTESTED_WITHIN_NATS

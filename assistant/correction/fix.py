"""What the stages of correction hand to one another."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from assistant.text.edit import Edit


class Kind(StrEnum):
    SPELLING = "spelling"
    REAL_WORD = "real-word"
    SPACING = "spacing"
    APOSTROPHE = "apostrophe"
    CAPITAL = "capital"
    DOUBLED = "doubled"
    GRAMMAR = "grammar"


class Verdict(StrEnum):
    """From worst to best."""

    REFUSE = "refuse"
    PROPOSE = "propose"
    APPLY = "apply"


@dataclass(frozen=True)
class CorrectionOptions:
    """Which fixes the user wants, in the settings' words."""

    kinds: Collection[str] = tuple(Kind)
    boldness: str = "normal"
    dialect: str = "any"


@dataclass(frozen=True)
class Proposal:
    edit: Edit
    kind: Kind
    # -log P(the old text is typed | the new one is meant, and the writer errs here), in nats.
    cost: float


@dataclass(frozen=True)
class Evidence:
    """How one proposal stands in its context."""

    confidence: float
    # The probability that the text is right as it is.
    as_typed: float
    # The likeliest replacement with another meaning, and its probability.
    rival: str = ""
    rival_probability: float = 0.0
    # Whether the typed word is in doubt in any context, as an unknown or a very rare one is.
    suspect: bool = False


@dataclass(frozen=True)
class Fix:
    edit: Edit
    kind: Kind
    confidence: float
    verdict: Verdict
    reason: str

    def shifted(self, by: int) -> "Fix":
        return replace(self, edit=self.edit.shifted(by))


def allowed(fixes: Iterable[Fix]) -> list[Fix]:
    return [fix for fix in fixes if fix.verdict is not Verdict.REFUSE]

"""The values that the stages of correction hand to one another: proposals, the evidence on them, and fixes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from rapidfuzz.distance import OSA

from assistant.text.edit import Edit, apply_edits
from assistant.text.words import fold

# This stands in for a rule's name where the edit was made elsewhere, as by a T5 corrector.
REWRITE_RULE = "rewrite"


class Kind(StrEnum):
    """The kind of error that a fix repairs."""

    SPELLING = "spelling"
    REAL_WORD = "real-word"
    SPACING = "spacing"
    APOSTROPHE = "apostrophe"
    CAPITAL = "capital"
    DOUBLED = "doubled"
    # What a word's neighbours are enough to show: "a apple", "she have".
    GRAMMAR = "grammar"
    # The rest take a look at the whole sentence.
    ARTICLE = "article"
    PREPOSITION = "preposition"
    AGREEMENT = "agreement"
    VERB_FORM = "verb-form"
    TENSE = "tense"
    NUMBER = "number"
    WORD_FORM = "word-form"
    STRUCTURE = "structure"
    PHRASE = "phrase"
    PUNCTUATION = "punctuation"


# The kinds that are found word by word, and so can be at each key, and those that the grammar check finds.
WORD_KINDS = (Kind.SPELLING, Kind.REAL_WORD, Kind.SPACING, Kind.APOSTROPHE, Kind.CAPITAL, Kind.DOUBLED, Kind.GRAMMAR)
SENTENCE_KINDS = tuple(kind for kind in Kind if kind not in WORD_KINDS)


class Verdict(StrEnum):
    """What may be done with a fix, from worst to best."""

    REFUSE = "refuse"
    PROPOSE = "propose"
    APPLY = "apply"


@dataclass(frozen=True)
class CorrectionOptions:
    """The settings that say which fixes the user wants."""

    kinds: Collection[str] = tuple(Kind)
    boldness: str = "normal"
    dialect: str = "any"


@dataclass(frozen=True)
class Proposal:
    """An edit that the writer may have meant, before anything has weighed it."""

    edit: Edit
    kind: Kind
    # -log P(the old text is typed | the new one is meant, and the writer errs here), in nats.
    cost: float
    # Whether it puts in one of the writer's own words.
    is_own_word: bool = False
    # The name and the lesson of the rule that made it. They play no part in how it is judged.
    rule: str = field(default=REWRITE_RULE, compare=False)
    lesson: str = field(default="", compare=False)

    @property
    def slips(self) -> int:
        """How many letters it adds, drops, replaces or swaps, whatever their case."""
        return OSA.distance(fold(self.edit.old), fold(self.edit.new))


# One way to read a word. None leaves it as typed.
Reading = Proposal | None


@dataclass(frozen=True)
class Fit:
    """How well one reading suits its place, by the language model alone. All three are in nats."""

    # How much likelier the passage is with this reading than as typed.
    gain: float
    # The log probability of the reading after the words before it.
    log_probability: float
    # How much likelier the next two words are after it than they are anywhere.
    support: float


@dataclass(frozen=True)
class Evidence:
    """What the search found out about one word: the readings that it scored, the one as typed among them."""

    fits: Mapping[Reading, Fit]
    # Whether the typed word is in doubt in any context, as an unknown or a very rare one is.
    is_suspect: bool

    @property
    def proposals(self) -> list[Proposal]:
        """The readings other than the one as typed."""
        return [reading for reading in self.fits if reading]


@dataclass(frozen=True)
class Fix:
    """An edit with the guard's verdict on it."""

    edit: Edit
    kind: Kind
    confidence: float
    verdict: Verdict
    reason: str
    # The name of the rule that made it.
    rule: str = REWRITE_RULE
    # That rule's sentence which teaches why. The reason ends with it.
    lesson: str = ""

    @classmethod
    def of_non_word(cls, edit: Edit) -> "Fix":
        """Returns a fix that changes nothing, and only marks a string that is no word."""
        return cls(edit, Kind.SPELLING, 0.0, Verdict.PROPOSE, f"“{edit.old}” is not in the dictionary.")

    def credited_to(self, rule: str, lesson: str) -> "Fix":
        """Returns the fix with its rule's name, and with that rule's lesson as its reason unless it is refused."""
        if self.verdict is Verdict.REFUSE:
            return replace(self, rule=rule)
        return replace(self, rule=rule, reason=f"“{self.edit.old}” → “{self.edit.new}”: {lesson}", lesson=lesson)

    def with_replacement(self, new: str) -> "Fix":
        """Returns the same fix in another case or spelling, with its reason to match."""
        reason = self.reason.replace(f"→ “{self.edit.new}”", f"→ “{new}”", 1)
        return replace(self, edit=replace(self.edit, new=new), reason=reason)

    def shifted(self, by: int) -> "Fix":
        return replace(self, edit=self.edit.shifted(by))


def allowed(fixes: Iterable[Fix]) -> list[Fix]:
    """Returns the fixes that the guard has not refused."""
    return [fix for fix in fixes if fix.verdict is not Verdict.REFUSE]


def with_fixes_made(text: str, fixes: Iterable[Fix]) -> str:
    return apply_edits(text, [fix.edit for fix in fixes])


def with_others_between(fixes: Iterable[Fix], others: Iterable[Fix]) -> list[Fix]:
    """Returns the fixes in order, with each of the others that overlaps none of them, nor an other before it."""
    kept = list(fixes)
    for other in others:
        if not any(other.edit.overlaps(fix.edit) for fix in kept):
            kept.append(other)
    return sorted(kept, key=lambda fix: fix.edit)

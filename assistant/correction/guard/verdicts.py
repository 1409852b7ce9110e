"""Makes the `Fix` for a verdict, with its reason in words. Every verdict passes through here, and is logged."""

from assistant.correction.fix import Fix, Kind, Proposal, Verdict
from assistant.correction.guard.reasons import REPAIR_REASONS, Reason
from assistant.correction.word_in_context import WordInContext
from assistant.debug import log
from assistant.text.edit import Edit

# For a change that follows from a rule and that no model weighs: plainly harmless, yet not for autocorrect.
UNWEIGHED_CONFIDENCE = 0.9


def refused(edit: Edit, reason: Reason, kind: Kind = Kind.SPACING, confidence: float = 0.0, detail: str = "") -> Fix:
    """A fix that is never offered. `detail` fills the gap in a reason that has one."""
    return _logged(Fix(edit, kind, confidence, Verdict.REFUSE, _sentence(edit, reason, detail)), reason)


def accepted(proposal: Proposal, verdict: Verdict, confidence: float) -> Fix:
    """A weighed proposal that is let through, to be proposed or applied."""
    reason = REPAIR_REASONS[proposal.kind]
    return _logged(Fix(proposal.edit, proposal.kind, confidence, verdict, _sentence(proposal.edit, reason)), reason)


def proposed_by_rule(edit: Edit, kind: Kind, reason: Reason | None = None) -> Fix:
    """A proposed change that leaves the words as they are, such as a capital or a last full stop."""
    reason = reason or REPAIR_REASONS[kind]
    return _logged(Fix(edit, kind, UNWEIGHED_CONFIDENCE, Verdict.PROPOSE, _sentence(edit, reason)), reason)


def judge_spaces(edit: Edit, keeps_layout: bool) -> Fix:
    """The verdict on a rewrite whose words agree, as an edit of the whole text."""
    if keeps_layout:
        reason = Reason.CHANGES_SPACES
        return _logged(Fix(edit, Kind.SPACING, UNWEIGHED_CONFIDENCE, Verdict.PROPOSE, reason.value), reason)
    reason = Reason.CHANGES_LAYOUT
    return _logged(Fix(edit, Kind.SPACING, 0.0, Verdict.REFUSE, reason.value), reason)


def judge_respelling(word: WordInContext, edit: Edit) -> Fix:
    """The verdict on a change of dialect. The other spelling is no error, so it is never applied, nor put in a name."""
    if word.looks_like_name:
        return refused(edit, Reason.CHANGES_NAME, Kind.SPELLING)
    return proposed_by_rule(edit, Kind.SPELLING, Reason.FOLLOWS_DIALECT)


def _sentence(edit: Edit, reason: Reason, detail: str = "") -> str:
    return f"“{edit.old}” → “{edit.new}” {reason.value.format(detail=detail)}."


def _logged(fix: Fix, reason: Reason) -> Fix:
    """Logs the reason by its name, because its sentence quotes the user's words."""
    log.debug(
        "Verdict %s for kind %s: %s, confidence %.2f, at %s",
        fix.verdict,
        fix.kind,
        reason,
        fix.confidence,
        fix.edit.start,
    )
    return fix

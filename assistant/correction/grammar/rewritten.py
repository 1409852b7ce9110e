"""The second hearing of a rewrite, for the changes that were refused as changes of single words.

Each may be a fix of grammar. It counts as one only if a rule of ours makes the very same change, and then it gets the
verdict that ours would. So from "I am student" to "I am a student", the added "a" is judged as a missing article.
"""

import math
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

from assistant.correction.fix import Fix, Kind, Verdict
from assistant.correction.grammar.candidates import Candidate
from assistant.correction.grammar.check import MOST_FIXES, GrammarCheck
from assistant.correction.grammar.register import kinds_that_suit
from assistant.correction.grammar.sentence import Sentence
from assistant.correction.guard.grammar_meaning import objection_to
from assistant.correction.passages import Passage
from assistant.english.lexicon import Lexicon
from assistant.text.edit import Edit
from assistant.text.words import unify_typography

# That someone else has found the same change is evidence too, so its threshold is lower by this many nats.
REWRITE_ALLOWANCE_NATS = 0.5
# No fix of grammar changes more tokens than this.
_MOST_TOKENS_OF_FIX = 4


def judge_as_grammar(
    check: GrammarCheck, lexicon: Lexicon, passage: Passage, changes: Sequence[Edit], fixes: Sequence[Fix]
) -> list[Fix]:
    """Returns the passage's `fixes`, with verdicts of grammar in the place of the refusals that they account for.

    `changes` are the rewrite's differences in the passage, which `fixes` have judged.
    """
    refusals = [fix for fix in fixes if fix.verdict is Verdict.REFUSE]
    passed = [change for change in changes if not any(_touch(change, refusal.edit, gap=0) for refusal in refusals)]
    sentence = Sentence(passage, list(map(_as_made, passed)), lexicon)
    target = _texts(Sentence(passage, list(map(_as_made, changes)), lexicon))
    if Levenshtein.distance(_texts(sentence), target) > MOST_FIXES * _MOST_TOKENS_OF_FIX:
        return list(fixes)

    verdicts: list[Fix] = []
    while len(verdicts) < MOST_FIXES and (best := _next_part(check, sentence, target)):
        candidate, fix = best
        if fix.verdict is Verdict.REFUSE:
            verdicts += [fix] if _says_more(candidate, refusals) else []
            break
        verdicts.append(fix)
        sentence = sentence.with_fix(fix)
    if not verdicts:
        return list(fixes)
    standing = [refusal for refusal in refusals if not any(_touch(refusal.edit, fix.edit, gap=1) for fix in verdicts)]
    is_refused_anew = any(fix.verdict is Verdict.REFUSE for fix in verdicts)
    if _texts(sentence) == target:
        standing = []
    elif not standing and not is_refused_anew:
        return list(fixes)
    kept = [fix for fix in fixes if fix not in refusals and not any(fix.edit.overlaps(each.edit) for each in verdicts)]
    return [*kept, *standing, *verdicts]


def _says_more(candidate: Candidate, refusals: Sequence[Fix]) -> bool:
    """Whether the refusal as grammar gives the better reason. A doubt says more only than "adds content" does."""
    swaps = [old.edit for old in refusals if old.edit.old and old.edit.new]
    is_doubt = objection_to(candidate) is None
    return not is_doubt or not any(map(candidate.edit.overlaps, swaps))


def _next_part(check: GrammarCheck, sentence: Sentence, target: Sequence[str]) -> tuple[Candidate, Fix] | None:
    """Of the candidates that are a part of the rewrite, returns the one with the best verdict, and that verdict."""
    if _texts(sentence) == target:
        return None
    candidates = check.candidates(sentence, -math.inf, kinds_that_suit(sentence))
    wanted = {text.lower() for text in target}
    possible = (each for each in candidates if wanted.issuperset(text.lower() for text in each.change.new))
    parts = [candidate for candidate in possible if _is_part_of_rewrite(candidate, sentence, target)]
    gains = check.gains(sentence, [part.edit for part in parts])
    judged = [(part, check.guard.judge(part, gains[part.edit], REWRITE_ALLOWANCE_NATS)) for part in parts]
    return max(judged, key=lambda each: (each[1].verdict is not Verdict.REFUSE, each[1].confidence), default=None)


def _is_part_of_rewrite(candidate: Candidate, sentence: Sentence, target: Sequence[str]) -> bool:
    """Whether all that the candidate changes lies on a shortest way from the sentence to the target."""
    before = _texts(sentence)
    after = _texts(sentence.with_fix(_as_made(candidate.edit)))
    own_distance = Levenshtein.distance(before, after)
    return own_distance > 0 and own_distance + Levenshtein.distance(after, target) == Levenshtein.distance(
        before, target
    )


def _as_made(edit: Edit) -> Fix:
    """Returns the edit as a fix that stands, for a `Sentence` to write in."""
    return Fix(edit, Kind.SPACING, confidence=1.0, verdict=Verdict.APPLY, reason="")


def _texts(sentence: Sentence) -> list[str]:
    return [unify_typography(token.text) for token in sentence.tokens]


def _touch(one: Edit, other: Edit, gap: int) -> bool:
    """Whether at most `gap` characters lie between the edits. Unlike an overlap, this holds for an insertion too."""
    return one.start <= other.end + gap and other.start <= one.end + gap

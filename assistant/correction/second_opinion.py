"""Adds a rewriting model's edits to our own fixes. Each goes through the guard, so any model is safe to ask."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from assistant.correction.corrector import Corrector
from assistant.correction.fix import SENTENCE_KINDS, Fix, allowed, with_fixes_made
from assistant.correction.habits import Habits
from assistant.correction.passages import Passage, find_passages
from assistant.correction.rewrite import judge_rewrite
from assistant.correction.rules.spelling.dialect import in_dialect
from assistant.text.edit import Edit, apply_edits, inverse_edits
from assistant.text.normal_form import NormalText
from assistant.text.words import WORD, fold, in_case_of, with_apostrophes_of

# Takes a sentence, and returns it as a model would have it.
Rewrite = Callable[[str], str]


def with_second_opinion(
    corrector: Corrector,
    rewrite: Rewrite,
    text: str,
    start: int = 0,
    progress: Callable[[int], None] = lambda done: None,
) -> list[Fix]:
    """Returns what `Corrector.fixes` does, with the model's fixes among them.

    The model reads each sentence with our fixes made, and may not change those.
    """
    normal = NormalText(text)
    normal_start = normal.normal_position(start)
    passages = find_passages(normal.text, normal_start)
    judged = corrector.judge_passages(normal.text, normal_start)
    fixes: list[Fix] = []
    for passage, (done, found) in zip(passages, judged, strict=True):
        ours = allowed(found)
        fixes += ours
        fixes += _further_fixes(corrector, rewrite, passage, ours)
        progress(normal.original_position(done))
    fixes = [replace(fix, edit=normal.original_edit(fix.edit)) for fix in fixes if fix.edit.start >= normal_start]
    return sorted(fixes, key=lambda fix: fix.edit)


def safe_fixes(corrector: Corrector, typed: str, rewritten: str) -> list[Fix]:
    """Returns the rewrite's changes of words that the guard lets through.

    A change may have passed only beside one that did not, so what is left is judged again until all of it passes.
    Capitals and punctuation are left to the writer, whose habits a model does not know.
    """
    while True:
        passed = allowed(judge_rewrite(corrector, typed, rewritten))
        kept = [_in_writers_style(corrector, typed, fix) for fix in passed if _changes_words_alone(fix.edit)]
        narrower = with_fixes_made(typed, kept)
        if not kept or narrower == rewritten:
            return kept
        rewritten = narrower


def _further_fixes(corrector: Corrector, rewrite: Rewrite, passage: Passage, ours: Sequence[Fix]) -> Iterator[Fix]:
    """Yields the model's fixes for one passage, at their places in the text as typed."""
    if passage.is_foreign(corrector.lexicon) or (not ours and corrector.is_mostly_unknown(passage)):
        return
    our_edits = [fix.edit.shifted(-passage.start) for fix in ours]
    fixed = apply_edits(passage.text[passage.start : passage.end], our_edits)
    undoing = inverse_edits(our_edits)
    # By itself, a passage may not show that a part of it is code, nor that its first word is a name.
    open_starts = {word.start for word in passage.words_in_context() if word.index > 0 or not word.looks_like_name}
    habits = Habits(passage.text, passage.start, passage.end, corrector.lexicon)
    for fix in safe_fixes(corrector, fixed, rewrite(fixed)):
        if fix.kind not in corrector.options.kinds or any(fix.edit.overlaps(undo) for undo in undoing):
            continue
        growth_on_undoing = sum(len(undo.new) - len(undo.old) for undo in undoing if undo.end <= fix.edit.start)
        placed = fix.shifted(passage.start + growth_on_undoing)
        adapted = habits.adapt(placed)
        if adapted and placed.edit.start in open_starts:
            yield in_dialect(adapted, corrector.respellings)


def _changes_words_alone(edit: Edit) -> bool:
    """Whether it has no punctuation on either side, and changes more than capitals."""
    has_marks = any(WORD.sub("", text).replace(" ", "") for text in (edit.old, edit.new))
    return not has_marks and WORD.findall(fold(edit.old)) != WORD.findall(fold(edit.new))


def _in_writers_style(corrector: Corrector, typed: str, fix: Fix) -> Fix:
    """Returns the fix with the writer's capitals and apostrophes in the place of the model's."""
    if fix.kind in SENTENCE_KINDS:  # Our own rule has written it.
        return fix
    usual = " ".join(map(corrector.lexicon.usual_form, fold(fix.edit.new).split()))
    return fix.with_replacement(with_apostrophes_of(typed, in_case_of(fix.edit.old, usual)))

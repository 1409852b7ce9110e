"""Adds a rewriting model's edits to our own fixes. Each goes through the guard, so any model is safe to ask."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from assistant.correction.capitals import Habits
from assistant.correction.corrector import Corrector
from assistant.correction.fix import Fix, Verdict, allowed
from assistant.correction.passages import Passage, find_passages
from assistant.correction.rewrite import judge_rewrite
from assistant.text.edit import Edit, apply_edits, reversal
from assistant.text.normal_form import NormalText
from assistant.text.words import WORD, fold, in_case_of, with_apostrophes_of

Rewrite = Callable[[str], str]


def with_second_opinion(
    corrector: Corrector,
    rewrite: Rewrite,
    text: str,
    start: int = 0,
    progress: Callable[[int], None] = lambda done: None,
) -> list[Fix]:
    """As `Corrector.fixes`. The model reads each sentence with our fixes made, and may not change those."""
    normal = NormalText(text)
    text, start = normal.text, normal.normal_position(start)
    fixes: list[Fix] = []
    for passage, (done, found) in zip(find_passages(text, start), corrector.judge_passages(text, start), strict=True):
        fixes += (ours := allowed(found))
        fixes += _further(corrector, rewrite, passage, [fix.edit.shifted(-passage.start) for fix in ours])
        progress(normal.original_position(done))
    fixes = [replace(fix, edit=normal.original_edit(fix.edit)) for fix in fixes if fix.edit.start >= start]
    return sorted(fixes, key=lambda fix: fix.edit)


def _further(corrector: Corrector, rewrite: Rewrite, passage: Passage, made: list[Edit]) -> Iterator[Fix]:
    lexicon = corrector.lexicon
    if passage.is_foreign(lexicon) or (not made and corrector.is_mostly_unknown(passage)):
        return
    fixed, undoing = apply_edits(passage.text[passage.start : passage.end], made), reversal(made)
    # By itself, a passage may not show that a part of it is code, nor that its first word is a name.
    words = {word.start: word for word in passage.words_in_context() if word.index or not word.looks_like_name}
    habits = Habits(passage.text, passage.start, passage.end, lexicon)
    for fix in safe_fixes(corrector, fixed, rewrite(fixed)):
        back = sum(len(edit.new) - len(edit.old) for edit in undoing if edit.end <= fix.edit.start)
        edit = fix.edit.shifted(passage.start + back)
        if edit.start not in words or fix.kind not in corrector.options.kinds or any(map(fix.edit.overlaps, undoing)):
            continue
        if suited := habits.suited(replace(fix, edit=edit)):
            yield from filter(None, [corrector.in_dialect(words[edit.start], suited)])


def safe_fixes(corrector: Corrector, typed: str, rewritten: str) -> list[Fix]:
    """The rewrite's changes of words that the guard lets through, each judged beside only the others that it does.

    Capitals and punctuation are left to the writer, whose habits a model does not know.
    """
    while True:
        judged = [fix for fix in judge_rewrite(corrector, typed, rewritten) if fix.verdict is not Verdict.REFUSE]
        kept = [_in_own_style(corrector, typed, fix) for fix in judged if _changes_words_alone(fix.edit)]
        narrower = apply_edits(typed, [fix.edit for fix in kept])
        if not kept or narrower == rewritten:
            return kept
        rewritten = narrower


def _changes_words_alone(edit: Edit) -> bool:
    marks = [WORD.sub("", text).replace(" ", "") for text in (edit.old, edit.new)]
    return marks == ["", ""] and WORD.findall(fold(edit.old)) != WORD.findall(fold(edit.new))


def _in_own_style(corrector: Corrector, typed: str, fix: Fix) -> Fix:
    usual = " ".join(map(corrector.lexicon.usual_form, fold(fix.edit.new).split()))
    return fix.writing(with_apostrophes_of(typed, in_case_of(fix.edit.old, usual)))

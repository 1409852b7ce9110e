"""The guard on its own: judges a rewrite that anything may have made."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import regex

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Evidence, Fix, Kind, Proposal, Verdict
from assistant.correction.passages import Passage, find_passages
from assistant.correction.proposers import MISSED_CAPITAL
from assistant.correction.search import SearchSlot
from assistant.correction.word_in_context import WordInContext
from assistant.english.foreign import is_foreign
from assistant.text.alignment import word_edits
from assistant.text.edit import Edit, apply_edits
from assistant.text.literals import find_literals
from assistant.text.normal_form import NormalText, normal_form
from assistant.text.words import WORD, capitalise, fold, plain

# A change of form that no model can weigh, such as a last full stop: plainly harmless, yet not for autocorrect.
FORM_CONFIDENCE = 0.9
_WORDS = regex.compile(rf"{WORD.pattern}(?: {WORD.pattern})*")
_EDGES = regex.compile(r"(?s)([^\p{L}\p{M}\d]*)(.*?)([^\p{L}\p{M}\d]*)")
_MISPLACED_SPACE = regex.compile(r"(\p{L}+) ?([,;!?]|\.(?= ?\p{Lu}\p{Ll}|$)) ?(\p{L}*)(\p{P}*)")


def worst(fixes: list[Fix]) -> tuple[Verdict, str]:
    """The verdict on a whole rewrite, with the reason for it."""
    if not fixes:
        return Verdict.APPLY, "Nothing changes."
    fix = min(fixes, key=lambda fix: list(Verdict).index(fix.verdict))
    return fix.verdict, fix.reason


def judge_rewrite(corrector: Corrector, typed: str, proposed: str) -> list[Fix]:
    """A fix, with its verdict, for each difference between the texts."""
    normal = NormalText(typed)
    typed, proposed = normal.text, normal_form(proposed)
    literals = list(find_literals(typed))
    fixes: list[Fix] = []
    wanted: dict[int, Edit] = {}
    changes = sorted(_with_twin(typed, edit) for edit in word_edits(typed, proposed))
    for previous, whole in pairwise([Edit(0, "", ""), *changes]):
        edit, marks = _split_marks(whole)
        index = bisect_right(literals, (edit.end, 0)) - 1
        start, end = literals[index][:2] if index >= 0 else (0, 0)
        # "it.Then" passes for a literal by itself. Inside a longer one it really is code.
        in_code = end > edit.start and (start < whole.start or end > whole.end or "`" in whole.old)
        if whole.overlaps(previous):
            fixes.append(_ruled(whole, Verdict.REFUSE, "drops content"))
        elif not in_code and _mends_space_at_mark(typed, whole):
            fixes.append(_ruled(whole, Verdict.PROPOSE, "repairs the space at a punctuation mark"))
        elif end > edit.start and edit.old != edit.new:
            fixes.append(_ruled(whole, Verdict.REFUSE, f"changes {literals[index].kind.description}"))
        elif bool(edit.old) != bool(edit.new):
            fixes.append(_ruled(whole, Verdict.REFUSE, "drops content" if edit.old else "adds content"))
        elif marks and (marks != "." or whole.end < len(typed.rstrip())):
            fixes.append(_ruled(whole, Verdict.REFUSE, "changes punctuation, which can change the meaning"))
        elif edit.old == edit.new:
            fixes.append(_ruled(whole, Verdict.PROPOSE, "ends the sentence"))
        elif _WORDS.fullmatch(edit.old) and _WORDS.fullmatch(edit.new):
            wanted[edit.start] = edit
            fixes += [_ruled(whole, Verdict.PROPOSE, "ends the sentence")] if marks else []
        else:
            fixes.append(_ruled(whole, Verdict.REFUSE, "changes a hyphen, a sign or a number"))

    for passage in find_passages(typed):
        if edits := {word.start: wanted.pop(word.start) for word in passage.words if word.start in wanted}:
            fixes += _weigh(corrector, passage, edits)
    fixes += [_ruled(edit, Verdict.REFUSE, "changes something that is no word") for edit in wanted.values()]
    if all(fix.verdict is not Verdict.REFUSE for fix in fixes):
        fixes += _layout_fixes(apply_edits(typed, changes), proposed)
    return sorted((replace(fix, edit=normal.original_edit(fix.edit)) for fix in fixes), key=lambda fix: fix.edit)


def _mends_space_at_mark(typed: str, edit: Edit) -> bool:
    """Whether it only moves a space from before a mark to after it."""
    parts = _MISPLACED_SPACE.fullmatch(edit.old)
    if not parts or edit.new != f"{parts[1]}{parts[2]} {parts[3]}".rstrip() + parts[4]:
        return False
    # "ls . now" is no sentence's end.
    return not (parts[2] == "." and not parts[3] and typed[edit.end : edit.end + 2].strip()[:1].islower())


def _layout_fixes(edited: str, proposed: str) -> list[Fix]:
    """Judges what differs once the words agree: the space between them."""
    if edited == proposed:
        return []
    whole = Edit(0, edited, proposed)
    layouts = {
        regex.sub(r" *(\r?\n|\t) *| +", lambda m: (m[1] or " ")[-1], text).strip() for text in (edited, proposed)
    }
    literals = [[text[start:end].rstrip() for start, end, *_ in find_literals(text)] for text in (edited, proposed)]
    if len(layouts) == 1 and literals[0] == literals[1]:
        return [Fix(whole, Kind.SPACING, FORM_CONFIDENCE, Verdict.PROPOSE, "The space between words changes.")]
    return [Fix(whole, Kind.SPACING, 0.0, Verdict.REFUSE, "A line break, a tab or the space in code changes.")]


def _ruled(edit: Edit, verdict: Verdict, reason: str) -> Fix:
    confidence = 0.0 if verdict is Verdict.REFUSE else FORM_CONFIDENCE
    return Fix(edit, Kind.SPACING, confidence, verdict, f"“{edit.old}” → “{edit.new}” {reason}.")


def _with_twin(typed: str, edit: Edit) -> Edit:
    """Dropping one of a doubled word, as an edit of both."""
    if not edit.new and WORD.fullmatch(edit.old):
        for start in (edit.start - len(edit.old) - 1, edit.start):
            both = typed[max(0, start) : start + 2 * len(edit.old) + 1]
            alone = not typed[start - 1 : start].isalpha() and not typed[start + len(both) :][:1].isalpha()
            if fold(both) == fold(f"{edit.old} {edit.old}") and alone:
                return Edit(start, both, both[: len(edit.old)])
    return edit


def _split_marks(edit: Edit) -> tuple[Edit, str]:
    """The edit of the words alone, and the punctuation around them if that differs: the new, or "?"."""
    old, new = _EDGES.fullmatch(edit.old), _EDGES.fullmatch(edit.new)
    assert old
    assert new
    inner = Edit(edit.start + len(old[1]), old[2], new[2])
    if (old[1], old[3]) == (new[1], new[3]):
        # Only one part of a hyphenated word may change.
        olds, news = old[2].split("-"), new[2].split("-")
        if len(olds) == len(news) and sum(a != b for a, b in zip(olds, news, strict=True)) == 1:
            at = next(at for at in range(len(olds)) if olds[at] != news[at])
            inner = Edit(inner.start + sum(len(part) + 1 for part in olds[:at]), olds[at], news[at])
        return inner, ""
    return inner, "." if (old[1], old[3], new[3]) == (new[1], "", ".") else "?"


def _weigh(corrector: Corrector, passage: Passage, edits: dict[int, Edit]) -> Iterator[Fix]:
    if is_foreign([word.text for word in passage.words], corrector.lexicon):
        yield from (_ruled(edit, Verdict.REFUSE, "changes text in another language") for edit in edits.values())
        return
    slots = [SearchSlot(word) for word in passage.words]
    weighed = []
    for word in passage.words_in_context():
        if edit := edits.get(word.start):
            slot = corrector.slot(word)
            proposal = _as_proposal(corrector, word, slot, edit)
            if isinstance(proposal, Fix):
                yield proposal
                if proposal.verdict is not Verdict.REFUSE:
                    slots[word.index].chosen = Proposal(edit, proposal.kind, 0)  # The others are read beside it.
                continue
            slot.proposals = [proposal, *(other for other in slot.proposals if other.edit != proposal.edit)]
            slot.chosen = proposal
            slots[word.index] = slot
            weighed.append((word, slot, proposal))
    corrector.search(passage.text[max(0, passage.start - 400) : passage.start], passage, slots).weigh_chosen()
    for word, slot, proposal in weighed:
        yield corrector.guard.judge(word, proposal, slot.evidence(proposal))


def _as_proposal(corrector: Corrector, word: WordInContext, slot: SearchSlot, edit: Edit) -> Proposal | Fix:
    """The edit with its kind and its cost, or at once its verdict where there is nothing to weigh."""
    old, new = fold(edit.old), fold(edit.new)
    if edit.end > word.words[-1].end or edit.old.count(" ") > 1:
        return _ruled(edit, Verdict.REFUSE, "changes more than one sentence's words")
    if old == new:
        return _judge_case(corrector, word, slot, edit)
    if corrector.proposers.is_exempt(word):
        what = (
            "a name" if word.looks_like_name else "a unit" if word.before[-2:-1].isdigit() else "a word that is meant"
        )
        return _ruled(edit, Verdict.REFUSE, f"changes {what}")
    fitting = word.edit(" ".join(map(corrector.lexicon.usual_form, new.split()))).new
    cases = {fitting, capitalise(fitting) if word.opens_sentence else fitting, new if edit.old.islower() else fitting}
    if plain(edit.new) not in map(plain, cases):
        return _ruled(edit, Verdict.REFUSE, "changes the case as well")
    for proposal in slot.proposals:
        if proposal.edit.old == edit.old and fold(proposal.edit.new) == new:
            return Proposal(edit, proposal.kind, proposal.cost)
    if not all(map(corrector.lexicon.knows, new.split())):
        return _ruled(edit, Verdict.REFUSE, "puts in a word that is not known")
    kind = Kind.REAL_WORD if corrector.lexicon.is_spelt_right(old) else Kind.SPELLING
    proposal = Proposal(edit, kind, corrector.speller.cost(old, new))
    if " " in old and all(map(corrector.lexicon.is_spelt_right, old.split())):
        return _ruled(edit, Verdict.REFUSE, "drops or merges words")
    return proposal


def _judge_case(corrector: Corrector, word: WordInContext, slot: SearchSlot, edit: Edit) -> Proposal | Fix:
    lexicon, key = corrector.lexicon, word.key
    held_shift = edit.old[:2].isupper() and edit.old[2:].islower() and edit.new == edit.old.capitalize()
    opening = word.opens_sentence and edit.new == capitalise(edit.old)
    needed = edit.old.islower() and edit.new.replace("’", "'") == lexicon.usual_form(key)
    if held_shift or opening or needed or edit.old.replace("’", "'") == edit.new.replace("’", "'"):
        return corrector.guard.judge(
            word, Proposal(edit, Kind.CAPITAL, 0), Evidence(FORM_CONFIDENCE, 1 - FORM_CONFIDENCE)
        )
    if edit.old.islower() and edit.new == capitalise(edit.old):
        slot.proposals = []  # Only the capital is in question.
        return Proposal(edit, Kind.CAPITAL, MISSED_CAPITAL)
    return _ruled(edit, Verdict.REFUSE, "changes the case of a name or a unit")

"""Judges all that a rewrite changes apart from its words: punctuation, literals and layout."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

import regex

from assistant.correction.fix import Fix, Kind
from assistant.correction.guard.verdicts import judge_spaces, proposed_by_rule, refused
from assistant.text.alignment import word_edits
from assistant.text.edit import Edit
from assistant.text.literal import Literal
from assistant.text.literals import find_literals
from assistant.text.mistyped import has_stray_key
from assistant.text.words import WORD, fold

_WORDS = regex.compile(rf"{WORD.pattern}(?: {WORD.pattern})*")
_EDGES = regex.compile(r"(?s)([^\p{L}\p{M}\d]*)(.*?)([^\p{L}\p{M}\d]*)")
_MISPLACED_SPACE = regex.compile(r"(\p{L}+) ?([,;!?]|\.(?= ?\p{Lu}\p{Ll}|$)) ?(\p{L}*)(\p{P}*)")
_LATE_APOSTROPHE = regex.compile(r"(\p{L}+n)t(['’])(\p{P}*)")


def differences(typed: str, proposed: str) -> list[Edit]:
    """The rewrite as edits of a word or two, each with the punctuation that touches it."""
    return sorted(_with_twin(typed, edit) for edit in word_edits(typed, proposed))


def judge_form(typed: str, changes: Sequence[Edit]) -> tuple[list[Fix], list[Edit]]:
    """The verdicts that form alone decides, and the changes of words that are left to be weighed."""
    literals = list(find_literals(typed))
    fixes: list[Fix] = []
    of_words: list[Edit] = []
    for previous, whole in pairwise([Edit(0, "", ""), *changes]):
        edit, marks = _split_marks(whole)
        literal = _literal_at(edit, literals)
        if whole.overlaps(previous):
            fixes.append(refused(whole, "drops content"))
        elif _mends_space_at_mark(typed, whole, literal):
            fixes.append(proposed_by_rule(whole, Kind.SPACING, "repairs the space at a punctuation mark"))
        elif literal and edit.old != edit.new:
            fixes.append(refused(whole, f"changes {literal.kind.description}"))
        elif bool(edit.old) != bool(edit.new):
            fixes.append(refused(whole, "drops content" if edit.old else "adds content"))
        elif late := _late_apostrophe(whole):
            of_words.append(late)
        elif marks and (marks != "." or whole.end < len(typed.rstrip())):
            fixes.append(refused(whole, "changes punctuation, which can change the meaning"))
        elif edit.old != edit.new and not _changes_words(edit):
            fixes.append(refused(whole, "changes a hyphen, a sign or a number"))
        else:
            if edit.old != edit.new:
                of_words.append(edit)
            if marks:
                fixes.append(proposed_by_rule(whole, Kind.SPACING, "ends the sentence"))
    return fixes, of_words


def judge_layout(edited: str, proposed: str) -> list[Fix]:
    """Judges what differs once the words agree: the space between them."""
    if edited == proposed:
        return []
    return [judge_spaces(Edit(0, edited, proposed), keeps_layout=_layout(edited) == _layout(proposed))]


def _layout(text: str) -> tuple[str, list[str]]:
    """The text with single spaces, and its literals as they are."""
    tidy = regex.sub(r" *(\r?\n|\t) *| +", lambda gap: (gap[1] or " ")[-1], text).strip()
    return tidy, [text[literal.start : literal.end].rstrip() for literal in find_literals(text)]


def _literal_at(edit: Edit, literals: Sequence[Literal]) -> Literal | None:
    index = bisect_right(literals, (edit.end, 0)) - 1
    return literals[index] if index >= 0 and literals[index].end > edit.start else None


def _changes_words(edit: Edit) -> bool:
    return bool((_WORDS.fullmatch(edit.old) or has_stray_key(edit.old)) and _WORDS.fullmatch(edit.new))


def _mends_space_at_mark(typed: str, edit: Edit, literal: Literal | None) -> bool:
    """Whether it only moves a space from before a mark to after it."""
    # "it.Then" passes for a literal by itself. Inside a longer one it really is code.
    if literal and (literal.start < edit.start or literal.end > edit.end or "`" in edit.old):
        return False
    parts = _MISPLACED_SPACE.fullmatch(edit.old)
    if not parts or edit.new != f"{parts[1]}{parts[2]} {parts[3]}".rstrip() + parts[4]:
        return False
    # "ls . now" is no sentence's end.
    return not (parts[2] == "." and not parts[3] and typed[edit.end : edit.end + 2].strip()[:1].islower())


def _late_apostrophe(edit: Edit) -> Edit | None:
    """If it makes "wasnt'" into "wasn't", or the like, that edit without the marks after it."""
    parts = _LATE_APOSTROPHE.fullmatch(edit.old)
    if not parts or edit.new != f"{parts[1]}{parts[2]}t{parts[3]}":
        return None
    return Edit(edit.start, f"{parts[1]}t{parts[2]}", f"{parts[1]}{parts[2]}t")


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
    """The edit of the words alone, and how the punctuation around them differs: "", "." if a stop is added, or "?"."""
    old = _EDGES.fullmatch(edit.old)
    new = _EDGES.fullmatch(edit.new)
    assert old
    assert new
    inner = Edit(edit.start + len(old[1]), old[2], new[2])
    if (old[1], old[3]) == (new[1], new[3]):
        # Only one part of a hyphenated word may change.
        olds = old[2].split("-")
        news = new[2].split("-")
        if len(olds) == len(news) and len(changed := [at for at in range(len(olds)) if olds[at] != news[at]]) == 1:
            (at,) = changed
            inner = Edit(inner.start + sum(len(part) + 1 for part in olds[:at]), olds[at], news[at])
        return inner, ""
    return inner, "." if (old[1], old[3], new[3]) == (new[1], "", ".") else "?"

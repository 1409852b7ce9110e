"""Judges all that a rewrite changes apart from its words: punctuation, literals and layout.

From "I saw teh dog" to "I saw the cat." there are two differences. "teh" → "the" changes only a word, and is handed on
to be weighed. "dog" → "cat." is taken apart: the full stop is proposed here, and "dog" → "cat" is handed on.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

import regex

from assistant.correction.fix import Fix, Kind
from assistant.correction.guard.reasons import Reason
from assistant.correction.guard.verdicts import judge_spaces, proposed_by_rule, refused
from assistant.text.alignment import word_edits
from assistant.text.edit import Edit
from assistant.text.literal import Literal
from assistant.text.mistyped import has_stray_key
from assistant.text.prose import find_literals
from assistant.text.words import WORD, fold

_WORDS = regex.compile(rf"{WORD.pattern}(?: {WORD.pattern})*")
_MARKS_AROUND_WORDS = regex.compile(r"(?s)([^\p{L}\p{M}\d]*)(.*?)([^\p{L}\p{M}\d]*)")
# A word, a mark with or without a space on either side, the next word if there is one, and any marks after that.
_MISPLACED_SPACE = regex.compile(r"(\p{L}+) ?([,;!?]|\.(?= ?\p{Lu}\p{Ll}|$)) ?(\p{L}*)(\p{P}*)")
# A negation up to its "t", the apostrophe that came too late, and any marks after that.
_LATE_APOSTROPHE = regex.compile(r"(\p{L}+n)t(['’])(\p{P}*)")
_GAP = regex.compile(r" *(?P<line_break_or_tab>\r?\n|\t) *| +")


class _MarkChange(Enum):
    """How the punctuation around the words of an edit differs."""

    NONE = auto()
    ADDS_FULL_STOP = auto()
    OTHER = auto()


@dataclass(frozen=True)
class _MarkedWords:
    """One side of an edit, taken apart: "(see it)," is "(", "see it" and "),"."""

    opening: str
    words: str
    closing: str

    @classmethod
    def parse(cls, text: str) -> "_MarkedWords":
        match = _MARKS_AROUND_WORDS.fullmatch(text)
        assert match  # The pattern fits any text.
        return cls(*match.groups())


def differences(typed: str, proposed: str) -> list[Edit]:
    """The rewrite as edits of a word or two, each with the punctuation that touches it."""
    return sorted(_widened_over_doubled_word(typed, edit) for edit in word_edits(typed, proposed))


def judge_punctuation(typed: str, changes: Sequence[Edit]) -> tuple[list[Fix], list[Edit]]:
    """Returns the verdicts that need no look at the words, and the changes of words that are left to be weighed."""
    literals = list(find_literals(typed))
    fixes: list[Fix] = []
    word_changes: list[Edit] = []
    for previous, change in pairwise([Edit(0, "", ""), *changes]):
        if change.overlaps(previous):  # Both were widened over one word: "the the the" → "the".
            fixes.append(refused(change, Reason.DROPS_CONTENT))
            continue
        for outcome in _judge_change(typed, change, literals):
            if isinstance(outcome, Fix):
                fixes.append(outcome)
            else:
                word_changes.append(outcome)
    return fixes, word_changes


def judge_layout(edited: str, proposed: str) -> list[Fix]:
    """Judges what differs once the words agree: the space between them."""
    if edited == proposed:
        return []
    keeps_breaks = _without_spare_spaces(edited) == _without_spare_spaces(proposed)
    keeps_layout = keeps_breaks and _literal_texts(edited) == _literal_texts(proposed)
    return [judge_spaces(Edit(0, edited, proposed), keeps_layout)]


def _judge_change(typed: str, change: Edit, literals: Sequence[Literal]) -> Iterator[Fix | Edit]:
    """Yields a verdict, or the change of words that is left to be weighed, or both where a full stop is added."""
    of_words, mark_change = _split_marks(change)
    changes_words = of_words.old != of_words.new
    literal = _literal_at(of_words, literals)
    if _mends_space_at_mark(typed, change, literal):
        yield proposed_by_rule(change, Kind.SPACING, Reason.REPAIRS_SPACE_AT_MARK)
    elif literal and changes_words:
        yield refused(change, Reason.CHANGES_LITERAL, detail=literal.kind.description)
    elif of_words.old and not of_words.new:
        yield refused(change, Reason.DROPS_CONTENT)
    elif of_words.new and not of_words.old:
        yield refused(change, Reason.ADDS_CONTENT)
    elif moved_apostrophe := _late_apostrophe_edit(change):
        yield moved_apostrophe
    elif not _is_harmless(mark_change, typed, change):
        yield refused(change, Reason.CHANGES_PUNCTUATION)
    elif changes_words and not _has_only_words(of_words):
        yield refused(change, Reason.CHANGES_HYPHEN_OR_SIGN)
    else:
        if changes_words:
            yield of_words
        if mark_change is _MarkChange.ADDS_FULL_STOP:
            yield proposed_by_rule(change, Kind.SPACING, Reason.ENDS_SENTENCE)


def _is_harmless(mark_change: _MarkChange, typed: str, change: Edit) -> bool:
    """The only mark that may be added is a full stop at the text's very end."""
    if mark_change is _MarkChange.ADDS_FULL_STOP:
        return change.end >= len(typed.rstrip())
    return mark_change is _MarkChange.NONE


def _without_spare_spaces(text: str) -> str:
    """The text with single spaces, none beside a line break or a tab, and one kind of line break."""

    def single_character(gap: regex.Match[str]) -> str:
        return (gap["line_break_or_tab"] or " ").removeprefix("\r")

    return _GAP.sub(single_character, text).strip()


def _literal_texts(text: str) -> list[str]:
    return [text[literal.start : literal.end].rstrip() for literal in find_literals(text)]


def _literal_at(edit: Edit, literals: Sequence[Literal]) -> Literal | None:
    """The last literal that starts before the edit's end, if it reaches into the edit."""
    count_before_end = bisect_right(literals, (edit.end, 0))
    if count_before_end == 0:
        return None
    literal = literals[count_before_end - 1]
    return literal if literal.end > edit.start else None


def _has_only_words(edit: Edit) -> bool:
    old_is_words = _WORDS.fullmatch(edit.old) or has_stray_key(edit.old)
    return bool(old_is_words and _WORDS.fullmatch(edit.new))


def _mends_space_at_mark(typed: str, edit: Edit, literal: Literal | None) -> bool:
    """Whether it only moves a space from before a mark to after it."""
    # "it.Then" passes for a literal by itself. Inside a longer one it really is code.
    if literal and (literal.start < edit.start or literal.end > edit.end or "`" in edit.old):
        return False
    match = _MISPLACED_SPACE.fullmatch(edit.old)
    if not match:
        return False
    word, mark, next_word, closing = match.groups()
    if edit.new != f"{word}{mark} {next_word}".rstrip() + closing:
        return False
    if mark != "." or next_word:
        return True
    # "ls . now" is no sentence's end.
    following = typed[edit.end : edit.end + len(" n")].strip()
    return not following[:1].islower()


def _late_apostrophe_edit(edit: Edit) -> Edit | None:
    """If it makes "wasnt'" into "wasn't", or the like, that edit without the marks after it."""
    match = _LATE_APOSTROPHE.fullmatch(edit.old)
    if not match:
        return None
    stem, apostrophe, closing = match.groups()
    repaired = f"{stem}{apostrophe}t"
    if edit.new != repaired + closing:
        return None
    return Edit(edit.start, f"{stem}t{apostrophe}", repaired)


def _widened_over_doubled_word(typed: str, edit: Edit) -> Edit:
    """An edit that drops one of a doubled word becomes an edit of both, as our own is: "the the" → "the"."""
    word = edit.old
    if edit.new or not WORD.fullmatch(word):
        return edit
    doubled = f"{word} {word}"
    start_of_word_before = edit.start - len(f"{word} ")
    for start in (start_of_word_before, edit.start):
        found = typed[max(0, start) : start + len(doubled)]
        end = start + len(found)
        is_inside_word = typed[start - 1 : start].isalpha() or typed[end : end + 1].isalpha()
        if fold(found) == fold(doubled) and not is_inside_word:
            return Edit(start, found, found[: len(word)])
    return edit


def _split_marks(edit: Edit) -> tuple[Edit, _MarkChange]:
    """Returns the edit of the words alone, and how the punctuation around them differs."""
    old = _MarkedWords.parse(edit.old)
    new = _MarkedWords.parse(edit.new)
    of_words = Edit(edit.start + len(old.opening), old.words, new.words)
    if old.opening != new.opening:
        return of_words, _MarkChange.OTHER
    if old.closing == new.closing:
        return _narrowed_to_changed_part(of_words), _MarkChange.NONE
    if not old.closing and new.closing == ".":
        return of_words, _MarkChange.ADDS_FULL_STOP
    return of_words, _MarkChange.OTHER


def _narrowed_to_changed_part(edit: Edit) -> Edit:
    """If just one part of a hyphenated word changes, the edit of that part: "knwon" in "well-knwon"."""
    old_parts = edit.old.split("-")
    new_parts = edit.new.split("-")
    if len(old_parts) != len(new_parts):
        return edit
    part_edits = []
    start = edit.start
    for old, new in zip(old_parts, new_parts, strict=True):
        if old != new:
            part_edits.append(Edit(start, old, new))
        start += len(f"{old}-")
    return part_edits[0] if len(part_edits) == 1 else edit

"""The fixes that the worker has found in a typing session, until they are made, declined or out of date."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.correction.fix import Fix, Kind, Verdict
from assistant.engine.typing_rules import position_after, stands_whole
from assistant.protocol.snapshot import Snapshot
from assistant.service.requests import SuggestionResult
from assistant.text.edit import Edit
from assistant.text.sentences import LINE_BREAKS, last_sentence_start

# "Im" and "Dont" also open a text in other languages, which only this many words show.
_WORDS_THAT_SHOW_THE_LANGUAGE = 3


class _DeclinedText(NamedTuple):
    """Text at one place that the user wants left as it is."""

    start: int
    text: str


class PendingFixes:
    """The fixes on offer. They may have come late, so each is checked against the text before every use."""

    def __init__(self) -> None:
        self._fixes: list[Fix] = []
        self._unknown_words: set[str] = set()
        self._declined: set[_DeclinedText] = set()

    def take_from(self, result: SuggestionResult, snapshot: Snapshot) -> None:
        """Takes the result's fixes in place of those that were known from the start of its checked span."""
        start, end = result.checked
        kept = self._fixes
        if start != end:
            kept = [fix for fix in kept if snapshot.offset <= fix.edit.start < start]
        self._fixes = [*kept, *result.fixes]
        self._unknown_words &= {fix.edit.old for fix in kept}
        self._unknown_words |= {edit.old for edit in result.unknown}

    def decline(self, edits: Sequence[Edit]) -> None:
        """No fix is offered or made again for the old text of these edits, at their places."""
        self._declined |= {_DeclinedText(edit.start, edit.old) for edit in edits}

    def forget_declined_before(self, position: int) -> None:
        self._declined = {declined for declined in self._declined if declined.start >= position}

    def follow(self, edits: Sequence[Edit]) -> None:
        """Moves every position past edits that have landed, and drops the fixes that they have overwritten."""
        self._declined = {_DeclinedText(position_after(edits, start), text) for start, text in self._declined}
        self._fixes = [
            replace(fix, edit=replace(fix.edit, start=position_after(edits, fix.edit.start)))
            for fix in self._fixes
            if not any(fix.edit.overlaps(edit) for edit in edits)
        ]

    def is_of_unknown_word(self, edit: Edit) -> bool:
        return edit.old in self._unknown_words

    def still_open(self, snapshot: Snapshot) -> list[Fix]:
        """The fixes that may be shown: those of this sentence, on this line."""
        sentence_start = snapshot.offset + last_sentence_start(snapshot.before)
        return [
            fix
            for fix in self._fixes
            if sentence_start <= fix.edit.start
            and fix.edit.end <= snapshot.caret
            and stands_whole(fix.edit, snapshot)
            and _DeclinedText(fix.edit.start, fix.edit.old) not in self._declined
            and set(snapshot.since(fix.edit.end)).isdisjoint(LINE_BREAKS)
        ]

    def for_autocorrect(self, snapshot: Snapshot) -> list[Edit]:
        """The fixes that may be made unasked: the certain ones, of words that the typist has left behind."""
        return [
            fix.edit
            for fix in self.still_open(snapshot)
            if fix.verdict is Verdict.APPLY
            and any(map(str.isspace, snapshot.since(fix.edit.end)))
            and not _may_open_foreign_text(fix, snapshot)
        ]


def _may_open_foreign_text(fix: Fix, snapshot: Snapshot) -> bool:
    """Whether the fix adds an apostrophe to a text's first word, while it is too early to tell the language."""
    text = snapshot.before.lstrip()
    is_first_word = fix.edit.start == snapshot.caret - len(text)
    is_too_early = len(text.split()) <= _WORDS_THAT_SHOW_THE_LANGUAGE
    return fix.kind is Kind.APOSTROPHE and is_first_word and text[:1].isupper() and is_too_early

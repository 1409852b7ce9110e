"""The fixes that the worker has found in a typing session, until they are made, declined or out of date."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.correction.fix import SENTENCE_KINDS, WORD_KINDS, Fix, Kind, Verdict
from assistant.correction.rules.capitals.sentence_capital import SentenceCapital
from assistant.engine.typing_rules import stands_whole
from assistant.protocol.positions import position_after
from assistant.protocol.snapshot import Snapshot
from assistant.service.requests import CheckedGrammar, SuggestionResult
from assistant.text.edit import Edit
from assistant.text.sentences import last_line, last_sentence_start
from assistant.text.words import WORD

# "Im" and "Dont" also open a text in other languages, which only this many words show.
_WORDS_THAT_SHOW_THE_LANGUAGE = 3
# A fix that the typist has left further behind than this joins the count, so that Tab is free for the guesses.
WORDS_WITH_FIX_ON_SHOW = 7
_PRONOUN_I = re.compile(r"I(?:['’](?:m|d|ll|ve))?")


class _DeclinedText(NamedTuple):
    """Text at one place that the user wants left as it is."""

    start: int
    text: str


class PendingFixes:
    """The fixes on offer. They may have come late, so each is checked against the text before every use."""

    def __init__(self) -> None:
        # The number of fixes that the snapshot no longer reaches.
        self._out_of_sight = 0
        # What was declined in earlier paragraphs, where its place is no longer known.
        self._declined_earlier: set[str] = set()
        self._fixes: list[Fix] = []
        self._unknown_words: set[str] = set()
        self._declined: set[_DeclinedText] = set()
        # The end of the text that the worker had seen when it last found fixes.
        self._checked_end = 0
        self._counted_from = 0
        # The sentences that end before this have had their grammar checked, and have not changed since.
        self.grammar_checked_to = 0

    def for_next_paragraph(self, snapshot: Snapshot) -> "PendingFixes":
        """Returns what a new paragraph, which is read as a field of its own, keeps of the one in this snapshot."""
        fixes = PendingFixes()
        fixes._out_of_sight = self._count(snapshot)
        fixes._declined_earlier = self._declined_earlier | {declined.text for declined in self._declined}
        return fixes

    def take_from(self, result: SuggestionResult, snapshot: Snapshot) -> None:
        """Takes the result's fixes in place of those that were known from the start of its checked span.

        The fixes of single words and those of grammar come apart, and each replace only their own.
        """
        start, end = result.checked
        kept = self._fixes
        if start != end:
            self._checked_end = end
            in_sight = [fix for fix in kept if snapshot.offset <= fix.edit.start]
            kept = [fix for fix in in_sight if fix.edit.start < start or fix.kind in SENTENCE_KINDS]
        self._fixes = [*kept, *(fix for fix in result.fixes if fix not in kept)]
        if result.grammar and snapshot.holds(result.grammar.passage):
            self._take_grammar(result.grammar)
        self._fixes.sort(key=lambda fix: fix.edit.start)
        self._unknown_words &= {fix.edit.old for fix in kept}
        self._unknown_words |= {edit.old for edit in result.unknown}

    def _take_grammar(self, grammar: CheckedGrammar) -> None:
        kept = [fix for fix in self._fixes if fix.kind in WORD_KINDS or not fix.edit.overlaps(grammar.passage)]
        self._fixes = [*kept, *grammar.fixes]
        if grammar.is_finished:
            self.grammar_checked_to = grammar.passage.end

    def _drop_grammar_from(self, start: int) -> None:
        self._fixes = [fix for fix in self._fixes if fix.edit.start < start or fix.kind in WORD_KINDS]
        self.grammar_checked_to = min(self.grammar_checked_to, start)

    def of_words(self, snapshot: Snapshot) -> list[Fix]:
        """The fixes of single words that the user has not declined, and whose words are still there."""
        of_words = [fix for fix in self._fixes if fix.kind in WORD_KINDS]
        return [fix for fix in of_words if snapshot.holds(fix.edit) and not self.is_declined(fix.edit)]

    def decline(self, edits: Sequence[Edit]) -> None:
        """No fix is offered or made again for the old text of these edits, at their places."""
        self._declined |= {_DeclinedText(edit.start, edit.old) for edit in edits}

    def is_declined(self, edit: Edit) -> bool:
        is_declined_earlier = edit.start < 0 and edit.old in self._declined_earlier
        return is_declined_earlier or _DeclinedText(edit.start, edit.old) in self._declined

    def forget_left_behind(self, snapshot: Snapshot) -> None:
        """Ends the count. A review still finds those fixes."""
        self._counted_from = _start_of_shown_text(snapshot)
        self._out_of_sight = 0

    def forget_out_of_sight(self) -> None:
        """Stops counting the fixes that are beyond the snapshot, since a review has shown them."""
        self._out_of_sight = 0

    def follow_window(self, old: Snapshot, new: Snapshot) -> None:
        """Keeps only the number of the fixes that the new snapshot no longer reaches.

        A sentence that is being erased loses its fixes of grammar, since its new words may make them wrong.
        """
        if new.caret < old.caret:
            self._drop_grammar_from(new.offset + last_sentence_start(new.before))
        if new.offset > old.offset:
            self._out_of_sight += sum(1 for fix in self._from(self._counted_from, old) if fix.edit.start < new.offset)
            self._fixes = [fix for fix in self._fixes if fix.edit.start >= new.offset]

    def allow_again(self, edit: Edit) -> None:
        self._declined.discard(_DeclinedText(edit.start, edit.old))

    def follow(self, edits: Sequence[Edit]) -> None:
        """Moves every position past edits that have landed, and drops the fixes that they have overwritten."""
        self._declined = {_DeclinedText(position_after(edits, start), text) for start, text in self._declined}
        self._checked_end = position_after(edits, self._checked_end)
        self._counted_from = position_after(edits, self._counted_from)
        self.grammar_checked_to = min([self.grammar_checked_to, *(edit.start for edit in edits)])
        self._fixes = [
            replace(fix, edit=replace(fix.edit, start=position_after(edits, fix.edit.start)))
            for fix in self._fixes
            if not any(fix.edit.overlaps(edit) for edit in edits)
        ]

    def may_add_word_of(self, edit: Edit) -> bool:
        return edit.old in self._unknown_words

    def still_open(self, snapshot: Snapshot) -> list[Fix]:
        """The fixes that may be shown: those of the last few words of this sentence, on this line."""
        return self._from(_start_of_shown_text(snapshot), snapshot)

    def count_left_behind(self, snapshot: Snapshot) -> int:
        """The number of fixes before those, which are not shown."""
        return self._count(snapshot) - len(self.still_open(snapshot))

    def _count(self, snapshot: Snapshot) -> int:
        """The number of all the fixes that are open or left behind."""
        return self._out_of_sight + len(self._from(min(self._counted_from, _start_of_shown_text(snapshot)), snapshot))

    def for_autocorrect(self, snapshot: Snapshot) -> list[Edit]:
        """The fixes that may be made unasked: the certain ones, of words that the typist has left behind."""
        return [
            fix.edit
            for fix in self._from(_start_of_open_text(snapshot), snapshot)
            if (fix.verdict is Verdict.APPLY or self._is_capital_by_habit(fix, snapshot))
            and any(map(str.isspace, snapshot.since(fix.edit.end)))
            and not _may_open_foreign_text(fix, snapshot)
        ]

    def _from(self, start: int, snapshot: Snapshot) -> list[Fix]:
        """A fix of grammar hides that of a word inside it, which it has taken in."""
        standing = [fix for fix in self._fixes if fix.edit.start >= start and self._stands(fix.edit, snapshot)]
        of_grammar = [fix.edit for fix in standing if fix.kind in SENTENCE_KINDS]
        return [fix for fix in standing if fix.kind in SENTENCE_KINDS or not any(map(fix.edit.overlaps, of_grammar))]

    def _stands(self, edit: Edit, snapshot: Snapshot) -> bool:
        return edit.end <= snapshot.caret and not self.is_declined(edit) and stands_whole(edit, snapshot)

    def _is_capital_by_habit(self, fix: Fix, snapshot: Snapshot) -> bool:
        """Whether it gives "i" or a sentence its capital, which is proposed only to a writer who uses capitals.

        It must have been judged with the next word, which tells "i am" from "i equals". After "i and", with two.
        """
        is_due = fix.rule == SentenceCapital.name or (fix.kind is Kind.CAPITAL and _PRONOUN_I.fullmatch(fix.edit.new))
        seen_after = snapshot.since(fix.edit.end)[: max(0, self._checked_end - fix.edit.end)]
        next_words = WORD.findall(seen_after)
        may_begin_list = fix.edit.old == "i" and next_words in (["and"], ["or"], ["to"])
        return bool(is_due and next_words and not may_begin_list)


def _start_of_shown_text(snapshot: Snapshot) -> int:
    start = _start_of_open_text(snapshot)
    word_starts = [start + word.start() for word in WORD.finditer(snapshot.since(start))]
    return word_starts[-WORDS_WITH_FIX_ON_SHOW] if len(word_starts) > WORDS_WITH_FIX_ON_SHOW else start


def _start_of_open_text(snapshot: Snapshot) -> int:
    """Where the caret's sentence begins, or its line if that is later."""
    line_start = len(snapshot.before) - len(last_line(snapshot.before))
    return snapshot.offset + max(last_sentence_start(snapshot.before), line_start)


def _may_open_foreign_text(fix: Fix, snapshot: Snapshot) -> bool:
    """Whether the fix adds an apostrophe to a text's first word, while it is too early to tell the language."""
    text = snapshot.before.lstrip()
    is_first_word = fix.edit.start == snapshot.caret - len(text)
    is_too_early = len(text.split()) <= _WORDS_THAT_SHOW_THE_LANGUAGE
    return fix.kind is Kind.APOSTROPHE and is_first_word and text[:1].isupper() and is_too_early

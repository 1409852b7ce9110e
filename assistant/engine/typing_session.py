"""A run of typing: all that is known about the text since the caret last jumped."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.correction.fix import Fix, Kind, Verdict
from assistant.engine.typing_rules import stands_whole
from assistant.protocol.desktop import Snapshot
from assistant.service.requests import Purpose, SuggestionRequest, SuggestionResult
from assistant.text.edit import Edit
from assistant.text.sentences import LINE_BREAKS, at_line_start, last_sentence_start
from assistant.text.words import begun_word, fold

# More than this between two snapshots is a short paste, which is neither learned nor corrected.
MOST_KEYS_AT_ONCE = 8


class TypingSession:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._first_number = snapshot.number
        self._typed_from = self._checked_to = snapshot.caret - len(begun_word(snapshot.before))
        self._between_words = not begun_word(snapshot.before)
        self._passed: frozenset[str] = frozenset()
        self._learned_to = snapshot.caret
        self._fixes: list[Fix] = []
        self._unknown: set[str] = set()
        # (start, old text) of the fixes that the user has turned down.
        self._declined: set[tuple[int, str]] = set()
        # Where a space of ours stands, for as long as nothing follows it.
        self.own_space: int | None = None
        self.undoing: Sequence[Edit] = ()
        # The character after an automatic fix, for as long as nothing else has been typed.
        self.after_automatic_fix = ""

    def typed(self, snapshot: Snapshot, words_read: Sequence[str], held_back: bool = False) -> None:
        """The keys that an edit of ours has held back come all at once, and are no paste."""
        begun, growth = begun_word(snapshot.before), snapshot.caret - self.snapshot.caret
        self._passed = self._passed.union(map(fold, words_read)) if 0 < growth <= len(begun) else frozenset()
        is_paste = growth > MOST_KEYS_AT_ONCE and not held_back
        self._learned_to = snapshot.caret if is_paste else min(self._learned_to, snapshot.caret)
        self.snapshot = snapshot
        word_start = snapshot.caret - len(begun)
        self._typed_from = word_start if is_paste else min(self._typed_from, word_start)
        self._checked_to = min(self._checked_to, word_start)
        self._declined = {place for place in self._declined if snapshot.offset <= place[0]}

    def edited(self, base: Snapshot, edits: Sequence[Edit]) -> None:
        """Moves on to the text that our own edits should have left."""

        def moved(position: int) -> int:
            return position + sum(len(edit.new) - len(edit.old) for edit in edits if edit.end <= position > edit.start)

        self.snapshot = base.edited(edits)
        self._first_number = base.number + 1
        self._typed_from, self._checked_to = moved(self._typed_from), moved(self._checked_to)
        self._learned_to = moved(self._learned_to)
        self._declined = {(moved(start), old) for start, old in self._declined}
        self._fixes = [
            replace(fix, edit=replace(fix.edit, start=moved(fix.edit.start)))
            for fix in self._fixes
            if not any(fix.edit.overlaps(edit) for edit in edits)
        ]

    def request(self, purpose: Purpose) -> SuggestionRequest:
        return SuggestionRequest(
            self.snapshot, purpose, self._typed_from, self._checked_to, self._between_words, self._passed
        )

    def text_to_learn(self, leaving: bool) -> tuple[str, int] | None:
        """A text, and where in it the typed words begin that are final and not yet learned."""
        before, offset = self.snapshot.reopened_before, self.snapshot.offset
        end = len(before)
        if not leaving and not at_line_start(before):
            end = last_sentence_start(before)
        start, self._learned_to = self._learned_to - offset, max(self._learned_to, offset + end)
        return (before[:end], start) if 0 <= start < end and self.snapshot.multi_line else None

    def take_fixes(self, result: SuggestionResult) -> None:
        """Keeps an offer's fixes, even a late one's: they are checked against the text before each use."""
        asked = result.request.snapshot
        if asked.number >= self._first_number and asked.field == self.snapshot.field:
            start, end = result.checked
            kept = [fix for fix in self._fixes if self.snapshot.offset <= fix.edit.start < start or start == end]
            self._fixes = [*kept, *result.fixes]
            self._unknown = {fix.edit.old for fix in kept} & self._unknown | {edit.old for edit in result.unknown}
            self._checked_to = max(self._checked_to, min(end, self.snapshot.caret))

    def decline(self, edits: Sequence[Edit]) -> None:
        self._declined |= {(edit.start, edit.old) for edit in edits}

    def is_unknown(self, edit: Edit) -> bool:
        return edit.old in self._unknown

    def open_fixes(self) -> list[Fix]:
        """The fixes still on offer: those of this sentence, on this line."""
        snapshot = self.snapshot
        sentence = snapshot.offset + last_sentence_start(snapshot.before)
        return [
            fix
            for fix in self._fixes
            if sentence <= fix.edit.start
            and fix.edit.end <= snapshot.caret
            and stands_whole(fix.edit, snapshot)
            and (fix.edit.start, fix.edit.old) not in self._declined
            and not set(snapshot.since(fix.edit.end)).intersection(LINE_BREAKS)
        ]

    def sure_fixes(self) -> list[Edit]:
        """The fixes that autocorrect may make: those of words that the typist has left behind."""
        # "Im" and "Dont" also open sentences in other languages, which only the next words show.
        may_be_foreign = len(self.snapshot.before.split()) <= 3 and self.snapshot.before[:1].isupper()
        return [
            fix.edit
            for fix in self.open_fixes()
            if fix.verdict is Verdict.APPLY
            and any(map(str.isspace, self.snapshot.since(fix.edit.end)))
            and not (may_be_foreign and fix.edit.start == 0 and fix.kind is Kind.APOSTROPHE)
        ]

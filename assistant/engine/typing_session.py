"""A typing session: all that is known about the text since the caret last jumped."""

import math
from collections.abc import Sequence

from assistant.engine.caret_track import CaretTrack
from assistant.engine.pending_fixes import PendingFixes
from assistant.engine.planned_edit import PlannedEdit
from assistant.engine.request_schedule import TYPING_PAUSE_S
from assistant.engine.review import Review
from assistant.engine.undo import Undo
from assistant.personal.writing import Writing
from assistant.protocol.positions import position_after, reversal_of
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.surroundings import Surroundings
from assistant.service.requests import Purpose, SuggestionRequest, SuggestionResult
from assistant.text.edit import Edit
from assistant.text.sentences import LINE_BREAKS, at_line_start, last_line, last_sentence_start
from assistant.text.words import begun_word, fold, last_words

# More than this between two snapshots is a short paste, which is neither learned nor corrected.
MOST_KEYS_BETWEEN_SNAPSHOTS = 8
# After an edit, a browser takes up to this long to show the keys that waited for it. They are no paste.
HELD_KEYS_ARRIVE_WITHIN_S = 0.3
# Of the paragraphs above, the learner gets enough to hold a line, or a recovery phrase.
_CONTEXT_CHARACTERS = 400


class TypingSession:
    """One unbroken run of typing at one caret. A click, a selection, a long paste or another field begins the next.

    It knows which part of the text the user has typed, since only that is corrected unasked or learned.
    """

    def __init__(self, snapshot: Snapshot, fixes: PendingFixes) -> None:
        self.snapshot = snapshot
        self.fixes = fixes
        # The review that the user has asked for since the last key.
        self.review: Review | None = None
        self.undo = Undo()
        self.caret_track = CaretTrack(snapshot)
        # Whether the typist has paused in this word, and has not picked up speed since.
        self.has_paused = False
        # The word that was added to the dictionary since the last key.
        self.just_added_word = ""
        # True from an edit's landing until the next snapshot. `snapshot` is then only what we expect the field to read.
        self.awaits_snapshot = False

        word = begun_word(snapshot.before)
        self._began_between_words = not word
        self._typed_from = snapshot.caret - len(word)
        self._checked_to = self._typed_from
        self._learned_to = snapshot.caret
        # A line that begins before this was not typed whole, or has been counted.
        self._lines_from = self._typed_from
        # The start and the text of each of the user's own texts that they have dismissed.
        self._turned_down: set[tuple[int, str]] = set()
        # The suggestions for the word at the caret that the typist has read and typed past.
        self._passed_words: frozenset[str] = frozenset()
        # A result for an older snapshot has positions from before our last edit.
        self._oldest_valid_number = snapshot.number
        self._held_keys_arrive_until = -math.inf
        self._last_key_at = -math.inf

    @property
    def text_for_items(self) -> Snapshot:
        """The text that the overlay's items must fit, which during a review is the whole field."""
        return self.review.field if self.review else self.snapshot

    @property
    def has_typing(self) -> bool:
        return self._last_key_at > -math.inf

    def follow_typing(self, snapshot: Snapshot, words_read: Sequence[str], now: float) -> None:
        """Moves on to a snapshot that differs from the last only by typing at the caret."""
        word = begun_word(snapshot.before)
        word_start = snapshot.caret - len(word)
        growth = snapshot.caret - self.snapshot.caret
        is_in_last_word = word_start == self.snapshot.caret - len(begun_word(self.snapshot.before))
        self.has_paused = self.has_paused and is_in_last_word and now >= self._last_key_at + TYPING_PAUSE_S
        self._last_key_at = now
        self.just_added_word = ""
        if growth:
            self.review = None
        self.fixes.follow_window(self.snapshot, snapshot)
        self.follow_caret(snapshot)
        self.awaits_snapshot = False

        is_same_word = 0 < growth <= len(word)
        self._passed_words = self._passed_words.union(map(fold, words_read)) if is_same_word else frozenset()
        most_keys = max(MOST_KEYS_BETWEEN_SNAPSHOTS, snapshot.keyed_characters)  # A busy browser shows many at once.
        is_paste = growth > most_keys and now >= self._held_keys_arrive_until
        if is_paste:
            self._leave_alone_up_to_caret()
        else:
            self._lines_from = min(self._lines_from, snapshot.caret)
            self._typed_from = min(self._typed_from, word_start)
            self._learned_to = min(self._learned_to, snapshot.caret)
        self._checked_to = min(self._checked_to, word_start)
        if growth < 0:
            self._turned_down = {(start, text) for start, text in self._turned_down if start < snapshot.caret}

    def follow_caret(self, snapshot: Snapshot) -> None:
        """Moves on to a snapshot with the same text. On Wayland, the caret's rectangle comes apart from that."""
        self.snapshot = snapshot
        self.caret_track.follow(snapshot)

    def follow_edit(self, landed: PlannedEdit, now: float) -> None:
        """Moves on to the text that an edit of ours should have left."""
        self.snapshot = landed.base.edited(landed.edits)
        self.awaits_snapshot = True
        self.has_paused = False
        self.caret_track.follow_edit(min(landed.edits).start)
        self._oldest_valid_number = landed.base.number + 1
        self._held_keys_arrive_until = now + HELD_KEYS_ARRIVE_WITHIN_S

        self._typed_from = position_after(landed.edits, self._typed_from)
        self._checked_to = position_after(landed.edits, self._checked_to)
        self._learned_to = position_after(landed.edits, self._learned_to)
        self._lines_from = position_after(landed.edits, self._lines_from)
        self.fixes.follow(landed.edits)
        if landed.is_snippet:
            self._leave_snippet_alone()
        self.review = self.review.after(landed.edits) if self.review and landed.is_from_review else None
        self.undo.record(landed, self.snapshot.caret)
        if not landed.cause.is_undoable:
            # What an undo has put back is what the user wants there.
            self.fixes.decline([Edit(edit.start, edit.old.rstrip(" "), "") for edit in reversal_of(landed.edits)])

    def begin_after(self, snippet: PlannedEdit) -> None:
        """Takes over a snippet that the last session has put in. Its edit is at this session's positions."""
        self._leave_snippet_alone()
        self.undo.record(snippet, self.snapshot.caret)

    def follow_added_word(self, word: Edit) -> None:
        """Notes that the edit's old text has been added to the dictionary."""
        self.fixes.decline([word])
        self.undo.record_added_word(word)
        self.just_added_word = word.old

    def turn_down(self, own_texts: Sequence[Edit]) -> None:
        """None of them is offered again at its place, though more of its letters are typed."""
        self._turned_down |= {(edit.start, edit.new) for edit in own_texts}

    def has_turned_down(self, own_text: Edit) -> bool:
        return (own_text.start, own_text.new) in self._turned_down

    def request(self, purpose: Purpose, surroundings: Surroundings) -> SuggestionRequest:
        snapshot = self.review.field if self.review and purpose is Purpose.REVIEW else self.snapshot
        return SuggestionRequest(
            snapshot,
            purpose,
            self._typed_from,
            self._checked_to,
            self._began_between_words,
            self._passed_words,
            surroundings=surroundings,
            grammar_checked_to=self.fixes.grammar_checked_to,
            word_fixes=self.fixes.of_words(snapshot),
        )

    def take_fixes(self, result: SuggestionResult) -> None:
        """Keeps a result's fixes, even if typing has overtaken it."""
        asked_for = result.request.snapshot
        if asked_for.number >= self._oldest_valid_number and asked_for.field == self.snapshot.field:
            self.fixes.take_from(result, self.snapshot)
            _, checked_end = result.checked
            self._checked_to = max(self._checked_to, min(checked_end, self.snapshot.caret))

    def take_text_to_learn(self, is_leaving: bool, earlier: str) -> Writing | None:
        """The typed text that has become final since the last call: finished sentences, or all of it on leaving.

        `earlier` is the text before the snapshot's. Where a paragraph is read alone, those above are its context.
        """
        snapshot = self.snapshot
        text = snapshot.reopened_before
        if not is_leaving and not at_line_start(text):
            text = text[: last_sentence_start(text)]
        start = self._learned_to - snapshot.offset
        lines_from = self._lines_from - snapshot.offset
        self._learned_to = max(self._learned_to, snapshot.offset + len(text))
        self._lines_from = max(self._lines_from, snapshot.offset + len(text) - len(last_line(text)))
        if not snapshot.multi_line or not 0 <= start < len(text):
            return None
        is_finished = is_leaving and snapshot.after[:1] in LINE_BREAKS
        above = (
            last_words(earlier.rstrip(), _CONTEXT_CHARACTERS) + "\n" if earlier.strip() and not snapshot.offset else ""
        )
        # The snapshot may begin in the middle of a line.
        lines_from = max(lines_from, 1 if snapshot.offset else 0)
        return Writing(above + text, len(above) + start, len(above) + lines_from, is_finished)

    def _leave_snippet_alone(self) -> None:
        """Its last word would otherwise be checked at the next space."""
        self._leave_alone_up_to_caret()
        word = begun_word(self.snapshot.before)
        self.fixes.decline([Edit(self.snapshot.caret - len(word), word, "")])

    def _leave_alone_up_to_caret(self) -> None:
        """What has been pasted, or has come from a snippet, is neither corrected nor learned."""
        self._typed_from = self.snapshot.caret - len(begun_word(self.snapshot.before))
        self._learned_to = self.snapshot.caret
        self._lines_from = self.snapshot.caret

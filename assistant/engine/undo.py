"""Takes our last edit back, or only the space that it added."""

from collections.abc import Sequence

from assistant.engine.overlay_content import Role
from assistant.engine.planned_edit import EditCause, PlannedEdit
from assistant.engine.typing_rules import ending_taken_back
from assistant.personal.statistics import Tally
from assistant.protocol.positions import reversal_of
from assistant.protocol.snapshot import Snapshot
from assistant.text.edit import Edit, inverse_edits
from assistant.text.sentences import CLOSING_MARKS


class Undo:
    """The memory of the last edit that landed, from which it plans the edits that take it back.

    There are three ways back. With `|` for the caret:

    - The undo key, for as long as the edited words stand: `mu|`, Tab, `much for|`, undo, `mu for|`.
    - Backspace straight after autocorrect: `teh |` becomes `the |`, Backspace, `teh |`.
    - Punctuation straight after our space: `much |`, a comma, `much,|`. It also replaces a phrase's closing mark.
    """

    def __init__(self) -> None:
        self._reversal: Sequence[Edit] = ()
        self._is_from_review = False
        # Whether some of it is after the caret, where each key moves the text away from it.
        self._reaches_past_caret = False
        # A word that has been added to the dictionary since, at its place. It is what the undo key takes back first.
        self._added_word: Edit | None = None
        # What the edit has added to the statistics, which an undo takes out again.
        self._tally = Tally()
        # These two last only until the next key. The first is our space, with any closing mark of ours before it.
        self._added_ending: Edit | None = None
        self._character_after_autocorrect = ""

    def record(self, landed: PlannedEdit, caret: int) -> None:
        """Remembers an edit that has landed, and has left the caret there."""
        self.forget_next_key()
        if not landed.cause.is_undoable:
            self._tally += landed.tally
            return
        self._added_word = None
        self._reversal = inverse_edits(landed.edits) if landed.is_snippet else reversal_of(landed.edits)
        self._is_from_review = landed.is_from_review
        self._reaches_past_caret = any(edit.end > caret for edit in self._reversal)
        self._tally = landed.tally
        last_edit = max(landed.edits)
        if last_edit.new.endswith(" ") and not landed.is_snippet:
            is_closed_phrase = landed.role is Role.PHRASE and last_edit.new[-2] in CLOSING_MARKS
            ending = last_edit.new[-2:] if is_closed_phrase else " "
            self._added_ending = Edit(caret - len(ending), ending, "")
        typed_since = landed.base.since(last_edit.end)
        if landed.cause is EditCause.AUTOCORRECT and not any(map(str.isalpha, typed_since)):
            self._character_after_autocorrect = typed_since[-1]

    def record_added_word(self, word: Edit) -> None:
        self._added_word = word

    def take_added_word(self) -> Edit | None:
        """Returns the added word, if that is what there is to undo. After this, it no longer is."""
        word = self._added_word
        self._added_word = None
        return word

    def forget_next_key(self) -> None:
        """Ends the two ways back that only the first key after an edit can take."""
        self._added_ending = None
        self._character_after_autocorrect = ""

    def is_possible(self, snapshot: Snapshot) -> bool:
        """Whether there is an added word to take back, or an edit."""
        return self._added_word is not None or self._edit_stands(snapshot)

    def _edit_stands(self, snapshot: Snapshot) -> bool:
        """Whether there is an edit to undo, whose words still stand as it left them.

        A review's may be beyond the snapshot, and so may the start of a long snippet, where only the desktop can tell.
        """
        in_sight = [edit for edit in self._reversal if snapshot.covers(edit) or not self._is_from_review]
        return bool(self._reversal) and all(map(snapshot.holds_end_of, in_sight))

    def plan(self, snapshot: Snapshot, extra_edits: Sequence[Edit] = ()) -> PlannedEdit:
        """The edit that undoes the last one, where `is_possible` says so. After this, it no longer is."""
        edits = [*self._reversal, *extra_edits]
        self._reversal = ()
        tally = Tally(
            keys_saved=-self._tally.keys_saved,
            words_accepted=-self._tally.words_accepted,
            fixes_undone=self._tally.fixes_accepted,
        )
        return PlannedEdit(EditCause.UNDO, snapshot, edits, tally)

    def plan_after_typing(self, snapshot: Snapshot, growth: int) -> PlannedEdit | None:
        """The edit that the first key after one of ours calls for, if any. `growth` is -1 for a Backspace."""
        ending = self._added_ending
        deleted_character = self._character_after_autocorrect
        self.forget_next_key()
        if self._reaches_past_caret:
            self._reversal = ()
        if ending is not None:
            removal = ending_taken_back(snapshot, ending)
            # The space now parts two words, or is gone, so an undo leaves it alone.
            gone = removal.old if removal else " "
            self._reversal = [Edit(edit.start, edit.old.rstrip(gone), edit.new) for edit in self._reversal]
            if removal:
                tally = Tally(keys_saved=-min(len(gone), self._tally.keys_saved))
                return PlannedEdit(EditCause.SPACE_TAKEN_BACK, snapshot, [removal], tally)
        if growth == -1 and deleted_character and self._edit_stands(snapshot):
            # The Backspace was aimed at the last fix, and not at earlier ones that were late and landed with it.
            self._reversal = [max(self._reversal)]
            self._tally = Tally(fixes_accepted=1)
            # The character that it deleted comes back too.
            return self.plan(snapshot, [Edit(snapshot.caret, "", deleted_character)])
        return None

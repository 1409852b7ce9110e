"""The reasons why an edit does not land. The debug log names them."""

from enum import Enum, auto


class EditFailure(Enum):
    """Why an edit was refused before it began, or was undone."""

    # The edit's snapshot is no longer what the field reads.
    SNAPSHOT_FORGOTTEN = auto()  # It is too old, or an Off or another edit has come since.
    FIELD_IS_OFF = auto()
    OTHER_FIELD = auto()
    TEXT_SELECTED = auto()
    TEXT_BEFORE_CARET_CHANGED = auto()
    TEXT_AFTER_CARET_CHANGED = auto()
    TYPED_BEFORE_EDIT = auto()  # The edit reaches beyond the caret, so the new letters have moved its text.
    NEW_LINE_TYPED = auto()
    OLD_TEXT_MISSING = auto()

    # The user's keys could get mixed up with the edit.
    HOOK_NOT_WORKING = auto()
    KEYS_NOT_HELD = auto()  # The desktop would not make them wait, as while a mouse button is down.
    KEYS_LET_GO = auto()  # The edit took too long.
    KEY_CANNOT_WAIT = auto()  # Such a key came before the edit had begun to write.
    KEYS_STILL_DOWN = auto()
    KEYS_NOT_SHOWN = auto()  # The field has yet to show what was typed.
    IN_MID_CHARACTER = auto()  # A dead key is pending, or a key is repeating.
    TAKEN_KEY_PASSED_ON = auto()  # The application got the key that the edit was made for.

    # The edit cannot be made in this text.
    TRACKED_DELETION = auto()
    CARET_CANNOT_RETURN = auto()
    BEYOND_CAPACITY = auto()
    CANNOT_BE_TYPED = auto()
    SELECTION_NOT_SHOWN = auto()
    WRITE_NOT_TRIED = auto()

    # The field did not show what was written.
    WRITE_IGNORED = auto()
    WRITTEN_IN_PART = auto()  # The old text was then written back.
    UNEXPECTED_TEXT = auto()  # It was left there, since it may be the user's.
    FINAL_TEXT_DIFFERS = auto()
    CARET_NOT_BACK = auto()  # It had gone to a distant edit.
    FOCUS_LEFT = auto()
    NO_ANSWER = auto()

    @property
    def gives_way_to_typing(self) -> bool:
        """Whether the edit has left the field untouched, for a cause that the next key is likely to end."""
        return self in (
            EditFailure.SNAPSHOT_FORGOTTEN,
            EditFailure.TEXT_BEFORE_CARET_CHANGED,
            EditFailure.KEY_CANNOT_WAIT,
            EditFailure.KEYS_STILL_DOWN,
            EditFailure.IN_MID_CHARACTER,
        )

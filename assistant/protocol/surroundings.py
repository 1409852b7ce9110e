"""The surroundings of the caret: the text beyond a snapshot that is read once, and not at each key."""

from dataclasses import dataclass

from assistant.protocol.snapshot import CHARACTERS_COMPARED_AFTER, Snapshot

# The most that is read of each part, as docs/privacy.md promises.
MOST_CHARACTERS_EACH_WAY = 4_000
MOST_MESSAGE_CHARACTERS = 1_500
MOST_SUBJECT_CHARACTERS = 200


@dataclass(frozen=True)
class Surroundings:
    """The report of what stands around the caret. It holds until the next, or until the assistant is off."""

    # The field's text before the snapshot's, and after the caret. The lines of a rich editor's quotation get a "> ".
    earlier: str = ""
    later: str = ""
    # These two are read only with the setting `read_conversation`. The messages are in order, one on each line.
    subject: str = ""
    messages: str = ""


def has_other_surroundings(old: Snapshot, new: Snapshot) -> bool:
    """Returns whether the snapshot has moved in its field, or the text after its caret has changed."""
    is_after_same = old.after[:CHARACTERS_COMPARED_AFTER] == new.after[:CHARACTERS_COMPARED_AFTER]
    return (old.field, old.offset) != (new.field, new.offset) or not is_after_same

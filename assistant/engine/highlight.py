"""The accept key of a field, and the items that it may take."""

from assistant.engine.overlay_content import OWN_TEXT_ROLES, Item, Role
from assistant.engine.typing_rules import edits_to_accept, reason_to_leave_tab
from assistant.protocol.snapshot import Snapshot
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings

# Only these have a job in the application that the typist may mean instead of accepting.
KEYS_WITH_THEIR_OWN_JOB = (Chord("Tab"), Chord("Enter"))
# It does nothing at the end of a one-line field.
_ONE_LINE_KEY = Chord("Right")


def accept_key(snapshot: Snapshot, settings: Settings) -> Chord:
    """Returns the key that takes the highlighted item. It is the same all through a field."""
    if snapshot.multi_line or settings.key_accept not in KEYS_WITH_THEIR_OWN_JOB:
        return settings.key_accept
    # In a cell Right goes to the next one, and in a terminal the caret may be anywhere.
    return settings.pick(1) if snapshot.in_cell or snapshot.from_keys else _ONE_LINE_KEY


def may_highlight(item: Item, snapshot: Snapshot, settings: Settings, is_word_finished: bool) -> bool:
    """Returns whether the item fits the text, and nobody would be surprised if the accept key took it."""
    if item.role not in (Role.WORD, Role.FIX, *OWN_TEXT_ROLES) or not edits_to_accept(item, snapshot):
        return False
    key = accept_key(snapshot, settings)
    if key == _ONE_LINE_KEY != settings.key_accept:
        return not snapshot.after
    if item.role is Role.WORD and key in KEYS_WITH_THEIR_OWN_JOB:
        return reason_to_leave_tab(snapshot, is_word_finished) is None
    return True

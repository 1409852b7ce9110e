"""Carries the count of fixes over Enter, in an editor whose paragraphs are each read as a field of their own."""

from assistant.engine.pending_fixes import PendingFixes
from assistant.engine.typing_session import MOST_KEYS_BETWEEN_SNAPSHOTS, TypingSession
from assistant.protocol.snapshot import Snapshot


class ParagraphBreak:
    """What the last typing session has left for a paragraph that follows its own."""

    def __init__(self) -> None:
        self._field = ""
        self._was_new = False
        self._fixes = PendingFixes()

    def note(self, ended: TypingSession) -> None:
        self._field = ended.snapshot.field
        self._was_new = _is_new_paragraph(ended.snapshot)
        self._fixes = ended.fixes.for_next_paragraph(ended.snapshot)

    def fixes_for(self, snapshot: Snapshot) -> PendingFixes:
        """Returns the fixes that a session begins with. Chromium may leave a new paragraph at once, and come back."""
        is_back = self._was_new and snapshot.field == self._field
        goes_on = _is_new_paragraph(snapshot) and (is_back or self._field in snapshot.earlier_fields)
        return self._fixes if goes_on else PendingFixes()


def _is_new_paragraph(snapshot: Snapshot) -> bool:
    return bool(snapshot.earlier_fields) and len(snapshot.before) <= MOST_KEYS_BETWEEN_SNAPSHOTS

"""Carries typing over Enter, in an editor whose paragraphs are each read as a field of their own."""

from assistant.engine.pending_fixes import PendingFixes
from assistant.engine.typing_session import MOST_KEYS_BETWEEN_SNAPSHOTS, TypingSession
from assistant.protocol.snapshot import Snapshot


class ParagraphBreak:
    """What the last typing session has left for a paragraph that follows its own."""

    def __init__(self) -> None:
        self._field = ""
        self._was_new = False
        self._follows_typing = False
        self._fixes = PendingFixes()

    def note(self, ended: TypingSession) -> None:
        self._follows_typing = ended.has_typing or self.has_left_empty(ended.snapshot)
        self._field = ended.snapshot.field
        self._was_new = _is_new_paragraph(ended.snapshot)
        self._fixes = ended.fixes.for_next_paragraph(ended.snapshot)

    def fixes_for(self, snapshot: Snapshot) -> PendingFixes:
        """Returns the fixes that a session begins with."""
        return self._fixes if self._leads_to(snapshot) else PendingFixes()

    def has_left_empty(self, snapshot: Snapshot) -> bool:
        """Whether the snapshot is of an empty paragraph that the typist has just begun."""
        return self._follows_typing and self._leads_to(snapshot) and not (snapshot.before + snapshot.after).strip()

    def _leads_to(self, snapshot: Snapshot) -> bool:
        """Chromium may leave a new paragraph at once, and come back."""
        if snapshot.field == self._field:
            return self._was_new and _is_new_paragraph(snapshot)
        return self._field in snapshot.earlier_fields and _is_new_paragraph(snapshot)


def _is_new_paragraph(snapshot: Snapshot) -> bool:
    return bool(snapshot.earlier_fields) and len(snapshot.before) <= MOST_KEYS_BETWEEN_SNAPSHOTS

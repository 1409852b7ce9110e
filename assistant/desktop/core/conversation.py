"""The walk that finds the conversation: the text above a field and in its column, or the subject of its mail."""

from collections.abc import Iterator

import regex

from assistant.desktop.core.node import Direction, Node, Role, pieces_of
from assistant.desktop.core.web import MOST_ANCESTORS
from assistant.protocol.snapshot import Rect
from assistant.protocol.surroundings import MOST_SUBJECT_CHARACTERS

_SUBJECT_LABEL = regex.compile(r"(?:add a |e-?mail |message )?subject(?: line)?\W*", regex.IGNORECASE)

# What is lower than this holds only the field and its buttons, and no messages.
_LEAST_PANEL_FIELD_HEIGHTS = 2
# Of the width around it. What is wider than this is a page's main column.
_MOST_PANEL_WIDTH_SHARE = 0.5


class ConversationWalk:
    """One walk back from a field, to the start of the panel, window or page that holds it. It may raise NoAnswer.

    It ends early at a mail's subject. What it has met until then are the labels of a form, and no messages.
    """

    def __init__(self, field: Node) -> None:
        self._field = field
        self.has_met_subject = False
        self.subject = ""

    def pieces(self) -> Iterator[str]:
        """Yields the text before the field, from the nearest."""
        for part in self._earlier_parts():
            for piece in pieces_of(part, Direction.EARLIER, reads_editable=False):
                if isinstance(piece, str):
                    yield piece
                elif _SUBJECT_LABEL.fullmatch(piece.label().strip()):
                    self._read_subject(piece)
                    return

    def _earlier_parts(self) -> Iterator[Node | str]:
        node = self._field
        field_box = node.box()
        for _ in range(MOST_ANCESTORS):
            parent = node.parent()
            if parent is None or (role := parent.describe().role) is Role.ROOT:
                return
            column = node.box()
            if _is_panel_of_its_own(column, parent.box(), field_box):
                return
            for part in parent.parts(Direction.EARLIER, beyond=node):
                yield part if isinstance(part, str) or _share_column(part.box(), column) else ""
            if role is Role.BOUNDARY:
                return
            yield "\n"
            node = parent

    def _read_subject(self, field: Node) -> None:
        self.has_met_subject = True
        text = next((part for part in field.parts(Direction.LATER) if isinstance(part, str)), "")
        self.subject = text[:MOST_SUBJECT_CHARACTERS].strip()


def _is_panel_of_its_own(holder: Rect, around: Rect, field: Rect) -> bool:
    """Whether what holds the field is tall and narrow, as a chat in a page's corner is. It has all the messages."""
    is_tall = holder.height >= _LEAST_PANEL_FIELD_HEIGHTS * field.height > 0
    return is_tall and 0 < holder.width <= _MOST_PANEL_WIDTH_SHARE * around.width


def _share_column(one: Rect, other: Rect) -> bool:
    """A side bar, with its previews of other conversations, does not. A container may have no size of its own."""
    if min(one.width, other.width) <= 0:
        return True
    return one.x < other.x + other.width and other.x < one.x + one.width

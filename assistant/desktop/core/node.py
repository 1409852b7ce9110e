"""A node: one element of a window's accessibility tree, in the terms that all desktops share."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple, Protocol, TypeVar

from assistant.protocol.snapshot import Rect

Item = TypeVar("Item")
# No walk goes down through more levels than this. It bounds the calls to a tree that has a cycle.
_MOST_NESTED_NODES = 60
QUOTE_MARK = "> "
# The ARIA roles of what stands around a page's content, or beside a message.
UNREAD_ARIA_ROLES = frozenset({"banner", "complementary", "contentinfo", "navigation", "search", "status", "time"})


class Direction(Enum):
    """A way through a text. Its value is the step from one index to the next."""

    EARLIER = -1
    LATER = 1

    def ordered(self, items: Sequence[Item]) -> Sequence[Item]:
        """Turns the order of the text into the order in which a walk meets the items, or back."""
        return items[:: self.value]

    def indexes(self, gap: int, count: int) -> Sequence[int]:
        """Returns those that a walk meets among `count` items, if it starts just before the item at `gap`."""
        return range(gap, count) if self is Direction.LATER else range(gap - 1, -1, -1)


class Role(Enum):
    """What a node is to a reader of text."""

    # Its text has lines of its own, as that of a paragraph or a label has. A container is one too.
    BLOCK = auto()
    # Its text runs on in the line, as that of a link does.
    INLINE = auto()
    QUOTATION = auto()
    ONE_LINE_FIELD = auto()
    # A window, a dialog or a web page. No walk leaves one, or enters another.
    BOUNDARY = auto()
    # An application or the desktop. Its children are windows, whatever roles they have given themselves.
    ROOT = auto()
    # A password field, a terminal, a control, or something hidden.
    UNREAD = auto()


_ROLES_WITH_TEXT = (Role.BLOCK, Role.INLINE, Role.QUOTATION)


class Description(NamedTuple):
    """What a node says of itself, before any of its text is read."""

    role: Role
    is_editable: bool = False


class Node(Protocol):
    """An element of a window. Any method may raise NoAnswer."""

    def describe(self) -> Description: ...

    def label(self) -> str:
        """Returns a field's name, which is not its text."""

    def box(self) -> Rect:
        """Returns its rectangle, in coordinates that hold for its whole window."""

    def parent(self) -> "Node | None": ...

    def parts(self, direction: Direction, beyond: "Node | None" = None) -> Iterator["Node | str"]:
        """Yields its text and its children as a walk meets them: all, or those that come after the child `beyond`."""


def pieces_of(part: Node | str, direction: Direction, reads_editable: bool, depth: int = 0) -> Iterator[Node | str]:
    """Yields a part's text in pieces, and in their places the one-line fields, which are not read.

    Each node gives at least an empty piece, so that the caller can pause after a few calls to the application.
    """
    if isinstance(part, str):
        yield part
        return
    yield ""
    role, is_editable = part.describe()
    if role is Role.ONE_LINE_FIELD:
        yield part
        return
    if role not in _ROLES_WITH_TEXT or (is_editable and not reads_editable) or depth >= _MOST_NESTED_NODES:
        return
    inner = chain.from_iterable(pieces_of(each, direction, reads_editable, depth + 1) for each in part.parts(direction))
    yield from inner if role is Role.INLINE else _on_own_lines(inner, direction, is_quoted=role is Role.QUOTATION)


def _on_own_lines(pieces: Iterator[Node | str], direction: Direction, is_quoted: bool) -> Iterator[Node | str]:
    line_start = f"\n{QUOTE_MARK}" if is_quoted else "\n"
    first, last = direction.ordered([line_start, "\n"])
    yield first
    for piece in pieces:
        yield piece.replace("\n", line_start) if isinstance(piece, str) else piece
    yield last


def field_text_in(parts: Iterable[Node | str], direction: Direction) -> Iterator[str]:
    """Yields the text of these parts of the focused field."""
    for part in parts:
        yield from (piece for piece in pieces_of(part, direction, reads_editable=True) if isinstance(piece, str))


def field_text_beyond(paragraph: Node, field: Node, direction: Direction) -> Iterator[str]:
    """Yields a rich editor's text on one side of a paragraph, from the nearest."""
    node = paragraph
    for _ in range(_MOST_NESTED_NODES):
        if node == field or (parent := node.parent()) is None:
            return
        yield "\n"
        yield from field_text_in(parent.parts(direction, beyond=node), direction)
        node = parent

"""What the overlay shows, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from assistant.protocol.snapshot import Rect, Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit


class Style(Enum):
    """How a part of an item's text is drawn."""

    PLAIN = auto()
    REMOVED = auto()
    ADDED = auto()
    QUIET = auto()


class Role(Enum):
    """What an item is, which decides its keys and what accepting it does."""

    WORD = auto()
    PHRASE = auto()
    FIX = auto()
    ADD_WORD = auto()
    # A message, such as "Nothing to fix". It cannot be accepted.
    NOTE = auto()


@dataclass(frozen=True)
class Item:
    """One entry of the overlay: its styled text, and the edits that accepting it makes."""

    role: Role
    parts: tuple[tuple[str, Style], ...]
    edits: tuple[Edit, ...] = ()
    # The keys that accept it. The first is the one that the overlay names.
    keys: tuple[Chord, ...] = ()
    probability: float | None = None

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)


@dataclass(frozen=True)
class OverlayContent:
    """The items on show, and the caret beside which they stand."""

    items: tuple[Item, ...]
    caret: Rect
    # The setting `overlay_place` as it holds in the caret's application.
    place: str = "below"


def word_item(edit: Edit, probability: float | None = None, show_probability: bool = False) -> Item:
    parts = [(edit.new, Style.PLAIN)]
    if show_probability:
        parts.append((f" {probability:.0%}", Style.QUIET))
    return Item(Role.WORD, tuple(parts), (edit,), probability=probability)


def phrase_item(edit: Edit) -> Item:
    return Item(Role.PHRASE, ((edit.new, Style.PLAIN),), (edit,))


def fix_item(edit: Edit) -> Item:
    return Item(Role.FIX, ((edit.old, Style.REMOVED), (" → ", Style.QUIET), (edit.new, Style.ADDED)), (edit,))


def spelling_item(edit: Edit) -> Item:
    """One of the other spellings of a word, which the user has asked for."""
    return Item(Role.FIX, ((edit.new, Style.ADDED),), (edit,))


def add_word_item(edit: Edit) -> Item:
    """Adds the edit's old text to the dictionary. The edit itself is not made."""
    return Item(Role.ADD_WORD, (("Add this word", Style.QUIET),), (edit,))


def note_item(text: str) -> Item:
    return Item(Role.NOTE, ((text, Style.QUIET),))


def sentence_item(snapshot: Snapshot, span: tuple[int, int], edits: Sequence[Edit]) -> Item:
    """The sentence in `span` with all its fixes, drawn as a diff."""

    def unchanged(start: int, end: int) -> tuple[str, Style]:
        text = snapshot.before + snapshot.after
        return text[start - snapshot.offset : end - snapshot.offset], Style.PLAIN

    position, sentence_end = span
    parts = []
    for edit in edits:
        parts.append(unchanged(position, edit.start))
        parts += [(edit.old, Style.REMOVED), (" ", Style.PLAIN), (edit.new, Style.ADDED)]
        position = edit.end
    parts.append(unchanged(position, sentence_end))
    return Item(Role.FIX, tuple(parts), tuple(edits))

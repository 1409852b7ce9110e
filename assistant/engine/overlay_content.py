"""What the overlay shows, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from assistant.protocol.desktop import Rect, Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit


class Style(Enum):
    PLAIN = auto()
    REMOVED = auto()
    ADDED = auto()
    QUIET = auto()


class Role(Enum):
    WORD = auto()
    PHRASE = auto()
    FIX = auto()
    ADD_WORD = auto()
    NOTE = auto()


@dataclass(frozen=True)
class Item:
    role: Role
    parts: tuple[tuple[str, Style], ...]
    edits: tuple[Edit, ...] = ()
    # The first is the one that the overlay names.
    keys: tuple[Chord, ...] = ()
    probability: float | None = None

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)


@dataclass(frozen=True)
class OverlayContent:
    items: tuple[Item, ...]
    caret: Rect


def word_item(edit: Edit, probability: float | None = None, noted: bool = False) -> Item:
    note = ((f" {probability:.0%}", Style.QUIET),) if noted else ()
    return Item(Role.WORD, ((edit.new, Style.PLAIN), *note), (edit,), probability=probability)


def phrase_item(edit: Edit) -> Item:
    return Item(Role.PHRASE, ((edit.new, Style.PLAIN),), (edit,))


def fix_item(edit: Edit) -> Item:
    return Item(Role.FIX, ((edit.old, Style.REMOVED), (" → ", Style.QUIET), (edit.new, Style.ADDED)), (edit,))


def spelling_item(edit: Edit) -> Item:
    return Item(Role.FIX, ((edit.new, Style.ADDED),), (edit,))


def add_word_item(edit: Edit) -> Item:
    return Item(Role.ADD_WORD, (("Add this word", Style.QUIET),), (edit,))


def note_item(text: str) -> Item:
    return Item(Role.NOTE, ((text, Style.QUIET),))


def sentence_item(snapshot: Snapshot, span: tuple[int, int], edits: Sequence[Edit]) -> Item:
    """The sentence as a diff."""
    text, offset = snapshot.before + snapshot.after, snapshot.offset
    parts = []
    done, end = span
    for edit in edits:
        parts += [(text[done - offset : edit.start - offset], Style.PLAIN)]
        parts += [(edit.old, Style.REMOVED), (" ", Style.PLAIN), (edit.new, Style.ADDED)]
        done = edit.end
    return Item(Role.FIX, (*parts, (text[done - offset : end - offset], Style.PLAIN)), tuple(edits))

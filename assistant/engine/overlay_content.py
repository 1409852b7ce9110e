"""What the overlay shows, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile

from assistant.correction.fix import Fix, Kind
from assistant.engine.caret_track import Anchor, LineEnd
from assistant.protocol.snapshot import Rect, Snapshot
from assistant.service.own_texts import Origin, OwnText
from assistant.settings.chord import Chord
from assistant.text.edit import Edit
from assistant.text.words import on_one_line

# A fix in a review is shown with up to this much of the text on each side.
_CONTEXT_CHARACTERS = 18
# Of a snippet or a repeated line.
_MOST_SHOWN_CHARACTERS = 100
_KINDS_OF_SLIPS = (Kind.SPELLING, Kind.SPACING, Kind.DOUBLED, Kind.CAPITAL)


class Style(Enum):
    """How a part of an item's text is drawn."""

    PLAIN = auto()
    REMOVED = auto()
    ADDED = auto()
    QUIET = auto()


class Role(Enum):
    """What an item is, which decides its keys and what accepting it does."""

    # A snippet whose trigger has been typed, and one whose first letters have.
    TRIGGERED_SNIPPET = auto()
    SNIPPET = auto()
    REPEATED_LINE = auto()
    # A term of the dictionary, once more than its first letters has been typed: "Jean-Luc" after "Jean-".
    TERM = auto()
    WORD = auto()
    PHRASE = auto()
    FIX = auto()
    ADD_WORD = auto()
    # A reminder of what one of our shortcuts would do now, such as "2 fixes". A click does the same.
    SHORTCUT = auto()
    # The same in the menu of actions, where it has a pick key.
    MENU_ENTRY = auto()
    # A message, such as "No other spelling". It cannot be accepted.
    NOTE = auto()


# The roles of the items that go on from the typed letters.
GUESS_ROLES = (Role.WORD, Role.PHRASE)
SNIPPET_ROLES = (Role.TRIGGERED_SNIPPET, Role.SNIPPET)
_ROLES_BY_ORIGIN = {
    Origin.TRIGGER: Role.TRIGGERED_SNIPPET,
    Origin.SNIPPET: Role.SNIPPET,
    Origin.LINE: Role.REPEATED_LINE,
    Origin.TERM: Role.TERM,
}
# The roles of the user's own texts, which come before every other item.
OWN_TEXT_ROLES = tuple(_ROLES_BY_ORIGIN.values())


@dataclass(frozen=True)
class Item:
    """One entry of the overlay: its styled text, and the edits that accepting it makes."""

    role: Role
    parts: tuple[tuple[str, Style], ...]
    edits: tuple[Edit, ...] = ()
    # The keys that accept it. The first is the one that the overlay names.
    keys: tuple[Chord, ...] = ()
    probability: float | None = None
    # Whether it is the one that the field's accept key takes.
    is_highlighted: bool = False
    # The shortcut that it stands for, in place of edits.
    shortcut: Chord | None = None
    # The sentences that teach why its fixes are made. Each is drawn under it, in small letters.
    lessons: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.parts)

    def with_remark(self, remark: str) -> "Item":
        return replace(self, parts=(*self.parts, (remark, Style.QUIET)))

    def teaching(self, fixes: Sequence[Fix]) -> "Item":
        """Returns the item with the lessons of its fixes. A plain slip of the keys has nothing to teach."""
        lessons = (fix.lesson for fix in fixes if fix.lesson and fix.kind not in _KINDS_OF_SLIPS)
        return replace(self, lessons=tuple(dict.fromkeys(lessons)))

    def offers_the_same_as(self, other: "Item") -> bool:
        """Whether both offer the same words at the same place, though more of their letters may be typed in one."""
        places = [(edit.start, edit.new) for edit in self.edits]
        other_places = [(edit.start, edit.new) for edit in other.edits]
        return (self.role, self.shortcut, places) == (other.role, other.shortcut, other_places)


@dataclass(frozen=True)
class GreyText:
    """The letters that the guess would add, to be drawn in the line after the caret."""

    rest_of_word: str
    # The rest of a phrase: its further words, with the space before them, or its closing mark.
    rest_of_phrase: str
    line_end: LineEnd


@dataclass(frozen=True)
class OverlayContent:
    """The items on show, and the caret beside which they stand."""

    items: tuple[Item, ...]
    caret: Rect
    # The setting `overlay_place` as it holds in the caret's application.
    place: str = "below"
    # Where on the caret's line the items begin, if not at the caret.
    anchor: Anchor | None = None
    # It stands for the word and the phrase among the items, wherever it can be drawn.
    grey_text: GreyText | None = None

    def with_grey_text(self, snapshot: Snapshot, line_end: LineEnd | None) -> "OverlayContent":
        """Adds the guess as grey text, if it only adds letters to those that are typed."""
        guesses = [item.edits[0] for item in self.items if item.role in GUESS_ROLES]
        word = guesses[0]
        typed = snapshot.since(word.start)
        if not line_end or not word.new.startswith(typed):
            return self
        grey_text = GreyText(word.new.removeprefix(typed), guesses[-1].new.removeprefix(word.new), line_end)
        return replace(self, grey_text=grey_text)


def word_item(edit: Edit, probability: float | None = None, show_probability: bool = False) -> Item:
    parts = [(edit.new, Style.PLAIN)]
    if show_probability:
        parts.append((f" {probability:.0%}", Style.QUIET))
    return Item(Role.WORD, tuple(parts), (edit,), probability=probability)


def own_text_item(own_text: OwnText) -> Item:
    """A long text is shown by its start."""
    text = on_one_line(own_text.edit.new)
    parts = [(text[:_MOST_SHOWN_CHARACTERS], Style.PLAIN)]
    if len(text) > _MOST_SHOWN_CHARACTERS:
        parts.append(("…", Style.QUIET))
    return Item(_ROLES_BY_ORIGIN[own_text.origin], tuple(parts), (own_text.edit,))


def phrase_item(edit: Edit) -> Item:
    return Item(Role.PHRASE, ((edit.new, Style.PLAIN),), (edit,))


def fix_item(edit: Edit) -> Item:
    return Item(Role.FIX, ((edit.old, Style.REMOVED), (" → ", Style.QUIET), (edit.new, Style.ADDED)), (edit,))


def spelling_item(edit: Edit) -> Item:
    """One of the other spellings of a word, which the user has asked for."""
    return Item(Role.FIX, ((edit.new, Style.ADDED),), (edit,))


def add_word_item(edit: Edit) -> Item:
    """Adds the edit's old text to the dictionary. The edit itself is not made."""
    return Item(Role.ADD_WORD, ((f"Add “{edit.old}” to my words", Style.QUIET),), (edit,))


def shortcut_item(text: str, shortcut: Chord) -> Item:
    return Item(Role.SHORTCUT, ((text, Style.QUIET),), shortcut=shortcut)


def menu_item(text: str, shortcut: Chord) -> Item:
    return Item(Role.MENU_ENTRY, ((text, Style.PLAIN),), shortcut=shortcut)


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


def fix_in_context_item(snapshot: Snapshot, edit: Edit) -> Item:
    """One fix, drawn as a diff, with a few whole words of its line on each side."""
    text = snapshot.before + snapshot.after
    local = edit.shifted(-snapshot.offset)
    before = _whole_words(text[: local.start][::-1])
    after = _whole_words(text[local.end :])
    return sentence_item(snapshot, (edit.start - len(before), edit.end + len(after)), [edit])


def all_fixes_item(edits: Sequence[Edit]) -> Item:
    return Item(Role.FIX, ((f"Make these {len(edits)} fixes", Style.PLAIN),), tuple(edits))


def _whole_words(text: str) -> str:
    """The text's start, up to a line break or an object, or to the last space that is near enough."""
    line = "".join(takewhile(_is_shown, text[: _CONTEXT_CHARACTERS + 1]))
    return line if len(line) <= _CONTEXT_CHARACTERS else line.rpartition(" ")[0]


def _is_shown(character: str) -> bool:
    return character.isprintable() and character != "\N{OBJECT REPLACEMENT CHARACTER}"

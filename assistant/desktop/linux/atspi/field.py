"""A field on the accessibility bus. Each desktop adds the caret's place on the screen, and its way of typing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from assistant.debug import log
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.text_field import TextField
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.whole_field import Neighbours
from assistant.desktop.core.writers import TextWriter
from assistant.desktop.linux.atspi.kinds import EDITABLE, FOCUSED, PASSWORD_ROLE, READ_ONLY, FieldKind, states_of
from assistant.desktop.linux.atspi.libreoffice import FormulaBarText, is_formula_bar
from assistant.desktop.linux.atspi.outside import outside_of
from assistant.desktop.linux.atspi.paragraph import ParagraphText
from assistant.desktop.linux.atspi.search import find_focused_field
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.atspi.uneditable_text import UneditableText, has_editable_text
from assistant.desktop.linux.atspi.writer import EditableTextWriter
from assistant.protocol.capacity import Capacity
from assistant.protocol.snapshot import Rect


class FieldDisplay(Protocol):
    """The part of a field's access that the display server decides, and AT-SPI does not."""

    def caret_rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        """Returns the caret's place on the screen. `before` is the text from `offset` to the caret."""

    def room_lines(self, text: AtspiText, offset: int, before: str) -> float | None:
        """Returns the snapshot's value of that name."""

    def typing_writer(self, text: AtspiText) -> TextWriter:
        """Returns a writer that types, for the edits that EditableText cannot make."""

    def capacity(self, text: AtspiText, has_editable_text: bool) -> Capacity:
        """Returns the snapshot's value of that name."""


class AtspiAccess:
    """The `TextAccess` of a field on the accessibility bus."""

    def __init__(self, whole: AtspiText, kind: FieldKind, display: FieldDisplay, keyboard: Keyboard) -> None:
        self.is_multi_line = kind.multi_line
        self.is_in_cell = kind.in_cell
        self._whole = whole
        self._kind = kind
        self._display = display
        self._keyboard = keyboard
        self._has_ignored_an_edit = False

    def facts(self) -> Iterator[Facts]:
        role = self._whole.call("Accessible.GetRole")
        yield Facts(is_password=role == PASSWORD_ROLE, known_reason=self._kind.off)
        states = states_of(self._whole.bus, self._whole.target)
        yield Facts(has_focus=bool(states & FOCUSED), is_editable=bool(states & EDITABLE) and not states & READ_ONLY)

    def text_at_caret(self) -> AtspiText:
        return ParagraphText(self._whole) if self._whole.quirks.has_web_engine else self._whole

    def caret_rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        return self._display.caret_rectangle(text, offset, before)

    def writer(self, text: AtspiText) -> TextWriter:
        if text.quirks.has_web_engine:
            return self._display.typing_writer(text)
        if self._has_ignored_an_edit or not has_editable_text(text):
            return self._display.typing_writer(UneditableText(text.bus, text.target, text.quirks))
        typing_writer = self._display.typing_writer(text)
        return EditableTextWriter(text, typing_writer, self._keyboard.still_working, self._note_ignored_edit)

    def capacity(self, text: AtspiText) -> Capacity:
        return self._display.capacity(text, self._has_editable_text and not self._has_ignored_an_edit)

    @cached_property
    def _has_editable_text(self) -> bool:
        """Firefox has the interface, and ignores every call of it."""
        return not self._whole.quirks.has_web_engine and has_editable_text(self._whole)

    def edits_in_place(self, text: AtspiText) -> bool:
        """That matters in GTK 4.18, whose caret cannot be set."""
        return not text.quirks.has_paragraph_fields and isinstance(self.writer(text), EditableTextWriter)

    def _note_ignored_edit(self) -> None:
        """Has later edits typed. The ignored one is not made again, in case the field is only late with it."""
        log.debug("The field ignores EditableText, so its next edits are typed")
        self._has_ignored_an_edit = True


def atspi_field(
    whole: AtspiText,
    kind: FieldKind,
    application: str,
    display: FieldDisplay,
    keyboard: Keyboard,
    needs_typed_keys: bool,
) -> TextField[AtspiText]:
    """Returns the field for this text. In a web editor, each paragraph gets a name of its own in the snapshots."""
    if whole.quirks.has_formula_bar and is_formula_bar(whole.bus, whole.target):
        whole = FormulaBarText(whole.bus, whole.target, whole.quirks)
        kind = replace(kind, multi_line=False, in_cell=True)  # Tab goes to the next cell.
    access = AtspiAccess(whole, kind, display, keyboard)
    name = kind.place or _name_of(whole)
    return TextField(
        name,
        application,
        access,
        keyboard,
        needs_typed_keys=needs_typed_keys,
        page_addresses=kind.page_addresses,
        caret_lags=whole.quirks.has_web_engine,
        name_of=_name_of,
        neighbours_of=_neighbours_of,
        outside_of=outside_of,
        edits_in_place=access.edits_in_place,
        room_lines=display.room_lines,
        capacity=access.capacity,
    )


def _neighbours_of(text: AtspiText) -> Neighbours[AtspiText]:
    def find_focused() -> AtspiText | None:
        target = find_focused_field(text.bus, text.target.application)
        return AtspiText(text.bus, target, text.quirks) if target else None

    return text.neighbours()._replace(find_focused=find_focused)


def _name_of(text: AtspiText) -> str:
    return text.target.bus_name + text.target.path

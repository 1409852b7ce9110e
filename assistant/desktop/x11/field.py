"""The fields on X11."""

from collections.abc import Iterator
from functools import cached_property

from assistant.desktop.core.keystroke_field import KeystrokeField
from assistant.desktop.core.staying_off import Facts
from assistant.desktop.core.text_field import TextField
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.writers import TextWriter
from assistant.desktop.linux.atspi.caret import CaretLocator
from assistant.desktop.linux.atspi.field import atspi_field
from assistant.desktop.linux.atspi.insertion import Insertion, insertion_in
from assistant.desktop.linux.atspi.kinds import FieldKind
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.atspi.uneditable_text import UneditableText, has_editable_text
from assistant.desktop.linux.terminal import reason_not_to_listen
from assistant.desktop.x11.caret_walker import CaretWalker
from assistant.desktop.x11.connection import XConnection
from assistant.desktop.x11.focused_window import X11Window
from assistant.desktop.x11.insert_mode import InsertModeWriter
from assistant.desktop.x11.key_sender import KeySender
from assistant.desktop.x11.retyper import IdleKeyboardRetyper
from assistant.desktop.x11.rewriter import MOST_REWRITTEN_UNITS, RewritingWriter
from assistant.desktop.x11.writer import MOST_TYPED_CHARACTERS, MOST_TYPED_CHARACTERS_IN_MAIL, KeystrokeWriter
from assistant.protocol.capacity import Capacity, capacity_by_call
from assistant.protocol.snapshot import Rect


class X11Fields:
    """The `FieldFactory` for X11."""

    def __init__(self, connection: XConnection, keyboard: Keyboard, sender: KeySender) -> None:
        self._connection = connection
        self._keyboard = keyboard
        self._sender = sender

    def text_field(self, text: AtspiText, kind: FieldKind, window: X11Window) -> TextField[AtspiText]:
        display = _X11Display(text, kind, window, self._sender, self._keyboard)
        # An edit by keys must follow the user's own. EditableText's toolkits deal with those before they answer us.
        needs_typed_keys = text.quirks.has_web_engine or not has_editable_text(text)
        return atspi_field(text, kind, window.name, display, self._keyboard, needs_typed_keys)

    def keystroke_field(self, window: X11Window, is_terminal: bool) -> KeystrokeField:
        def facts() -> Iterator[Facts]:
            if is_terminal:
                yield Facts(known_reason=reason_not_to_listen(window.process))

        def identity() -> str:
            return str(window.focus.id)  # Some toolkits give each field an X window of its own.

        retyper = IdleKeyboardRetyper(self._connection, self._keyboard, self._sender)
        return KeystrokeField(
            window.name,
            self._keyboard,
            window.rectangle,
            retyper,
            facts=facts,
            identity=identity,
            capacity=lambda: Capacity(keycodes=self._sender.keycodes()),
        )


class _X11Display:
    """The `FieldDisplay` for X11, where AT-SPI tells the caret's place and keys are sent straight to the window."""

    def __init__(
        self, whole: AtspiText, kind: FieldKind, window: X11Window, sender: KeySender, keyboard: Keyboard
    ) -> None:
        self._whole = whole
        self._kind = kind
        self._caret = CaretLocator(whole, window.rectangle, kind.frame)
        self._window = window
        self._sender = sender
        self._keyboard = keyboard

    def caret_rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        return self._caret.rectangle(text, offset, before)

    def room_lines(self, text: AtspiText, offset: int, before: str) -> float | None:
        return self._caret.room_lines(text, offset, before)

    def typing_writer(self, text: AtspiText) -> TextWriter:
        still_working = self._keyboard.still_working
        breaks_lines = self._insertion is Insertion.MAIL_BODY
        writer = KeystrokeWriter(text, self._sender, self._window, still_working, breaks_lines)
        if not isinstance(text, UneditableText):
            return writer
        walker = CaretWalker(text, self._sender, self._window, still_working)
        by_keys = InsertModeWriter(text, writer, walker, self._sender)
        return RewritingWriter(text, by_keys, still_working) if self._insertion is Insertion.BY_REWRITE else by_keys

    def capacity(self, text: AtspiText, has_editable_text: bool) -> Capacity:
        by_call = capacity_by_call(self._kind.multi_line)
        if has_editable_text:
            return Capacity() if self._insertion is Insertion.UNKNOWN else by_call
        if self._insertion is Insertion.BY_REWRITE and text.length() + by_call.most_characters <= MOST_REWRITTEN_UNITS:
            return by_call
        is_mail = self._insertion is Insertion.MAIL_BODY
        return Capacity(
            MOST_TYPED_CHARACTERS_IN_MAIL if is_mail else MOST_TYPED_CHARACTERS,
            line_break="\n" if is_mail else "",
            takes_invisibles=text.quirks.has_web_engine,
            hides_no_break_spaces=text.quirks.has_web_engine,
            keycodes=self._sender.keycodes(),
        )

    @cached_property
    def _insertion(self) -> Insertion:
        return insertion_in(self._whole, self._kind)

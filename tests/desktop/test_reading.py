"""How much of a long document is read, and what is known of its markup all the same."""

import contextlib
from dataclasses import replace

import pytest

from assistant.desktop.core.keystroke_field import HoldingRetyper, KeystrokeField
from assistant.desktop.core.text import utf16_units
from assistant.desktop.core.text_field import TextField, _may_have_old_caret
from assistant.desktop.core.typed_keys import TypedKeyBuffer
from assistant.protocol.snapshot import NOWHERE, Snapshot
from assistant.text.edit import Edit
from assistant.text.prose import prose_words
from tests.desktop.fakes.back_end import PlainAccess

PROSE = "Some words of prose stand on this line.\n" * 100
CODE = "zz zz zz zz zz\n" * 300


class Document:
    """An application's text in UTF-16, which notes each position that it is asked for."""

    units = staticmethod(utf16_units)
    may_track_changes = False

    def __init__(self, before, after=""):
        self._data = (before + after).encode("utf-16-le")
        self._move_caret(utf16_units(before))
        self.asked = set()

    def has_deletion(self, start, end):
        return False

    def caret(self):
        return self._caret

    def length(self):
        return len(self._data) // 2

    def between(self, start, end):
        self.asked.update(range(start, end))
        return self._data[2 * start : 2 * end].decode("utf-16-le", "replace")

    def selection(self):
        return (self._anchor, self._caret) if self._anchor != self._caret else None

    def select(self, start, end):
        self._anchor = start
        self._caret = end

    def write(self, text):
        self._data = self._data[: 2 * self._anchor] + text.encode("utf-16-le") + self._data[2 * self._caret :]
        self._move_caret(self._anchor + utf16_units(text))

    def _move_caret(self, position):
        self.select(position, position)


class Keyboard:
    """A keyboard whose keys can always be held back."""

    def __init__(self):
        self.typed_keys = TypedKeyBuffer()

    def input_held(self):
        return contextlib.nullcontext(True)


class Field(TextField):
    """A field over a `Document`, in which the assistant is always on."""

    def __init__(self, document, keyboard=None, **options):
        access = PlainAccess(document, document.write)
        super().__init__("field", "editor", access, keyboard or Keyboard(), needs_typed_keys=False, **options)
        self.document = document

    def type(self, text):
        for line in text.splitlines(keepends=True):
            self.document.write(line)
            self.read(0)

    def takes_for_prose(self):
        """Whether a word that is typed now would be checked."""
        self.document.write("lastly ")
        return [word.text for word in prose_words(self.read(0).reopened_before)][-1:] == ["lastly"]


def is_within_the_promise(document):
    """Whether no more was read than docs/privacy.md promises: 2,000 characters around the caret."""
    return max(document.asked) - min(document.asked) < 2000 and min(document.asked) <= document.caret()


def test_no_read_of_a_long_document_goes_beyond_2000_characters_around_the_caret():
    field = Field(Document(PROSE * 20, PROSE))
    for line in PROSE.splitlines(keepends=True):
        field.document.asked.clear()
        field.type(line)
        assert is_within_the_promise(field.document)


def test_no_edit_reads_beyond_2000_characters_around_the_caret():
    field = Field(Document(PROSE * 20 + "teh ", PROSE))
    snapshot = field.read(0)
    field.document.asked.clear()
    assert field.edit([Edit(snapshot.caret - 4, "teh", "these")], lambda: field.read(1)) is None
    assert is_within_the_promise(field.document)
    assert field.read(2).before.endswith("line.\nthese ")


BLOCKS = [("```\n", "```\n"), ("<pre>\n", "</pre>\n"), ("\\begin{verbatim}\n", "\\end{verbatim}\n")]


@pytest.mark.parametrize("earlier", ["", PROSE, "😀 " * 2000 + "\n"], ids=["first", "after prose", "after emoji"])
@pytest.mark.parametrize(("opener", "closer"), BLOCKS)
def test_a_block_that_was_seen_to_open_stays_open_however_far_it_scrolls(earlier, opener, closer):
    field = Field(Document(earlier))
    field.type(opener + CODE.replace("zz\n", "😀\n"))
    assert not field.takes_for_prose()
    field.type("\n" + closer)
    assert field.takes_for_prose()
    field.type(PROSE)
    assert field.takes_for_prose()


def test_it_stays_open_when_the_caret_goes_back_up_through_it():
    field = Field(Document(PROSE))
    field.type("```\n" + CODE)
    for _ in range(100):
        caret = field.document.caret() - 30
        field.document.select(caret, caret)
        field.read(0)
    assert not field.takes_for_prose()


def test_it_is_forgotten_when_the_text_is_replaced():
    field = Field(Document(""))
    field.type("```\n" + CODE)
    field.document.select(0, field.document.length())
    field.document.write((PROSE * 2)[: len(CODE) + 900] + "\n")
    assert field.takes_for_prose()


@pytest.mark.parametrize(("opener", "closer"), BLOCKS)
def test_a_closer_shows_that_the_text_before_it_is_a_block(opener, closer):
    assert not Field(Document(opener + CODE, f"\n{closer}\n{PROSE}")).takes_for_prose()
    field = Field(Document(f"{opener}{CODE}{closer}\n"))
    assert field.takes_for_prose()
    field.type(PROSE)
    assert field.takes_for_prose()


def test_a_closer_that_is_typed_in_a_block_of_unknown_start_opens_nothing():
    field = Field(Document("```\n" + CODE))
    field.type("zz\n```\n\n")
    assert field.takes_for_prose()


@pytest.mark.parametrize("after", ["\n```\nzz\n```\n\nMore.", "\n<pre>zz</pre>", "</p>", "\n\\end{itemize}", " --> b"])
def test_other_closers_show_nothing(after):
    assert Field(Document(PROSE, after)).takes_for_prose()


class LaggingDocument(Document):
    """Shows a key's text at once, and its caret only when that has been asked for a few times, as Firefox may."""

    _old_carets = ()

    def write(self, text):
        self._old_carets = [self._caret] * 4
        super().write(text)

    def caret(self):
        return self._old_carets.pop() if self._old_carets else self._caret


def test_new_text_is_not_reported_with_the_old_caret():
    field = Field(LaggingDocument("for te"), caret_lags=True)
    field.read(0)
    field.document.write("h")
    snapshot = field.read(1)
    assert (snapshot.before, snapshot.after) == ("for teh", "")


@pytest.mark.parametrize(("shown", "has_caught_up"), [("• teh ", True), ("12. teh ", True), ("• teh", False)])
def test_a_list_items_marker_is_not_missed_among_the_typed_keys(shown, has_caught_up):
    keyboard = Keyboard()
    keyboard.is_in_mid_character = lambda: False
    field = Field(Document(shown), keyboard)
    field.needs_typed_keys = True
    field.read(0)
    keyboard.typed_keys.add("\nteh ")
    assert (field.catch_up() is None) is has_caught_up


def test_keys_that_were_heard_in_a_field_do_not_become_a_terminals_text():
    keyboard = Keyboard()
    Field(Document(""), keyboard).read(0)
    keyboard.typed_keys.add("q")
    terminal = KeystrokeField("editor", keyboard, lambda: NOWHERE, HoldingRetyper(keyboard, print))
    assert terminal.read(1).before == ""
    keyboard.typed_keys.add("l")
    assert terminal.read(2).before == "l"


@pytest.mark.parametrize(("before", "after", "is_old"), [("dog", ".", True), ("do", "g", True), ("dog.", "", False)])
def test_a_caret_that_has_not_kept_up_with_the_typed_text_is_read_again(before, after, is_old):
    last = Snapshot(1, "field", "browser", True, 0, "do", "", NOWHERE)
    assert _may_have_old_caret(replace(last, before=before, after=after), last) == is_old

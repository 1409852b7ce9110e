"""The steps of an edit, which every back end shares, against a field of plain Python."""

import pytest

from assistant.desktop.core.editing import make_edits
from assistant.desktop.core.typed_keys import TypedKeyBuffer
from assistant.desktop.core.writers import SelectingWriter
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.snapshot import NOWHERE, Snapshot
from assistant.text.edit import Edit
from tests.desktop.fakes.field import PlainText, TrackedField, field_with


class DeletingWriter:
    """A writer like that of EditableText, where LibreOffice puts the new text before the struck-out one."""

    def __init__(self, field):
        self._field = field

    def swap(self, start, old, new):
        self._field.delete(start, start + len(old))
        self._field.insert(start, new)
        return True

    def place_caret(self, offset):
        self._field.select(offset, offset)


def typing_writer(field, write=None):
    return SelectingWriter(PlainText(field), write or field.write, lambda: None)


def failure_of(field, writer, *pairs):
    """Each pair is an old text, at its last place, and the new one. Returns why the edits did not land, or None."""
    before = field.text[: field.caret]
    after = field.text[field.caret :]
    now = Snapshot(1, "field", "writer", True, 0, before, after, NOWHERE)
    edits = [Edit(field.text.rindex(old), old, new) for old, new in pairs]
    return make_edits(writer, PlainText(field), now, edits)


@pytest.mark.parametrize("make_writer", [typing_writer, DeletingWriter], ids=["Word", "LibreOffice"])
@pytest.mark.parametrize("own", ["", "ved teh"], ids=["older text", "partly the writer's insertion"])
def test_a_recorded_change_lands_and_typing_goes_on_after_it(make_writer, own):
    field = TrackedField("We recieved teh parcel", own=own)
    failure = failure_of(field, make_writer(field), ("recieved", "received"), ("teh", "the"))
    field.write("s")
    assert (field.accepted, failure) == ("We received the parcels", None)


@pytest.mark.parametrize("own", ["", " "])
def test_a_recorded_deletion_takes_only_what_it_was_meant_to(own):
    field = TrackedField("much ", own=own)
    failure = failure_of(field, typing_writer(field), (" ", ""))
    field.write(".")
    assert (field.accepted, failure) == ("much.", None)


def test_recorded_changes_are_taken_back_when_one_of_the_edits_fails():
    field = TrackedField("Teh cat adn teh dog")
    writer = typing_writer(field, lambda text: text == "The" or field.write(text))
    assert failure_of(field, writer, ("Teh", "The"), ("adn", "and"), ("teh", "the")) is EditFailure.WRITE_IGNORED
    field.write("s")
    assert field.accepted == "Teh cat adn teh dogs"


@pytest.mark.parametrize(("typed", "old", "new"), [("for teh ", "teh", "the"), ("of the the ", "the ", "")])
def test_letters_that_a_page_did_not_erase_are_no_recorded_change(typed, old, new):
    field = field_with(typed)
    ignored = [1]

    class IgnoringOneBackspace(DeletingWriter):
        """A writer whose first Backspace the page ignores."""

        def swap(self, start, old, new):
            field.select(start + (ignored.pop() if ignored else 0), start + len(old))
            field.write(new)
            return True

    assert failure_of(field, IgnoringOneBackspace(field), (old, new)) is EditFailure.WRITTEN_IN_PART
    assert field.text == typed


def test_a_late_key_of_the_users_is_not_erased_as_a_fault_of_the_edit():
    field = field_with("for teh")
    writes = []

    def write(text):
        field.write(text if writes else text + "x")
        writes.append(text)

    assert failure_of(field, typing_writer(field, write), ("teh", "the")) is EditFailure.UNEXPECTED_TEXT
    assert (field.text, field.caret) == ("for thex", 8)


def test_a_word_that_the_field_took_only_in_part_is_put_back():
    field = field_with("So dont go")
    writer = typing_writer(field, lambda text: field.write(text.replace("'t", "")))
    assert failure_of(field, writer, ("dont", "don't")) is EditFailure.WRITTEN_IN_PART
    assert (field.text, field.selection) == ("So dont go", (10, 10))


def test_a_fault_of_our_own_leaves_no_word_selected_for_the_waiting_keys():
    def fail(text):
        raise ZeroDivisionError

    field = field_with("for teh ")
    with pytest.raises(ZeroDivisionError):
        failure_of(field, typing_writer(field, fail), ("teh", "the"))
    assert field.selection == (8, 8)


def test_edits_that_landed_are_taken_back_when_a_later_one_lands_only_in_part():
    field = field_with("Teh cat adn teh dog")
    writer = typing_writer(field, lambda text: field.write("Th" if text == "The" else text))
    assert failure_of(field, writer, ("Teh", "The"), ("adn", "and"), ("teh", "the")) is EditFailure.WRITTEN_IN_PART
    assert (field.text, field.selection) == ("Teh cat adn teh dog", (19, 19))


def test_a_line_break_is_never_typed():
    field = field_with("for teh ")
    assert failure_of(field, typing_writer(field), ("teh", "the\n")) is EditFailure.WRITE_NOT_TRIED
    assert field.text == "for teh "


class RedrawingText(PlainText):
    """A web editor's text, which has a placeholder at its end the first time that it is read there after a write."""

    is_redrawing = False

    def between(self, start, end):
        text = super().between(start, end)
        if self.is_redrawing and end == self.length():
            self.is_redrawing = False
            return f"{text}\N{ZERO WIDTH SPACE}"
        return text


def test_a_field_that_is_read_as_it_redraws_is_read_again():
    field = field_with("So teh end")
    text = RedrawingText(field)

    def write(new):
        field.write(new)
        text.is_redrawing = True

    now = Snapshot(1, "field", "browser", True, 0, field.text, "", NOWHERE)
    assert make_edits(SelectingWriter(text, write, lambda: None), text, now, [Edit(3, "teh", "the")]) is None
    assert (field.text, field.caret) == ("So the end", len("So the end"))


@pytest.mark.parametrize(("keys", "count"), [("for teh gift", 12), ("for teh gift and", 12), ("for\0 gift", 5)])
def test_only_what_keys_have_typed_since_a_jump_counts_as_typed(keys, count):
    buffer = TypedKeyBuffer()
    for key in keys:
        buffer.add(None if key == "\0" else key)
    assert buffer.count_at_end_of("So for teh gift") == count

"""The steps of an edit, which every back end shares, against a field of plain Python."""

import pytest

from assistant.desktop.core.editing import SelectingWriter, apply
from assistant.protocol.desktop import NOWHERE, Snapshot
from assistant.text.edit import Edit
from tests.desktop.fakes.field import Field, TrackedField


class PlainText:
    def __init__(self, field):
        self._field, self.select, self.units = field, field.select, len
        self.may_track_changes = isinstance(field, TrackedField)

    def caret(self):
        return self._field.caret

    def length(self):
        return len(self._field.text)

    def between(self, start, end):
        return self._field.text[start:end]

    def selection(self):
        return self._field.selection if self._field.anchor != self._field.caret else None


class DeletingPen:
    """Edits as through AT-SPI's EditableText, where LibreOffice puts the new text before the struck-out one."""

    def __init__(self, field):
        self._field = field

    def swap(self, start, old, new):
        self._field.delete(start, start + len(old))
        self._field.insert(start, new)
        return True

    def place_caret(self, offset):
        self._field.select(offset, offset)


def typing_pen(field, write=None):
    return SelectingWriter(PlainText(field), write or field.write, lambda: None)


def holding(text):
    field = Field()
    field.write(text)
    return field


def edited(field, writer, *pairs):
    before, after = field.text[: field.caret], field.text[field.caret :]
    now = Snapshot(1, "field", "writer", True, 0, before, after, NOWHERE)
    return apply(writer, PlainText(field), now, [Edit(field.text.rindex(old), old, new) for old, new in pairs])


@pytest.mark.parametrize("make_pen", [typing_pen, DeletingPen], ids=["Word", "LibreOffice"])
@pytest.mark.parametrize("own", ["", "ved teh"], ids=["older text", "partly the writer's insertion"])
def test_a_recorded_change_lands_and_typing_goes_on_after_it(make_pen, own):
    field = TrackedField("We recieved teh parcel", own=own)
    landed = edited(field, make_pen(field), ("recieved", "received"), ("teh", "the"))
    field.write("s")
    assert (field.accepted, landed) == ("We received the parcels", True)


@pytest.mark.parametrize("own", ["", " "])
def test_a_recorded_deletion_takes_only_what_it_was_meant_to(own):
    field = TrackedField("much ", own=own)
    landed = edited(field, typing_pen(field), (" ", ""))
    field.write(".")
    assert (field.accepted, landed) == ("much.", True)


def test_recorded_changes_are_taken_back_when_one_of_the_edits_fails():
    field = TrackedField("Teh cat adn teh dog")
    writer = typing_pen(field, lambda text: text == "The" or field.write(text))
    assert not edited(field, writer, ("Teh", "The"), ("adn", "and"), ("teh", "the"))
    field.write("s")
    assert field.accepted == "Teh cat adn teh dogs"


@pytest.mark.parametrize(("typed", "old", "new"), [("for teh ", "teh", "the"), ("of the the ", "the ", "")])
def test_letters_that_a_page_did_not_erase_are_no_recorded_change(typed, old, new):
    field = holding(typed)
    ignored = [1]

    class IgnoringOneBackspace(DeletingPen):
        def swap(self, start, old, new):
            field.select(start + (ignored.pop() if ignored else 0), start + len(old))
            field.write(new)
            return True

    assert not edited(field, IgnoringOneBackspace(field), (old, new))
    assert field.text == typed


def test_a_late_key_of_the_users_is_not_erased_as_a_fault_of_the_edit():
    field = holding("for teh")
    writes = []

    def write(text):
        field.write(text if writes else text + "x")
        writes.append(text)

    edited(field, typing_pen(field, write), ("teh", "the"))
    assert (field.text, field.caret) == ("for thex", 8)


def test_a_word_that_the_field_took_only_in_part_is_put_back():
    field = holding("So dont go")
    assert not edited(field, typing_pen(field, lambda text: field.write(text.replace("'t", ""))), ("dont", "don't"))
    assert (field.text, field.selection) == ("So dont go", (10, 10))


def test_a_fault_of_our_own_leaves_no_word_selected_for_the_waiting_keys():
    def fail(text):
        raise ZeroDivisionError

    field = holding("for teh ")
    with pytest.raises(ZeroDivisionError):
        edited(field, typing_pen(field, fail), ("teh", "the"))
    assert field.selection == (8, 8)

"""Fields on the accessibility bus that give wrong rectangles or ignore an interface, which no real one does on call."""

from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.caret import CaretLocator
from assistant.desktop.linux.atspi.field import AtspiAccess
from assistant.desktop.linux.atspi.kinds import FieldKind
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.atspi.uneditable_text import UneditableText
from assistant.protocol.snapshot import NOWHERE, Rect
from assistant.settings.applications import Quirks, listed_reason_for_application, settings_in
from assistant.settings.declarations import Settings

WINDOW = Rect(100, 100, 600, 500)
FIELD = Rect(110, 200, 400, 300)
TEXT = "teh "


class Bus:
    """A bus with one field, which holds `TEXT` whatever it is told. A box of None is one that it will not give."""

    def __init__(self, field=FIELD, character=NOWHERE):
        self._answers = {
            "Component.GetExtents": field,
            "Text.GetCharacterExtents": character,
            "Text.CharacterCount": len(TEXT),
            "Accessible.GetInterfaces": ["org.a11y.atspi.Text", "org.a11y.atspi.EditableText"],
        }
        self.call_together = mock.Mock()

    def call(self, _target, method, _signature=None, *arguments):
        if method == "Text.GetText":
            return TEXT[slice(*arguments)]
        if self._answers.get(method) is None:
            raise NoAnswer
        return self._answers[method]

    get = call


def text_on(bus):
    return AtspiText(bus, Accessible(":1.1", "/field"), Quirks())


def caret_on(bus):
    text = text_on(bus)
    return CaretLocator(text, lambda: WINDOW, None).rectangle(text, 0, TEXT)


@pytest.mark.parametrize(
    "character", [None, NOWHERE, Rect(-1, -1, -1, -1), Rect(0, 0, 8, 16), Rect(-(2**31), -(2**31), 8, 16)]
)
def test_with_no_believable_character_the_whole_field_stands_for_the_caret(character):
    assert caret_on(Bus(character=character)) == FIELD


def test_with_no_rectangle_at_all_the_window_does():
    assert caret_on(Bus(field=NOWHERE)) == WINDOW


@given(st.integers(0, 1000))
def test_a_caret_that_is_yet_to_be_scrolled_in_includes_the_fields_last_line(pixels_below):
    field_end = FIELD.y + FIELD.height
    caret = caret_on(Bus(character=Rect(150, field_end - 16 + pixels_below, 8, 16)))
    assert caret.y <= field_end - 16
    assert caret.y + caret.height >= field_end


@pytest.mark.parametrize(("old", "is_typed_next"), [("teh", True), ("", False)], ids=["replacement", "insertion"])
def test_after_an_ignored_replacement_the_next_edit_is_typed_and_that_one_is_not_repeated(old, is_typed_next):
    bus = Bus()
    text = text_on(bus)
    display = mock.Mock()
    typing_writer = display.typing_writer.return_value
    access = AtspiAccess(text, FieldKind(), display, mock.Mock())
    access.writer(text).swap(0, old, "the")
    bus.call_together.assert_called_once()
    typing_writer.swap.assert_not_called()
    assert (access.writer(text) is typing_writer) == is_typed_next


def test_kate_is_a_code_editor_and_kwrite_is_not():
    assert listed_reason_for_application(["kate"]) == "code"
    assert listed_reason_for_application(["kwrite"]) is None


def test_in_kwrite_the_overlay_goes_above_unless_the_user_has_chosen_a_place():
    assert settings_in(Settings(), "kwrite").overlay_place == "above"
    assert settings_in(Settings(overlay_place="bottom"), "kwrite").overlay_place == "bottom"
    assert not settings_in(Settings(autocorrect=True), "kwrite").autocorrect


def test_a_field_that_cannot_select_keeps_its_caret():
    """So it is with the fields of Qt Quick 6.8."""
    bus = mock.Mock(**{"call.return_value": 0})
    UneditableText(bus, Accessible(":1.1", "/field"), Quirks()).select(0, 3)
    methods = {call.args[1] for call in bus.call.call_args_list}
    assert methods == {"Text.GetNSelections", "Text.AddSelection"}

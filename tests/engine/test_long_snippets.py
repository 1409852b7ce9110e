"""Snippets of many lines or many characters: where they are offered, and that the undo key takes all of one back."""

from dataclasses import replace

import pytest

from assistant.personal.snippets import MOST_SNIPPET_CHARACTERS, Snippet
from assistant.protocol.capacity import Capacity, Keycodes, capacity_by_call
from assistant.protocol.snapshot import NOWHERE, Snapshot

SIGNATURE = "Kind regards,\n\nAnn\u00a0Lee\tteh"
LETTER = (
    "".join(f"Part {number} is about teh weather.\n\n" for number in range(200))[: MOST_SNIPPET_CHARACTERS - 4] + " teh"
)
BY_CALL = capacity_by_call(is_multi_line=True)
BY_KEYS = Capacity(120, takes_invisibles=True, keycodes=Keycodes(frozenset("abc "), spare=2))


@pytest.fixture
def field(screen):
    def start(text="", **settings):
        opened = screen(text, **settings)
        snippets = {":sig": SIGNATURE, ":letter": LETTER, ":omw": "on my way "}
        opened.model_set.store.snippets.add(Snippet(trigger, text) for trigger, text in snippets.items())
        return opened

    return start


def snapshot_with(capacity, **facts):
    return replace(Snapshot(1, "field", "editor", True, 0, "", "", NOWHERE, capacity=capacity), **facts)


@pytest.mark.parametrize(
    ("capacity", "taken", "refused"),
    [
        (Capacity(), ["a 😀", "a" * 200], ["a\nb", "a\tb", "a\u00a0b", "a" * 201]),
        (BY_CALL, [SIGNATURE, LETTER, "👨\u200d👩"], ["a\rb", "a\x1bb", "a\ufffcb", "a\u2028b", "a\ufeffb", "\ud83d"]),
        (replace(BY_CALL, line_break="\r\n"), ["a\nb", "a\r\nb"], ["a\rb"]),
        (BY_KEYS, ["a\u00a0é cé"], ["a\nb", "a\tb", "éèê", "a" * 121]),
    ],
    ids=["default", "by call", "CRLF", "by keys"],
)
def test_a_field_takes_what_its_capacity_says(capacity, taken, refused):
    assert [text for text in taken + refused if snapshot_with(capacity).can_take(text)] == taken


@pytest.mark.parametrize("facts", [{"multi_line": False}, {"in_cell": True}, {"from_keys": True}], ids=str)
def test_one_line_a_cell_and_a_terminal_take_no_line_break_or_tab(facts):
    assert [text for text in ("a b", "a\nb", "a\tb") if snapshot_with(BY_CALL, **facts).can_take(text)] == ["a b"]


@pytest.mark.parametrize(("trigger", "text"), [(":sig", SIGNATURE), (":letter", LETTER)], ids=["short", "long"])
@pytest.mark.parametrize("typed_on", ["", " and so"])
def test_the_undo_key_takes_all_of_it_back(field, trigger, text, typed_on):
    screen = field("Hello |\nBye").type(f"{trigger}<Tab>{typed_on}")
    assert screen.text == f"Hello {text}{typed_on}\nBye"
    screen.type("<Alt+Z>!")
    assert screen.text == f"Hello {trigger}{typed_on}!\nBye"


def test_an_undo_that_is_pressed_during_the_edit_waits_for_it(field):
    screen = field().type(":omw<Tab><wait><wait>:letter")
    screen.helper_is_busy = True
    screen.type("<Tab><Alt+Z>")
    screen.helper_is_busy = False
    screen.settle()
    assert screen.text == "on my way :letter"


def test_a_long_one_that_has_been_changed_is_not_undone(field):
    screen = field().type(":letter<Tab><Backspace><Backspace>ie<Alt+Z>")
    assert (screen.text, screen.delivered) == (LETTER[:-2] + "ie", ["Alt+Z"])


def test_its_last_space_is_its_own(field):
    assert field().type(":omw<Tab>,").text == "on my way ,"
    assert field().type(":omw<Tab>now<Alt+Z>").text == ":omwnow"


@pytest.mark.parametrize(("trigger", "text"), [(":sig", SIGNATURE), (":letter", LETTER)], ids=["short", "long"])
def test_it_is_neither_corrected_nor_learned(field, trigger, text):
    screen = field(autocorrect=True, learning=True)
    learned = []
    screen.learn = lambda writing: learned.append(writing.text[writing.start :])
    screen.type(f"{trigger}<Tab> and then we went to the shop becuase of it. So<0.9>").leave()
    assert screen.text == f"{text} and then we went to the shop because of it. So"
    assert "".join(learned) == " and then we went to the shop because of it. So"


@pytest.mark.parametrize(
    ("capacity", "shown"),
    [
        (replace(BY_CALL, line_break="\r\n"), SIGNATURE.replace("\n", "\r\n")),
        (replace(BY_CALL, hides_no_break_spaces=True), SIGNATURE.replace("\u00a0", " ")),
    ],
    ids=["CRLF", "no-break space"],
)
def test_it_is_undone_in_the_form_that_the_field_shows(field, capacity, shown):
    screen = field()
    screen.capacity = capacity
    assert screen.type(":sig<Tab>").text == shown
    assert screen.type("<Alt+Z>").text == ":sig"


def test_it_is_not_offered_where_it_cannot_go_in(field):
    screen = field()
    screen.capacity = Capacity()
    assert screen.type(":sig<wait><Tab>").text == ":sig\t"


def test_a_trigger_does_not_wait_for_the_overlays_delay(field):
    assert field(overlay_delay=500).type(":omw<Tab>").text == "on my way "


@pytest.mark.parametrize(("keyed_characters", "text"), [(2, "So for teh gift and "), (40, "So for the gift and ")])
def test_many_characters_at_once_are_a_paste_unless_keys_are_known_to_have_typed_them(screen, keyed_characters, text):
    field = screen(autocorrect=True).type("So ")
    field.keyed_characters = keyed_characters
    field.before += "for teh gift and "
    field.report()
    assert field.text == text


def test_backspace_undoes_only_the_last_of_the_fixes_that_a_slow_read_has_brought_together(screen):
    field = screen(autocorrect=True).type("Thank you ")
    field.keyed_characters = 40
    field.before += "for teh gift and for teh "
    field.report()
    assert field.type("<Backspace>").text == "Thank you for the gift and for teh "

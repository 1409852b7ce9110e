"""What is highlighted is what the accept key takes, and that key never changes within a field."""

import contextlib
from random import Random

import pytest

from assistant.engine.overlay_content import Role
from assistant.personal.store import PersonalStore
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings
from tests.engine.screen import Screen

THANKS = "Thank you very mu<wait>"
KEYS = ["teh ", "becuase", "tomo", "We ", "t", "r", " ", ". ", ",", "@", "<Enter>", "<Backspace>", "<Alt+.>", "<Alt+,>"]
WAITS = ["", "", "<0.05>", "<wait>", "<0.7>"]
# By the key that accepts there.
FIELDS = {"Tab": (True, False), "Right": (False, False), "Alt+1": (False, True)}


@pytest.mark.parametrize("style", ["adaptive", "list", "quiet"])
def test_a_fix_on_show_is_taken_by_tab_after_punctuation_too(screen, style):
    field = screen(style=style).type("Thanks for teh update.<wait>")
    assert field.highlighted == "Tab teh → the"
    assert (field.type("<Tab>").text, field.delivered) == ("Thanks for the update.", [])


def test_where_tab_is_the_applications_a_list_has_no_highlight(screen):
    field = screen(style="adaptive").type("Thank you very much, <wait>")
    assert field.content is None
    assert (field.type("<0.7>").overlay[0][:6], field.highlighted) == ("Alt+1 ", None)
    assert field.type("<Tab>").text == "Thank you very much, \t"


def test_right_accepts_at_the_end_of_a_one_line_field_and_nowhere_else_in_it(screen):
    field = screen(multi_line=False).type(THANKS)
    assert field.highlighted == "Right much"
    assert field.type("<Tab>").delivered == ["Tab"]
    assert field.type("<Right>").text == "Thank you very much "
    field = screen("| indeed", multi_line=False).type(THANKS)
    assert (field.overlay[0], field.highlighted) == ("Alt+1 much", None)
    assert field.type("<Right>").delivered == ["Right"]


def test_the_pick_key_accepts_in_a_cell(screen):
    field = screen(multi_line=False, style="adaptive")
    field.in_cell = True
    assert (field.type(THANKS).highlighted, field.grey_text) == ("Alt+1 much", None)
    assert field.type("<Right><Tab><Alt+1>").delivered == ["Right", "Tab"]
    assert field.text == "Thank you very much "


def test_each_f_key_has_one_action(screen):
    field = screen(key_pick="F-keys", suggestions=8).type("We rode the skateboardz s<wait>")
    keys = [key for item in field.items for key in item.keys]
    assert len(keys) == len(set(keys)) > 8


def wander(field, random):
    """Yields after each of some random keys, with the worker now and then behind."""
    for _ in range(25):
        field.worker_is_busy = random.random() < 0.2
        field.type(random.choice(KEYS) + random.choice(WAITS))
        if random.random() < 0.05:
            field.click(random.randrange(len(field.text) + 1))
        yield


def check_that_key_takes_highlight(field, key):
    """Gives the user time to see the overlay, which the worker does not change meanwhile, and presses the key."""
    field.worker_is_busy = True
    field.type("<wait>")
    highlighted = [item for item in field.items if item.is_highlighted]
    if not highlighted:
        return False
    (item,) = highlighted
    field.type(f"<{key}>")
    edit = item.edits[0].shifted(-field.hidden_length)
    assert field.kept[-1] == key
    assert field.text.startswith(edit.new, edit.start)
    return True


@pytest.mark.parametrize("style", ["adaptive", "list", "quiet"])
@pytest.mark.parametrize("key", FIELDS)
def test_in_every_state_the_highlighted_item_is_taken_by_the_fields_one_key(lexicon, instant, speller, key, style):
    multi_line, in_cell = FIELDS[key]
    taken = 0
    with contextlib.closing(PersonalStore(in_memory=True)) as store:
        models = ModelSet(Settings(style=style), lexicon, instant, store, speller=speller)
        for seed in range(12):
            random = Random(seed)
            field = Screen(models, multi_line=multi_line)
            field.in_cell = in_cell
            for _ in wander(field, random):
                labelled = [item for item in field.items if key in map(str, item.keys)]
                highlighted = [item for item in field.items if item.is_highlighted]
                assert [str(item.keys[0]) for item in highlighted] in ([], [key]), seed
                assert labelled == highlighted or in_cell, seed
                assert field.grey_text is None or [item.role for item in highlighted] == [Role.WORD], seed
                if random.random() < 0.5 and check_that_key_takes_highlight(field, key):
                    taken += 1
    assert taken > 5

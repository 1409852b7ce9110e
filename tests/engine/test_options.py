"""What the settings change."""

from dataclasses import replace

import pytest

from assistant.engine.taken_keys import OVERLAY_LEASE_S
from assistant.personal.statistics import Tally


@pytest.mark.parametrize(
    ("dialect", "keys", "text"),
    [
        ("uk", "What a nice color <wait><Tab>", "What a nice colour "),
        ("us", "What a nice colour <wait><Tab>", "What a nice color "),
        ("uk", "My favo<wait><Tab>", "My favourite "),
        ("uk", "What a nice colr <wait><Tab>", "What a nice colour "),
    ],
)
def test_a_dialect_is_suggested_and_proposed(screen, dialect, keys, text):
    assert screen(dialect=dialect).type(keys).text == text


def test_a_dialect_is_never_forced_or_put_into_a_name(screen):
    field = screen(dialect="uk", autocorrect=True).type("The color of Pearl Harbor is ")
    assert (field.text, field.overlay[0]) == ("The color of Pearl Harbor is ", "Tab color → colour")


def test_a_kind_of_fix_can_be_left_out(screen):
    corrector = screen(fix_kinds=("spelling",)).model_set.corrector
    assert [fix.edit.new for fix in corrector.fixes("We dont like teh rain.")] == ["the"]


def test_boldness_moves_proposals_and_not_autocorrect(screen, instant):
    """The n-gram model gives the same scores in every run and on every processor."""
    text = (
        "I whent too the shoop and bort sum bred. The moter stoped on the hil. Their was a hearte on it. "
        "We wark to the houes. She tuk the kees and a drye towl. It happends that the babys cryed. "
        "He sat on the grownd with his frend. The dogs likes there food. We herd a lowd nois."
    )
    correctors = (
        replace(screen(boldness=how).model_set, model=instant).corrector for how in ("careful", "normal", "bold")
    )
    careful, normal, bold = (
        {(fix.edit, fix.verdict) for sentence in text.split(". ") for fix in corrector.fixes(sentence)}
        for corrector in correctors
    )
    assert careful < normal <= bold
    assert {verdict for _, verdict in bold - careful} == {"propose"}


def test_the_overlay_can_wait_for_a_pause(screen):
    field = screen(overlay_delay=400).type("I will call you tomo<0.3>")
    assert field.overlay == []
    assert field.type("<0.3><Tab>").text == "I will call you tomorrow "


def test_with_no_time_out_it_stays_but_a_hung_assistant_still_lets_go(screen):
    field = screen(idle_seconds=0, key_pick="F-keys").type("I will call you tomo")
    field.wait(3600)
    assert field.type("<F1>").text == "I will call you tomorrow "
    field.type("<wait>")
    field.now += OVERLAY_LEASE_S
    assert field.type("<F1>").delivered == ["F1"]


def test_only_keys_that_were_really_saved_count(screen):
    assert screen().type("I will call you tomo<wait><Tab>").tally == Tally(4, 1)
    assert screen().type("I will call you tomo<wait><Tab>.").tally == Tally(3, 1)
    assert screen().type("I will call you tomo<wait><Tab><Alt+Z>").tally == Tally()
    assert screen(autocorrect=True).type("Thanks for teh <Backspace>").tally == Tally(0, 0, 1, 1)

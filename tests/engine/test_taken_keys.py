"""The desktop hears of our keys when they change, and never holds one for longer than we want it."""

import math

import pytest

from assistant.engine.taken_keys import OVERLAY_LEASE_S, TakenKeys
from assistant.settings.chord import Chord

TAB = Chord("Tab")
UNDO = Chord.parse("Alt+Z")


@pytest.fixture
def sent():
    return []


@pytest.fixture
def keys(sent):
    return TakenKeys(sent.append)


def test_a_later_end_is_sent_only_when_half_of_the_lease_has_gone(keys, sent):
    keys.update(0, {}, {TAB: 5})
    keys.update(1, {}, {TAB: 6})
    assert (sent, keys.deadline()) == ([{TAB: 5}], 2.5)
    keys.update(2.5, {}, {TAB: 6})
    assert (sent[1:], keys.deadline()) == ([{TAB: 3.5}], math.inf)


def test_an_earlier_end_or_another_key_is_sent_at_once(keys, sent):
    keys.update(0, {}, {TAB: 5})
    keys.update(1, {}, {TAB: 2})
    keys.update(1, {UNDO: 601}, {TAB: 2})
    keys.update(1, {}, {})
    assert sent == [{TAB: 5}, {TAB: 1}, {UNDO: 600, TAB: 1}, {}]


def test_a_lease_that_runs_out_needs_no_message(keys, sent):
    keys.update(0, {}, {TAB: 1})
    keys.update(2, {}, {TAB: 1})
    assert sent == [{TAB: 1}]


def test_an_overlay_that_stays_has_its_keys_a_lease_at_a_time(keys, sent):
    keys.update(0, {}, {TAB: math.inf})
    keys.update(keys.deadline(), {}, {TAB: math.inf})
    assert sent == [{TAB: OVERLAY_LEASE_S}] * 2


def test_keys_that_the_desktop_may_have_dropped_are_sent_again_once(keys, sent):
    keys.update(0, {UNDO: 600}, {})
    keys.resend()
    keys.update(1, {UNDO: 600}, {})
    keys.update(2, {UNDO: 600}, {})
    assert sent == [{UNDO: 600}, {UNDO: 599}]


def test_typing_with_no_overlay_sends_the_shortcuts_once(screen):
    field = screen(suggestions=0).type("Thank you very much for the gift")
    assert field.key_messages == 1


def test_typing_on_under_the_same_suggestion_sends_nothing(screen):
    field = screen(suggestions=1, phrases=False).type("I will call you tomo<wait>")
    messages = field.key_messages
    assert field.type("r<wait>r<wait>").key_messages == messages
    assert field.type("<4.6><Tab>").text == "I will call you tomorrow "


def test_the_shortcuts_stay_ours_for_as_long_as_the_user_types(screen):
    field = screen(suggestions=0)
    for word in ("We ", "are ", "still ", "here "):
        field.type(word).wait(500)
    assert field.type("<Alt+.>").overlay[0].startswith("No spelling errors")

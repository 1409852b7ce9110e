"""What every back end promises the engine.

A back end's test module subclasses `Contract` and gives it three fixtures: `listener`, around the desktop under test;
`form`, fresh and with the focus in its text (see tests.desktop.forms); and `keyboard`, with `type(text)` and
`press(*chords)` as xdotool names them.
"""

import pytest

from assistant.protocol.off import Off
from assistant.protocol.reports import ApplicationFocused, KeyTaken
from assistant.protocol.snapshot import CHARACTERS_AFTER_CARET, Snapshot
from assistant.settings.chord import Chord
from assistant.settings.values import application_key
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

LEASE_S = 0.5


class Contract:
    """The tests that each back end must pass."""

    @pytest.fixture
    def typed(self, listener, form, keyboard):
        """A function that types a text into the empty field, and gives its snapshot."""

        def type_and_read(text):
            keyboard.type(text)
            return listener.sees(text)

        return type_and_read

    def test_snapshots_follow_the_text_the_caret_and_the_selection(self, listener, keyboard, typed):
        first = typed("one two")
        wait_until_idle()  # On Wayland, the caret's place comes after the text.
        at_end = listener.state.rectangle.x
        keyboard.press("Left", "Left", "Left")
        second = listener.sees("one ", "two")
        assert (second.field, second.multi_line, second.has_selection) == (first.field, True, False)
        assert second.number > first.number
        wait_for(lambda: 0 < listener.state.rectangle.x < at_end, "the caret to move")
        keyboard.press("shift+Right")
        wait_for(lambda: listener.state.has_selection, "the selection")

    def test_an_edit_lands_and_typing_goes_on_after_it(self, listener, form, keyboard, typed):
        assert listener.replace(typed("for teh "), ("teh", "the"))
        keyboard.type("gi")
        assert listener.replace(listener.sees("for the gi"), ("gi", "gift "))
        keyboard.type("I")
        form.expect("for the gift I")

    def test_edits_on_both_sides_of_the_caret_land_together(self, listener, form, keyboard, typed):
        typed("teh b recieve")
        keyboard.press(*["Left"] * 8)
        assert listener.replace(listener.sees("teh b"), ("teh", "these"), ("recieve", "get"))
        keyboard.type("ig")
        form.expect("these big get")

    def test_positions_count_code_points(self, listener, form, keyboard):
        keyboard.press("F5", "t", "e", "h", "space", "F5")
        assert listener.replace(listener.sees("😀 é teh 😀 é "), ("teh", "Müller’s"))
        keyboard.type("x")
        form.expect("😀 é Müller’s 😀 é x")

    def test_the_whole_field_is_read_on_request_and_edited_far_from_the_caret(self, listener, form, keyboard, typed):
        emoji_count = CHARACTERS_AFTER_CARET // 5
        plain = "a" * emoji_count  # Chromium reports a selection that much out of place, and wrongly if among emoji.
        rest = "😀 é " * emoji_count + f"{plain} realy {plain}"
        typed("teh ")
        keyboard.press(*["F5"] * emoji_count)
        keyboard.type(f"{plain} realy {plain}")
        listener.sees(f"teh {rest}")
        keyboard.press("ctrl+Home", *["Right"] * 4)
        assert "realy" not in listener.sees("teh ").after
        whole = listener.whole_field()
        assert (whole.before, whole.after) == ("teh ", rest)
        assert listener.replace(whole, ("teh", "these"), ("realy", "really"))
        keyboard.type("x")
        form.expect("these x" + rest.replace("realy", "really"))

    def test_an_edit_that_typing_has_overtaken_still_lands(self, listener, form, keyboard, typed):
        snapshot = typed("for teh ")
        keyboard.type("gift")
        assert listener.replace(snapshot, ("teh", "the"))
        form.expect("for the gift")

    @pytest.mark.parametrize(
        ("keys", "text"),
        [
            (["BackSpace", "BackSpace", "n"], "for ten"),
            (["Return"], "for teh \n"),
            (["Home"], "for teh "),
            (["shift+Left"], "for teh "),
            (["F3"], "for teh "),
        ],
        ids=["changed", "Enter", "moved", "selected", "left"],
    )
    def test_an_edit_for_another_text_is_dropped(self, listener, form, keyboard, typed, keys, text):
        snapshot = typed("for teh ")
        keyboard.press(*keys)
        assert not listener.replace(snapshot, ("teh", "the"))
        form.expect(text)

    def test_a_taken_key_is_reported_after_its_text_and_can_be_given_back(self, listener, form, keyboard, typed):
        typed("a")
        listener.keeps_keys = False
        listener.take("Esc")
        keyboard.press("b", "Escape")
        wait_for(listener.taken, "the key")
        earlier = listener.reports[: listener.reports.index(KeyTaken(Chord("Esc")))]
        snapshots = [report for report in earlier if isinstance(report, Snapshot)]
        assert snapshots[-1].before == "ab"
        form.expect([], "events")
        listener.desktop.give_back(Chord("Esc"))
        form.expect(["Esc"], "events")
        assert listener.taken() == ["Esc"]

    def test_a_key_is_taken_only_for_its_time_and_with_its_modifiers(self, listener, form, keyboard, typed):
        typed("a")
        listener.take("Esc", "Alt+1", seconds=LEASE_S)
        keyboard.press("1")
        wait_past(LEASE_S)
        keyboard.press("Escape")
        form.expect(["Esc"], "events")
        assert (form["text"], listener.taken()) == ("a1", [])

    def test_nothing_is_read_from_a_password_field_even_once_it_shows_its_text(self, listener, form, keyboard):
        for field, key in (("password", "End"), ("password", "F8"), ("shown", "End")):
            form.go_to(field)
            keyboard.press(key, "End")
            keyboard.type("qzj")
            wait_for(lambda: listener.state in (Off.PASSWORD, Off.UNKNOWN_KIND), lambda: f"not {listener.state}", 5)
        form.expect("qzjqzj", "password")
        assert listener.snapshots_with("qzj•●") == []

    def test_while_paused_nothing_is_read_or_taken(self, listener, form, keyboard, typed):
        typed("a")
        listener.take("Esc")
        listener.desktop.pause(True)
        listener.sees(Off.PAUSED)
        keyboard.press("b", "Escape")
        form.expect(["Esc"], "events")
        assert listener.state is Off.PAUSED
        listener.desktop.pause(False)
        keyboard.type("c")
        listener.sees("abc")

    def test_an_application_can_be_switched_off_and_on(self, listener, form, keyboard, typed):
        name = typed("a").application
        assert all(report.application.names[0] == name for report in listener.all(ApplicationFocused)[-1:])
        listener.switch(off_in=[application_key(name)])
        listener.sees(Off.SWITCHED_OFF)
        keyboard.type("b")
        form.expect("ab")
        assert listener.state is Off.SWITCHED_OFF
        listener.switch(off_in=[])
        keyboard.type("c")
        listener.sees("abc")

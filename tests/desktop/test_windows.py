"""The Windows back end against a fake of user32, for what Wine does not do as Windows does."""

import importlib
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from assistant.desktop.core.hooked import Application
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.windows import windows as front
from assistant.desktop.windows.win32 import api
from assistant.protocol.desktop import Off, Snapshot
from assistant.settings.chord import Chord
from tests.desktop.fakes import windows as fake
from tests.desktop.fakes.windows import Control
from tests.desktop.listener import Listener

RICH = "RICHEDIT50W"
TABLE = "\ufff9\rone\atwo\a\ufffb\r"
EQUATION = "\ufdd0a\ufdeeb\ufdef"
_now = SimpleNamespace(windows=None)


@pytest.fixture(scope="module")
def package():
    sys.modules["pynput"] = fake.pynput(lambda: _now.windows)
    yield importlib.import_module("assistant.desktop.windows.back_end")
    del sys.modules["pynput"]


@pytest.fixture
def windows(package):
    _now.windows = system = fake.Windows()

    def application():
        off = Off.ELEVATED if system.focus in system.elevated else None
        return Application((f"program{system.focus}",), 7, off=off)

    with (
        mock.patch.dict(vars(api), system.functions()),
        mock.patch.object(front, "front_application", application),
        mock.patch.multiple(package, open_automation=lambda: None, watch_events=lambda ring: None),
    ):
        yield system


@pytest.fixture
def start(package, windows):
    """Puts a text in the first control, and starts the back end in the test's own thread."""
    listeners = []

    def begin(text, kind="Edit"):
        windows.controls[1] = Control(text, kind)
        listeners.append(listener := Listener(lambda report: package.WindowsBackEnd(report, True)))
        listener.desktop.begin(())
        return listener, windows.controls[1]

    yield begin
    for listener in listeners:
        listener.desktop.close()


def serve(listener):
    """One turn of the helper's loop."""
    wake = Wakeup()
    wake.wake()
    listener.desktop.serve(wake)


@pytest.mark.parametrize("above", [TABLE, f"So {EQUATION}\r"], ids=["table", "equation"])
def test_a_fix_lands_in_its_place_below_what_richedit_leaves_out_of_its_text(start, above):
    listener, control = start(f"{above}We recieved it today", RICH)
    control.select(*[control.text.index("it today")] * 2)
    listener.desktop.pause(False)
    landed = listener.replace(listener.state, ("recieved", "received"))
    assert (control.text, landed) == (f"{above}We received it today", True)


def test_a_line_whose_text_and_positions_disagree_is_neither_shown_nor_edited(start):
    listener, control = start(f"So {EQUATION} was recieved here and there", RICH)
    control.select(*[control.text.index("here")] * 2)
    listener.desktop.pause(False)
    assert listener.state is Off.NOT_EDITABLE


@pytest.mark.parametrize(("kind", "line_break"), [("Edit", "\r\n"), (RICH, "\r")])
def test_only_the_lines_around_the_caret_are_read(start, kind, line_break):
    paragraph = "Some words go here. " * 9 + line_break * 2
    far = f"Far away.{line_break}{paragraph * 1200}"
    listener, control = start(f"{far}for teh {line_break}{paragraph * 20}Far away.", kind)
    control.select(*[control.text.index("teh") + 4] * 2)
    control.given.clear()
    listener.desktop.pause(False)
    snapshot = listener.state
    shown = control.text if kind == "Edit" else control.text.replace("\r", "\n")
    assert shown[snapshot.offset :].startswith(snapshot.before + snapshot.after)
    assert (snapshot.before[-8:], len(snapshot.after)) == ("for teh ", 400)
    assert not [text for text in control.given if "Far away" in text]


def test_an_edit_is_dropped_while_windows_has_dropped_the_hook_and_the_hook_is_put_back(start, windows):
    listener, control = start("for teh ")
    control.on_select = lambda: windows.type("g")
    windows.drop_hooks()
    assert not listener.replace(listener.state, ("teh", "the"))
    assert control.text == "for teh "
    assert listener.replace(listener.state, ("teh", "the"))
    assert (control.text, windows.other_keys) == ("for the g", [])


def test_no_key_is_made_to_wait_while_keys_cannot_be_sent(start, windows):
    listener, control = start("for teh ")
    control.on_select = lambda: windows.type("g")
    windows.is_blocked = True
    assert not listener.replace(listener.state, ("teh", "the"))
    assert control.text == "for teh "


def test_a_waiting_key_that_windows_refuses_arrives_once_it_takes_keys_again(start, windows):
    listener, control = start("for teh ")

    def type_and_block():
        windows.type("gi")
        windows.key(fake.KEY_DOWN, ord("F"))
        windows.is_blocked = True

    control.on_select = type_and_block
    listener.replace(listener.state, ("teh", "the"))
    windows.key(fake.KEY_UP, ord("F"))
    windows.is_blocked = False
    serve(listener)
    serve(listener)
    assert (control.text, windows.down) == ("for the gif", set())


def test_a_waiting_key_is_kept_for_its_window_while_an_elevated_one_is_in_front(start, windows):
    listener, control = start("for teh ")
    windows.elevated = {2}

    def type_and_lose_the_focus():
        windows.type("g")
        windows.focus = 2

    control.on_select = type_and_lose_the_focus
    listener.replace(listener.state, ("teh", "the"))
    serve(listener)
    windows.focus = 1
    serve(listener)
    assert (control.text, windows.controls[2].text) == ("for the g", "")


def test_a_key_that_is_given_back_is_not_lost_when_windows_refuses_it(start, windows):
    listener, control = start("a")
    windows.is_blocked = True
    listener.desktop.give_back(Chord("Tab"))
    windows.is_blocked = False
    serve(listener)
    assert control.text == "a\t"


def test_a_click_waits_behind_the_keys_that_came_before_it(start, windows):
    listener, control = start("for teh ")

    def type_and_click():
        windows.type("g")
        windows.click(2)
        windows.type("x")
        windows.pointer = 1

    control.on_select = type_and_click
    assert listener.replace(listener.state, ("teh", "the"))
    assert (control.text, windows.controls[2].text, windows.pointer) == ("for the g", "x", 1)


def test_a_key_that_windows_passed_on_without_the_hooks_answer_is_not_sent_again(start, windows):
    listener, control = start("a")
    listener.desktop.take_keys({Chord("Tab"): 60})
    windows.type("\t")
    windows.key(fake.KEY_DOWN, ord("B"), delay=fake.HOOK_TIMEOUT + 1)
    windows.key(fake.KEY_UP, ord("B"))
    serve(listener)
    assert (control.text, listener.taken()) == ("ab", ["Tab"])


def test_typed_text_that_windows_refuses_is_no_edit_that_landed(start, windows):
    listener, control = start("", "Button")
    listener.desktop.switch(["program1"], ())
    windows.type("teh ")
    listener.desktop.switch(["program1"], ())
    assert isinstance(listener.state, Snapshot)
    send = api.SendInput
    api.SendInput = lambda count, *rest: 0 if count > 2 else send(count, *rest)
    assert not listener.replace(listener.state, ("teh", "the"))
    assert (control.text, listener.state.before) == ("teh ", "teh ")

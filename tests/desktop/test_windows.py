"""The Windows back end against a fake of user32, for what Wine does not do as Windows does."""

import importlib
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from assistant.desktop.core.hooked.focus import Application
from assistant.desktop.windows import foreground
from assistant.desktop.windows.win32 import api
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot
from assistant.settings.chord import Chord
from tests.desktop.fakes import windows as fake
from tests.desktop.fakes.in_process import SteppedDesktop
from tests.desktop.fakes.windows import Control
from tests.desktop.listener import Listener

RICH = "RICHEDIT50W"
TABLE = "\ufff9\rone\atwo\a\ufffb\r"
EQUATION = "\ufdd0a\ufdeeb\ufdef"
_current = SimpleNamespace(windows=None)


@pytest.fixture(scope="module")
def back_end():
    """The module, imported with a fake for pynput."""
    sys.modules["pynput"] = fake.pynput(lambda: _current.windows)
    yield importlib.import_module("assistant.desktop.windows.back_end")
    del sys.modules["pynput"]


@pytest.fixture
def windows(back_end):
    system = fake.Windows()
    _current.windows = system

    def application():
        off = Off.ELEVATED if system.focus in system.elevated else None
        return Application((f"program{system.focus}",), 7, off=off)

    with (
        mock.patch.dict(vars(api), system.functions()),
        mock.patch.object(foreground, "front_application", application),
        mock.patch.multiple(back_end, open_automation=lambda: None, watch_events=lambda wake: None),
    ):
        yield system


@pytest.fixture
def start(back_end, windows):
    """Puts a text in the first control, and starts the helper in the test's own thread."""
    listeners = []

    def begin(text, kind="Edit"):
        windows.controls[1] = Control(text, kind)
        listener = Listener(lambda report: SteppedDesktop(back_end.make_parts, report))
        listeners.append(listener)
        return listener, windows.controls[1]

    yield begin
    for listener in listeners:
        listener.desktop.close()


@pytest.mark.parametrize("above", [TABLE, f"So {EQUATION}\r"], ids=["table", "equation"])
def test_a_fix_lands_in_its_place_below_what_richedit_leaves_out_of_its_text(start, above):
    listener, control = start(f"{above}We recieved it today", RICH)
    control.place_caret(control.text.index("it today"))
    listener.desktop.pause(False)
    landed = listener.replace(listener.state, ("recieved", "received"))
    assert (control.text, landed) == (f"{above}We received it today", True)


def test_a_line_whose_text_and_positions_disagree_is_neither_shown_nor_edited(start):
    listener, control = start(f"So {EQUATION} was recieved here and there", RICH)
    control.place_caret(control.text.index("here"))
    listener.desktop.pause(False)
    assert listener.state is Off.NOT_EDITABLE


@pytest.mark.parametrize(("kind", "line_break"), [("Edit", "\r\n"), (RICH, "\r")])
def test_only_the_lines_around_the_caret_are_read(start, kind, line_break):
    paragraph = "Some words go here. " * 9 + line_break * 2
    far = f"Far away.{line_break}{paragraph * 1200}"
    listener, control = start(f"{far}for teh {line_break}{paragraph * 20}Far away.", kind)
    control.place_caret(control.text.index("teh") + 4)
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
    listener.desktop.serve()
    listener.desktop.serve()
    assert (control.text, windows.down) == ("for the gif", set())


def test_a_waiting_key_is_kept_for_its_window_while_an_elevated_one_is_in_front(start, windows):
    listener, control = start("for teh ")
    windows.elevated = {2}

    def type_and_lose_the_focus():
        windows.type("g")
        windows.focus = 2

    control.on_select = type_and_lose_the_focus
    listener.replace(listener.state, ("teh", "the"))
    listener.desktop.serve()
    windows.focus = 1
    listener.desktop.serve()
    assert (control.text, windows.controls[2].text) == ("for the g", "")


def test_a_key_that_is_given_back_is_not_lost_when_windows_refuses_it(start, windows):
    listener, control = start("a")
    windows.is_blocked = True
    listener.desktop.give_back(Chord("Tab"))
    windows.is_blocked = False
    listener.desktop.serve()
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
    windows.key(fake.KEY_DOWN, ord("B"), delay_ms=fake.HOOK_TIMEOUT_MS + 1)
    windows.key(fake.KEY_UP, ord("B"))
    listener.desktop.serve()
    assert (control.text, listener.taken()) == ("ab", ["Tab"])


def test_typed_text_that_windows_refuses_is_no_edit_that_landed(start, windows):
    listener, control = start("", "Button")
    listener.switch(on_in=["program1"])
    windows.type("teh ")
    listener.switch(on_in=["program1"])
    assert isinstance(listener.state, Snapshot)
    send = api.SendInput
    api.SendInput = lambda count, *rest: 0 if count > 2 else send(count, *rest)
    assert not listener.replace(listener.state, ("teh", "the"))
    assert (control.text, listener.state.before) == ("teh ", "teh ")


@pytest.mark.parametrize(("kind", "line_break"), [("Edit", "\r\n"), (RICH, "\r")])
def test_lines_and_tabs_go_in_by_a_message_and_come_out_again(start, windows, kind, line_break):
    listener, control = start("Hi :sig", kind)
    snapshot = listener.sees("Hi :sig")
    text = snapshot.capacity.as_written("Regards,\n\n\tAnn\u00a0Lee")
    assert listener.replace(snapshot, (":sig", text))
    assert control.text == f"Hi Regards,{line_break}{line_break}\tAnn\u00a0Lee"
    assert listener.replace(listener.sees(f"Hi {text}"), (text, ":sig"))
    assert (control.text, windows.other_keys) == ("Hi :sig", [])


def test_a_control_with_too_little_room_gets_no_line_of_a_snippet(start):
    listener, control = start("Hi :sig")
    control.max_length = 12
    assert not listener.replace(listener.sees("Hi :sig"), (":sig", "Regards,\r\nAnn"))
    assert control.text == "Hi :sig"

"""Windows that open and close. One that has only lost the focus is not said to have closed."""

import contextlib
import os
from unittest import mock

import pytest

from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.atspi.presence import WindowPresence
from assistant.protocol.off import Off
from assistant.protocol.reports import ApplicationClosed, ApplicationFocused
from tests.desktop.editor import Editor
from tests.desktop.forms import Form
from tests.desktop.session import stop
from tests.desktop.waiting import wait_for, wait_until_idle


def is_said_to_be_closed(listener):
    listener.desktop.check_focus()
    wait_until_idle()
    return isinstance(listener.all(ApplicationFocused | ApplicationClosed)[-1], ApplicationClosed)


@pytest.mark.parametrize("ending", ["killed", "withdrawn"])
def test_a_minimised_window_is_open_until_it_ends(session, listener, tmp_path, ending):
    editor = Editor(session, "mousepad", tmp_path / f"{ending}.txt")
    listener.sees("")
    assert listener.all(ApplicationFocused)[-1].application.key == "org.xfce.mousepad"
    session.run("xdotool", "windowminimize", "--sync", editor.window)
    listener.sees(Off.AWAY)
    assert not is_said_to_be_closed(listener)
    if ending == "killed":
        stop(editor.process)
    else:
        session.run("xdotool", "windowactivate", "--sync", editor.window)
        listener.sees("")
        session.run("xdotool", "windowunmap", "--sync", editor.window)
    wait_until_idle()
    assert is_said_to_be_closed(listener)
    stop(editor.process)


def test_the_tray_and_the_window_offer_an_application_by_its_name_until_it_has_closed(session, assistant, tmp_path):
    def window_says(text):
        wait_for(lambda: text in assistant.widget_names(), f"{text!r} in the window")

    editor = Editor(session, "gnome-text-editor", tmp_path / "named.txt")
    assistant.choose("o")
    assistant.choose("s")
    session.focus("Typing Assistant settings")
    window_says("Off in Text Editor, as you chose")
    session.press("alt+o")
    window_says("On in Text Editor")
    stop(editor.process)
    window_says(Off.NO_FIELD.reason)
    assert not [name for name in assistant.widget_names() if "in Text Editor" in name]
    stop(assistant.process)


def test_an_application_that_joins_the_bus_after_it_has_the_focus_is_read_from_its_first_key(session, listener):
    form = Form(session, "gtk4")
    session.type("a")
    listener.sees("a")
    stop(form.process)


def test_a_panel_that_takes_the_focus_is_no_application(session, listener):
    form = Form(session, "gtk3")
    listener.sees("")
    focused = listener.all(ApplicationFocused)
    session.run("xdotool", "windowfocus", "--sync", session.window("^panel$"))
    listener.sees(Off.AWAY)
    assert not is_said_to_be_closed(listener)
    assert listener.all(ApplicationFocused) == focused
    stop(form.process)


@pytest.mark.parametrize("program", ["mousepad", "gnome-text-editor"])
def test_the_accessibility_bus_alone_tells_which_of_two_windows_has_closed(session, listener, tmp_path, program):
    """That is all that Wayland has to go by."""
    editor = Editor(session, program, tmp_path / f"{program}.txt")
    with mock.patch.dict(os.environ, session.environment), contextlib.closing(AccessibilityBus()) as bus:
        first = WindowPresence(bus, editor.process.pid)
        session.press("ctrl+shift+n" if program == "mousepad" else "ctrl+n")
        wait_for(lambda: session.run("xdotool", "getactivewindow").strip() != editor.window, "the second window")
        wait_until_idle()
        second = WindowPresence(bus, editor.process.pid)
        assert (first.is_open(), second.is_open()) == (True, True)
        session.press("alt+F4")
        wait_for(lambda: not second.is_open(), "the second window to count as closed")
        assert first.is_open()
        stop(editor.process)
        assert not first.is_open()

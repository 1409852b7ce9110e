"""Becoming Plasma's Virtual Keyboard and ceasing to be it, and the tray in Plasma's own panel."""

import json
import os
import pty
from functools import partial
from subprocess import PIPE

import pytest

from tests.desktop.forms import Form
from tests.desktop.kde.panel import TrayMenu
from tests.desktop.kde.session import VIRTUAL_KEYBOARD_SETTING, Plasma
from tests.desktop.tray_app import APP_COMMAND, Assistant, profile_on
from tests.desktop.waiting import wait_for, wait_until_idle

pytestmark = pytest.mark.guest
OTHER_KEYBOARD = "[Desktop Entry]\nType=Application\nName=Fcitx 5\nExec=sleep 987\n"


@pytest.fixture(scope="module")
def session_class():
    return partial(Plasma, is_set_up=False)


def run(session, *arguments, typed=None):
    """Runs a command, at a terminal if something is `typed`, and returns its output."""
    keyboard, terminal = pty.openpty()
    os.write(keyboard, (typed or "").encode())
    stdin = PIPE if typed is None else terminal
    process = session.start([*APP_COMMAND, *arguments], profile_on(session).variables, stdin=stdin, stdout=PIPE)
    output = process.stdout.read().decode()
    for descriptor in (keyboard, terminal):
        os.close(descriptor)
    return output


def choose_other_keyboard(session):
    entry = session.folder / "other.desktop"
    entry.write_text(OTHER_KEYBOARD)
    session.run("kwriteconfig6", *VIRTUAL_KEYBOARD_SETTING, "--notify", str(entry))
    wait_for(lambda: session.processes("sleep 987"), "the other keyboard")
    return str(entry)


def test_setup_asks_names_what_it_replaces_and_uninstall_puts_that_back(own_session):
    session = own_session
    other = choose_other_keyboard(session)
    for typed in (None, "\n", "no\n"):
        assert "Fcitx 5 will stop working" in run(session, "setup", typed=typed)
        assert session.virtual_keyboard() == other
    assert "The keyboard is set up" in run(session, "setup", typed="y\n")
    assert session.relay()
    assert not session.processes("sleep 987")
    assert "Virtual Keyboard" not in run(session, "setup")
    assert "Virtual Keyboard is as it was" in run(session, "uninstall")
    assert session.virtual_keyboard() == other
    wait_for(lambda: session.processes("sleep 987") and not session.relay(), "the other keyboard to be back")
    assert list((session.folder / "data/applications").iterdir()) == []


def test_uninstall_leaves_a_keyboard_that_the_user_has_chosen_since(own_session):
    run(own_session, "setup", "--virtual-keyboard")
    other = choose_other_keyboard(own_session)
    run(own_session, "uninstall")
    assert own_session.virtual_keyboard() == other


def test_the_focused_window_keeps_its_keys_through_an_uninstall(own_session, listen):
    session = own_session
    run(session, "setup", "--virtual-keyboard")
    form = Form(session, "gtk4")
    listener = listen(session)
    session.type("a")
    listener.sees("a")
    run(session, "uninstall")
    wait_for(lambda: not session.relay(), "the relay to end")
    wait_until_idle()
    session.type("b")
    form.expect("ab")
    assert "InputMethod" not in (session.folder / "config/kwinrc").read_text()


def test_doctor_names_the_cure(own_session):
    findings = map(json.loads, run(own_session, "doctor", "--jsonl", "--model", "instant").splitlines())
    faults = {finding["part"]: finding["detail"] for finding in findings if not finding["works"]}
    assert "Reading a field" not in faults
    assert "typing-assistant setup" in faults["Virtual Keyboard"]


def test_the_tray_shows_sets_the_keyboard_up_switches_and_resumes(own_session, stored):
    session = own_session
    session.start_panel()
    assistant = Assistant(session, profile_on(session))
    assistant.wait_until_it_says("Ready")
    menu = TrayMenu(session)
    form = Form(session, "gtk4")
    session.type("Thank you very mu")
    assistant.expect_no_overlay()
    assert any("Virtual Keyboard" in entry for entry in menu.entries())

    menu.choose("Set up the keyboard")
    session.focus("Typing Assistant")
    assert session.virtual_keyboard() == ""
    session.press("alt+s")
    wait_for(lambda: not any("Virtual Keyboard" in entry for entry in menu.entries()), "the helper to join the relay")
    form.reset()
    assistant.start_thanking()
    assert not any("Set up the keyboard" in entry for entry in menu.entries())

    session.press("ctrl+super+p")
    wait_for(lambda: "Resume" in menu.entries(), "the pause")
    menu.choose("Resume")
    form.reset()
    assistant.start_thanking()

    menu.choose("Turn off in")
    form.reset()
    session.type("Thank you very mu")
    assistant.expect_no_overlay()
    form.process.kill()
    wait_for(lambda: not any("Turn o" in entry for entry in menu.entries()), lambda: str(menu.entries()))

"""The first moments of the app: with no model, with no network, beside a user who is typing, and started twice."""

import os
import shutil
from pathlib import Path
from subprocess import PIPE
from unittest import mock

import pytest

from assistant.storage import instance
from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.test_secrets import PLAIN, SECRET, sentences
from tests.desktop.tray_app import APP_COMMAND, Assistant
from tests.desktop.waiting import wait_for, wait_until_idle
from tests.profile import no_network


@pytest.fixture
def session(own_session):
    return own_session


def start_held_up(session, profile, module):
    """Starts the app, whose processes wait at that module for as long as the file "held" is in the session's folder."""
    (session.folder / "held").write_text(module)
    search_path = [str(Path(__file__).with_name("held_import")), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    return Assistant(session, profile, {"PYTHONPATH": os.pathsep.join(filter(None, search_path))})


def complete_a_word(session, assistant, form):
    session.type("I will call you tomo")
    assistant.wait_for_overlay("Tab: tomorrow")
    session.press("Tab")
    form.expect("I will call you tomorrow ")


def test_the_instant_model_answers_until_the_neural_one_is_ready(session, bare_profile, stored):
    # The download is at hand and the export is not, as after an upgrade. No network is needed for that.
    home = bare_profile.cache / "typing-assistant/models" / stored.home.name
    shutil.copytree(stored.download, home / "download")
    assistant = Assistant(session, bare_profile, no_network())
    assistant.wait_until_it_says("Ready, with the model instant.")
    complete_a_word(session, assistant, Form(session, "qt"))
    assistant.wait_until_it_says("Ready, with the model fast.", seconds=300)

    libraries = Path(f"/proc/{assistant.process.pid}/maps").read_text()
    assert "onnxruntime" in libraries
    assert "libtorch" not in libraries
    helper_libraries = Path(f"/proc/{assistant.helper()}/maps").read_text()
    assert not any(name in helper_libraries for name in ("Qt6", "onnxruntime", "numpy"))


def test_a_first_start_with_no_network_says_so_and_works(session, bare_profile):
    assistant = Assistant(session, bare_profile, no_network(), first_start=True)
    assistant.wait_until_it_says("Cannot reach Hugging Face")
    assistant.wait_until_it_says("Ready, with the model instant.")
    wait_for(lambda: session.window("Welcome"), "the welcome")
    complete_a_word(session, assistant, Form(session, "qt"))


@pytest.mark.parametrize("toolkit", TOOLKITS)
def test_the_first_key_after_the_start_gets_suggestions_and_the_older_text_gets_none(session, profile, toolkit):
    form = Form(session, toolkit)
    session.type("I will call you tom")
    assistant = Assistant(session, profile)
    assistant.wait_until_it_says("Ready")
    assistant.expect_no_overlay()
    session.type("o")
    assistant.wait_for_overlay("Tab: tomorrow")
    session.press("Tab")
    form.expect("I will call you tomorrow ")


def test_ready_is_said_only_once_a_key_would_be_noticed(session, profile):
    form = Form(session, "gtk3")
    session.type("I will call you tom")
    assistant = start_held_up(session, profile, session.HELPER)
    wait_for(assistant.helper, "the helper")
    wait_until_idle()  # The model has loaded.
    assert "Ready" not in assistant.output
    (session.folder / "held").unlink()
    assistant.wait_until_it_says("Ready")
    session.type("o")
    assistant.wait_for_overlay("Tab: tomorrow")
    session.press("Tab")
    form.expect("I will call you tomorrow ")


def test_what_is_typed_while_the_app_loads_gets_suggestions(session, profile):
    form = Form(session, "gtk3")
    assistant = start_held_up(session, profile, "PySide6")
    assistant.wait_for_helper_after(None)
    session.type("I will call you tomo")
    form.expect("I will call you tomo")
    assert "Ready" not in assistant.output
    (session.folder / "held").unlink()
    assistant.wait_for_overlay("Tab: tomorrow")
    session.press("Tab")
    form.expect("I will call you tomorrow ")


def test_text_from_before_the_start_is_neither_corrected_nor_learned(session, profile):
    form = Form(session, "gtk3")
    older_text = sentences(SECRET) + "we met at teh "
    session.type(older_text)
    profile.jsonl("config", lines=[{"key": "autocorrect", "value": True}, {"key": "learning", "value": True}])
    assistant = Assistant(session, profile)
    assistant.wait_until_it_says("Ready")
    assistant.expect_no_overlay()
    assistant.type("shop wiht ")
    form.expect(older_text + "shop with ")
    assistant.type("you. " + sentences(PLAIN), interval_ms=60)
    form.expect(older_text + "shop with you. " + sentences(PLAIN))
    learned = profile.run("words", "export").stdout.decode().lower()
    assert PLAIN.lower() in learned
    assert SECRET.lower() not in learned


def test_a_second_start_opens_the_first_ones_window_and_so_does_the_pad_command(session, profile):
    assistant = Assistant(session, profile)
    assistant.wait_until_it_says("Ready")
    second = session.start(APP_COMMAND, profile.variables, stderr=PIPE)
    assert b"already running" in second.stderr.read()
    assert second.wait() == 0
    wait_for(lambda: session.window("Typing Assistant settings"), "the settings")
    assert session.start([*APP_COMMAND, "pad"], profile.variables).wait(30) == 0
    session.focus("Writing pad")
    session.type("Thank you very mu")
    wait_for(lambda: any(name.startswith("much ") for name in assistant.widget_names()), "the pad's suggestion")
    wait_until_idle()
    assert assistant.overlay() == ""

    assert profile.run("setup").returncode == 0
    session.press("ctrl+a", "BackSpace")
    assert profile.run("uninstall").returncode == 0
    assert assistant.process.wait(10) == 0


def test_with_no_accessibility_bus_it_names_the_cure(session, profile):
    assistant = Assistant(session, profile, {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={profile.folder}/none"})
    assistant.wait_until_it_says("Install at-spi2-core")
    assert "Traceback" not in assistant.output


def test_a_request_to_quit_that_comes_while_the_app_loads_is_served(session, profile):
    assistant = start_held_up(session, profile, "assistant.ui.tray")
    wait_until_idle()
    with mock.patch.dict(os.environ, profile.variables):
        instance.request(instance.Action.QUIT)
    (session.folder / "held").unlink()
    assert assistant.process.wait(30) == 0

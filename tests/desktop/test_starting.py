import shutil
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

from tests.desktop.forms import Form
from tests.desktop.session import Assistant, wait_for
from tests.profile import no_network


@pytest.fixture
def session(own_session):
    return own_session


def complete_a_word(session, assistant, editor):
    session.type("I will call you tomo")
    assistant.retype_until_it_answers("o")
    assistant.wait_for_overlay("Tab: tomorrow")
    session.press("Tab")
    editor.expect("I will call you tomorrow ")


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
    wait_for(lambda: session.window("Welcome"), "the welcome")
    complete_a_word(session, assistant, Form(session, "qt"))


def test_a_field_that_had_the_focus_before_the_start_is_found(session, profile):
    editor = Form(session, "gtk3")
    assistant = Assistant(session, profile)
    assistant.wait_until_it_says("Ready")
    complete_a_word(session, assistant, editor)


def test_a_second_start_opens_the_first_ones_window_and_so_does_the_pad_command(session, profile):
    assistant = Assistant(session, profile)
    assistant.wait_until_it_says("Ready")
    second = session.start([sys.executable, "-m", "assistant"], profile.variables, stderr=PIPE)
    assert b"already running" in second.stderr.read()
    assert second.wait() == 0
    wait_for(lambda: session.window("Typing Assistant settings"), "the settings")
    assert session.start([sys.executable, "-m", "assistant", "pad"], profile.variables).wait(30) == 0
    session.focus("Writing pad")
    session.type("Thank you very mu")
    wait_for(lambda: any(name.startswith("much ") for name in assistant.names()), "the pad's suggestion")
    assert assistant.overlay() == ""

    assert profile.run("setup").returncode == 0
    session.press("ctrl+a", "BackSpace")
    assert profile.run("uninstall").returncode == 0
    assert assistant.process.wait(10) == 0


def test_with_no_accessibility_bus_it_names_the_cure(session, profile):
    assistant = Assistant(session, profile, {"DBUS_SESSION_BUS_ADDRESS": f"unix:path={profile.folder}/none"})
    assistant.wait_until_it_says("Install at-spi2-core")
    assert "Traceback" not in assistant.output

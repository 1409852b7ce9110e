"""The self-contained folder that packaging/bundle builds, on a desktop with no Python."""

from pathlib import Path

import pytest

from tests.desktop.editor import Editor
from tests.desktop.session import Session
from tests.desktop.tray_app import Assistant
from tests.desktop.waiting import wait_for

BUNDLE = Path(__file__).parents[2] / "dist/typing-assistant/typing-assistant"


@pytest.mark.bundle
def test_the_bundle_fetches_and_exports_its_model_and_helps_in_an_editor(bare_profile):
    with Session(bare_profile.folder) as session:
        no_python = {"PATH": str(bare_profile.folder), "PYTHONPATH": ""}
        assistant = Assistant(session, bare_profile, no_python, first_start=True, command=[BUNDLE])
        wait_for(lambda: session.window("Welcome"), "the welcome", 60)
        wait_for(lambda: "model fast" in assistant.output, "the model", 600)
        assert "Ready, with the model fast." in assistant.output
        editor = Editor(session, "mousepad", session.folder / "letter.txt")
        assistant.start_thanking()
        session.press("Tab")
        editor.expect("Thank you very much ")

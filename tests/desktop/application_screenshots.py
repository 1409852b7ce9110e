"""Takes the overlay in each native application: python -m tests.desktop.application_screenshots FOLDER.

It needs ImageMagick, and the applications of the slow tests.
"""

import argparse
import tempfile
from pathlib import Path

from tests.desktop.editor import Editor
from tests.desktop.forms import Form
from tests.desktop.forms.browsers import chromium_command
from tests.desktop.office import Office
from tests.desktop.session import Session, stop
from tests.desktop.tray_app import READING_TIME_S, Assistant, profile_on
from tests.desktop.waiting import wait_past

KEY_INTERVAL_MS = 120
_PAGE = "<!doctype html><title>Chat</title><h3>Messages</h3><textarea autofocus rows=5 cols=60></textarea>"


def opened_applications(session):
    """Opens each application in turn, with the focus in a field, and yields its name and its process."""
    folder = session.folder
    for program in ("mousepad", "gnome-text-editor", "kwrite"):
        yield program, Editor(session, program, folder / f"{program}.txt", "Dear Tom, tomorrow is fine.\n").process
    yield "qt6", Form(session, "qt").process
    yield "writer", Office(session, folder, "text").process
    for name, key in (("calc-cell", "F2"), ("calc-formula-bar", "ctrl+shift+F2")):
        (folder / name).mkdir()
        office = Office(session, folder / name, "spreadsheet")
        session.press("Down", "Down", key)
        yield name, office.process
    xterm = session.start(["xterm", "-T", "terminal", "-e", "cat"])
    session.focus("terminal")
    yield "xterm", xterm
    (folder / "chat.html").write_text(_PAGE)
    chromium = session.start([*chromium_command(folder / "chromium"), f"--app={(folder / 'chat.html').as_uri()}"])
    session.focus("Chat")
    yield "chromium-app", chromium


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    pictures = parser.parse_args().folder.absolute()
    pictures.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Session(Path(folder)) as session:
        assistant = Assistant(session, profile_on(session))
        assistant.wait_until_it_says("Ready, with the model fast.", seconds=600)
        assistant.configure(on_in="xterm")
        for name, process in opened_applications(session):
            wait_past(READING_TIME_S)
            if name not in ("xterm", "calc-cell", "calc-formula-bar"):
                session.press("ctrl+End", "Return")
            assistant.type("I recieved it, see you tomo", KEY_INTERVAL_MS)
            assistant.wait_for_overlay_window()
            session.run("import", "-window", "root", "-strip", pictures / f"{name}.png")
            stop(process)


if __name__ == "__main__":
    main()

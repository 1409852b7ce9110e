"""Remakes the docs' screenshots from the real app: python -m tests.desktop.screenshots (needs ImageMagick).

With --out, it takes every window and page into that folder instead, in the theme and at the scale given.
"""

import argparse
import json
import tempfile
from datetime import date, timedelta
from pathlib import Path
from random import Random

from assistant.settings.declarations import Page
from assistant.storage.files import write_atomically
from tests.desktop.editor import Editor
from tests.desktop.session import Point, Session, stop
from tests.desktop.tray_app import READING_TIME_S, TYPING_PAUSE_S, Assistant, profile_on
from tests.desktop.waiting import wait_past

IN_THE_DOCS = ("welcome", "overlay", "grammar", "menu", "pad", "corrections", "words", "snippets")
DOCS = Path(__file__).parents[2] / "docs/images"
SCREEN_WIDTH = 1366
SCREEN_HEIGHT = 768
# Longer than the pad waits after a change before it reviews the text.
REVIEW_DELAY_S = 2


class Camera:
    """Saves parts of the screen as pictures. Sizes are in pixels before scaling."""

    def __init__(self, session, scale, folder):
        """With no folder, it takes only the docs' pictures, and puts them there."""
        self._session = session
        self._scale = scale
        self._folder = folder

    def take_window(self, name, window):
        wait_past(READING_TIME_S)
        size = self._session.run("xdotool", "getwindowgeometry", window).split()[-1]
        self._save(name, size, self._session.corner(window))

    def take_top_of_window(self, name, window, width, height):
        wait_past(READING_TIME_S)
        self._save(name, self._scaled_size(width, height), self._session.corner(window))

    def take_bottom_right_of_screen(self, name, width, height):
        wait_past(READING_TIME_S)
        corner = Point((SCREEN_WIDTH - width) * self._scale, (SCREEN_HEIGHT - height) * self._scale)
        self._save(name, self._scaled_size(width, height), corner)

    def _scaled_size(self, width, height):
        return f"{width * self._scale}x{height * self._scale}"

    def _save(self, name, size, corner):
        if self._folder or name in IN_THE_DOCS:
            target = (self._folder or DOCS).absolute() / f"{name}.png"
            target.parent.mkdir(parents=True, exist_ok=True)
            area = f"{size}+{corner.x}+{corner.y}"
            self._session.run("import", "-window", "root", "-crop", area, "+repage", "-strip", target)


def add_sample_data(profile):
    """Adds made-up words and counts, so that no page is seen empty."""
    random = Random(0)
    days = {str(date.today() - timedelta(ago)): {"keys_saved": random.randrange(2000)} for ago in range(24)}
    write_atomically(profile.folder / "data/typing-assistant/statistics.json", json.dumps({"format": 1, "days": days}))
    profile.run("words", "add", "Okafor", "Jean-Luc", "C++", "sua sponte")
    profile.run("words", "import", stdin='{"text": "Kind regards,", "times": 12}\n{"text": "Leeds", "sentences": 5}')
    profile.run("snippets", "add", ";addr", "14 Example Close, Leeds LS1 4AB")
    profile.run("snippets", "add", ";sig", "Kind regards,\nAnn Lee\nHead office")
    profile.run("snippets", "add", ";today", "{date}")
    write_atomically(profile.folder / ".mozilla/firefox/default/persdict.dat", "Xiaoming\n")


def take_all(session, assistant, camera):
    assistant.wait_until_it_says("Ready, with the model fast.", seconds=600)
    welcome = session.focus("Welcome")
    assistant.start_thanking()
    camera.take_window("welcome", welcome)
    session.press("alt+t")

    editor = Editor(session, "gnome-text-editor", session.folder / "letter.txt")
    session.run("xdotool", "windowsize", editor.window, "75%", "40%", "windowmove", editor.window, "0", "0")
    session.type("Dear Ms Okafor,")
    session.press("Return", "Return")
    session.type("I recieved your letter this ", interval_ms=90)
    assistant.wait_for_overlay("Tab: recieved")
    wait_past(TYPING_PAUSE_S)
    camera.take_top_of_window("overlay", editor.window, 1024, 270)
    session.press("ctrl+a", "BackSpace")
    session.type("My sister is teacher in Leeds. She has seven dog, and it depends of her. ", interval_ms=90)
    session.press("alt+semicolon")
    assistant.wait_for_overlay("Tab: Make these")
    camera.take_top_of_window("grammar", editor.window, 1024, 307)
    session.press("Escape")
    assistant.open_menu()
    camera.take_bottom_right_of_screen("menu", 300, 310)
    session.press("s")

    settings = session.focus("Typing Assistant settings")
    titles = ["General", *(page.value for page in Page), "Statistics"]
    titles.insert(titles.index(Page.WORDS.value) + 1, "Snippets")
    for title in titles:
        camera.take_window(title.lower(), settings)
        session.press("Down")
    session.press("Escape")
    stop(editor.process)

    assistant.choose("w")
    pad = session.focus("Writing pad")
    session.press("alt+l")
    wait_past(READING_TIME_S)
    for example_letter in "lan":
        session.press("alt+x", example_letter)
        wait_past(READING_TIME_S)
    session.press("alt+l", "ctrl+t")
    wait_past(REVIEW_DELAY_S)
    camera.take_window("pad", pad)
    session.press("ctrl+r", "ctrl+Tab")
    camera.take_window("refused", pad)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--theme", default="light")
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--text-size", default="100")
    options = parser.parse_args()
    scale = options.scale
    screen_size = f"{SCREEN_WIDTH * scale}x{SCREEN_HEIGHT * scale}"

    with tempfile.TemporaryDirectory() as folder, Session(Path(folder), screen_size) as session:
        session.environment |= {"QT_SCALE_FACTOR": str(scale), "GDK_SCALE": str(scale)}
        profile = profile_on(session)
        profile.jsonl("config", lines=[{"key": key, "value": getattr(options, key)} for key in ("theme", "text_size")])
        add_sample_data(profile)
        take_all(session, Assistant(session, profile, first_start=True), Camera(session, scale, options.out))


if __name__ == "__main__":
    main()

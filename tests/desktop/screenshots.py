"""Remakes the docs' screenshots from the real app: python -m tests.desktop.screenshots (needs ImageMagick)

With --out, it takes every window and page into that folder instead, in the theme and at the scale given.
"""

import argparse
import json
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

from assistant.settings.declarations import Page
from assistant.storage.files import write_whole
from assistant.storage.folders import cache_folder
from tests.desktop.session import Assistant, Editor, Session, stop
from tests.profile import Profile

IN_THE_DOCS = ("welcome", "overlay", "menu", "pad", "corrections")
DOCS = Path(__file__).parents[2] / "docs/images"


def fill(profile):
    """Made-up words and counts, so that no page is seen empty."""
    random = Random(0)
    days = {str(date.today() - timedelta(ago)): {"keys_saved": random.randrange(2000)} for ago in range(24)}
    write_whole(profile.folder / "data/typing-assistant/statistics.json", json.dumps({"format": 1, "days": days}))
    profile.run("words", "add", "Okafor", "Siobhan", "Xiaoming")


def take_all(session, assistant, shoot):
    assistant.wait_until_it_says("Ready, with the model fast.", seconds=600)
    welcome = session.focus("Welcome")
    assistant.start_thanking()
    shoot("welcome", welcome)
    session.press("alt+t")

    editor = Editor(session, "gnome-text-editor", session.folder / "letter.txt")
    session.run("xdotool", "windowsize", editor.window, "75%", "40%", "windowmove", editor.window, "0", "0")
    session.type("Dear Ms Okafor,")
    session.press("Return", "Return")
    session.type("I recieved your letter this ", delay=90)
    assistant.wait_for_overlay("Tab: recieved")
    shoot("overlay", editor.window, (1024, 190))
    assistant.open_menu()
    shoot("menu", session.window("^panel$"), (-300, -290))
    session.press("s")

    settings = session.focus("Typing Assistant settings")
    for title in ("General", *(page.value for page in Page), "Statistics"):
        shoot(title.lower(), settings)
        session.press("Down")
    session.press("Escape")
    stop(editor.process)

    assistant.choose("w")
    pad = session.focus("Writing pad")
    for example in "lgn":
        session.press("alt+x", example)
        time.sleep(0.5)
    time.sleep(4)
    shoot("pad", pad)
    session.press("ctrl+r", "ctrl+Tab")
    shoot("refused", pad)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--theme", default="light")
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--text-size", default="100")
    options = parser.parse_args()
    scale = options.scale

    def shoot(name, window, size=None):
        if options.out or name in IN_THE_DOCS:
            time.sleep(0.4)
            (x, y), whole = session.corner(window), session.run("xdotool", "getwindowgeometry", window).split()[-1]
            area = f"{size[0] * scale}x{size[1] * scale}" if size else whole
            if size and size[0] < 0:  # A corner of the screen.
                x, y, area = (1366 + size[0]) * scale, (768 + size[1]) * scale, area.replace("-", "")
            target = (options.out or DOCS).absolute() / f"{name}.png"
            target.parent.mkdir(parents=True, exist_ok=True)
            session.run("import", "-window", "root", "-crop", f"{area}+{x}+{y}", "+repage", "-strip", target)

    with tempfile.TemporaryDirectory() as folder, Session(Path(folder), f"{1366 * scale}x{768 * scale}") as session:
        session.environment |= {"QT_SCALE_FACTOR": str(scale), "GDK_SCALE": str(scale)}
        profile = Profile(session.folder, cache_folder().parent)
        profile.jsonl("config", lines=[{"key": key, "value": getattr(options, key)} for key in ("theme", "text_size")])
        fill(profile)
        take_all(session, Assistant(session, profile, first_start=True), shoot)


if __name__ == "__main__":
    main()

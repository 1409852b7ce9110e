"""Remakes the README's screenshot from the real app: python -m tests.desktop.screenshot (needs ImageMagick)"""

import tempfile
import time
from pathlib import Path

from assistant.storage.folders import cache_folder
from tests.desktop.session import Assistant, Editor, Session
from tests.profile import Profile


def main():
    with tempfile.TemporaryDirectory() as name, Session(Path(name)) as session:
        assistant = Assistant(session, Profile(session.folder, cache_folder().parent))
        assistant.wait_until_it_says("Ready, with the model fast.", seconds=600)
        editor = Editor(session, "mousepad", session.folder / "letter.txt")
        session.type("Dear Ms Okafor,")
        session.press("Return", "Return")
        session.type("I recieved your letter this ", delay=90)
        assistant.wait_for_overlay("Tab: recieved")
        time.sleep(0.5)
        x, y = session.corner(editor.window)
        target = Path(__file__).parents[2] / "docs/overlay.png"
        session.run("import", "-window", "root", "-crop", f"842x150+{x - 1}+{y - 20}", "+repage", "-strip", target)


if __name__ == "__main__":
    main()

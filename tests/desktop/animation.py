"""Remakes the README's animation from the real app: python -m tests.desktop.animation

It needs ImageMagick and xcompmgr.
"""

import contextlib
import tempfile
import time
from pathlib import Path

from Xlib import X
from Xlib.display import Display

from tests.desktop.editor import Editor
from tests.desktop.screenshots import DOCS
from tests.desktop.session import Session
from tests.desktop.tray_app import TYPING_PAUSE_S, Assistant, profile_on
from tests.desktop.waiting import wait_until_idle

KEY_INTERVAL_S = 0.16
# Long enough for a viewer to see what a key is about to take.
LOOK_S = 0.9
ALL_PLANES = 0xFFFFFFFF
# The part of the editor's window that is filmed, in pixels: left, top, width and height.
AREA = (0, 46, 720, 190)


class Film:
    """Pictures of one part of the screen, each with the time for which it is shown."""

    def __init__(self, session, left, top, width, height):
        self._session = session
        self._root = session.enter_context(contextlib.closing(Display(session.screen))).screen().root
        self._area = (left, top, width, height)
        self._frames = []

    def take(self, seconds):
        """Takes a picture once all programs are at rest. It is quick enough to make no pause."""
        wait_until_idle()
        path = self._session.folder / f"frame-{len(self._frames)}.bgra"
        path.write_bytes(self._root.get_image(*self._area, X.ZPixmap, ALL_PLANES).data)
        self._frames.append((path, seconds))

    def type(self, text):
        for key in text:
            self._session.type(key, interval_ms=0)
            self.take(KEY_INTERVAL_S)

    def look_and_press(self, chord):
        time.sleep(KEY_INTERVAL_S)
        self.take(LOOK_S)
        self._session.press(chord)
        self.take(2 * KEY_INTERVAL_S)

    def pause(self):
        time.sleep(TYPING_PAUSE_S)
        self.take(LOOK_S)

    def save(self, target, *options):
        """Has ImageMagick join the pictures, with these options."""
        _, _, width, height = self._area
        command = ["convert", "-size", f"{width}x{height}", "-depth", "8"]
        for path, seconds in self._frames:
            command += ["-delay", str(round(100 * seconds)), f"bgra:{path}"]
        self._session.run(*command, "-alpha", "off", *options, target)


def act(film):
    """Takes a guess, a word from the list, and the fixes of a sentence."""
    film.type("Thank you very m")
    film.look_and_press("Tab")
    film.type("for your le")
    film.pause()
    film.look_and_press("Tab")
    film.type(". We recieved yuor parcel.")
    film.look_and_press("alt+period")
    film.pause()
    film.look_and_press("Tab")
    film.take(2 * LOOK_S)


def main():
    with tempfile.TemporaryDirectory() as folder, Session(Path(folder)) as session:
        session.start(["xcompmgr"])
        Assistant(session, profile_on(session)).wait_until_it_says("Ready, with the model fast.", seconds=600)
        editor = Editor(session, "gnome-text-editor", session.folder / "letter.txt")
        session.run("xdotool", "windowsize", editor.window, "720", "400", "windowmove", editor.window, "0", "0")
        film = Film(session, *AREA)
        act(film)
        film.save(DOCS / "typing.gif", "-layers", "Optimize")


if __name__ == "__main__":
    main()

"""Real text editors, whose text is read from the file that they save."""

from tests.desktop.tray_app import READING_TIME_S
from tests.desktop.waiting import wait_for, wait_past

EDITOR_COMMANDS = {
    "mousepad": ["mousepad", "--disable-server"],
    "gnome-text-editor": ["gnome-text-editor", "--standalone"],
}


class Editor:
    """An editor that has the focus, with a file open."""

    def __init__(self, session, program, path, text=""):
        self._session = session
        self._path = path
        path.write_text(text)
        self.process = session.start([*EDITOR_COMMANDS[program], str(path)])
        self.window = session.focus(path.name)

    def expect(self, text):
        """Saves once, when any edit has had its time, and checks that the file comes to hold the text."""
        wait_past(READING_TIME_S)
        self._session.press("ctrl+s")
        wait_for(lambda: self._saved_text() == text, lambda: f"{text!r}, with {self._saved_text()!r} saved")

    def _saved_text(self):
        return self._path.read_text().removesuffix("\n")

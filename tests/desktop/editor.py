"""Real text editors, whose text is read from the file that they save."""

from tests.desktop.tray_app import READING_TIME_S
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

EDITOR_COMMANDS = {
    "mousepad": ["mousepad", "--disable-server"],
    "gnome-text-editor": ["gnome-text-editor", "--standalone"],
}
# Only the slow tests have these.
SLOW_EDITOR_COMMANDS = {"kwrite": ["kwrite"]}


class Editor:
    """An editor that has the focus, with a file open."""

    def __init__(self, session, program, path, text="", environment=()):
        self._session = session
        self._path = path
        path.write_text(text)
        command = (EDITOR_COMMANDS | SLOW_EDITOR_COMMANDS)[program]
        self.process = session.start([*command, str(path)], environment)
        self.window = session.focus(path.name)

    def expect(self, text):
        """Saves once, when any edit has had its time, and checks that the file comes to hold the text."""
        wait_past(READING_TIME_S)
        self._session.press("ctrl+s")
        wait_for(lambda: self._saved_text() == text, lambda: f"{text!r}, with {self._saved_text()!r} saved")

    def saved(self):
        """Saves the text, which must have changed, and returns it."""
        wait_past(READING_TIME_S)
        old_text = self._saved_text()
        self._session.press("ctrl+s")
        wait_for(lambda: self._saved_text() != old_text, "the file to be saved")
        wait_until_idle()
        return self._saved_text()

    def _saved_text(self):
        return self._path.read_text().removesuffix("\n")

"""LibreOffice with a file open. What it holds is read from the file that it saves."""

import re

from tests.desktop.tray_app import READING_TIME_S
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

# LibreOffice may show a tip within this time of its start.
TIP_DELAY_S = 5
_DOCUMENT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" office:version="1.3"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 office:mimetype="application/vnd.oasis.opendocument.{0}">
<office:body><office:{0}>{1}</office:{0}></office:body></office:document>
"""
_SUFFIXES = {"text": "fodt", "spreadsheet": "fods"}


class Office:
    """Writer with a "text", or Calc with a "spreadsheet". It has the focus."""

    def __init__(self, session, folder, kind, body="", environment=()):
        self._session = session
        self._path = folder / f"draft.{_SUFFIXES[kind]}"
        self._path.write_text(_DOCUMENT.format(kind, body))
        profile = f"-env:UserInstallation={(folder / 'office').as_uri()}"
        self.process = session.start(["soffice", profile, "--norestore", "--nologo", self._path], environment)
        wait_for(lambda: session.window(self._path.name), "LibreOffice", 90)
        wait_past(TIP_DELAY_S)
        session.press("Escape")  # A tip may be in front.
        self.window = session.focus(self._path.name)

    def saved(self):
        """Saves the file, and returns its paragraphs or cells."""
        wait_past(READING_TIME_S)
        written_at = self._path.stat().st_mtime_ns
        self._session.press("ctrl+s")
        wait_for(lambda: self._path.stat().st_mtime_ns != written_at, "the file to be saved")
        wait_until_idle()
        body = self._path.read_text().partition("<office:body>")[2]
        return re.findall(r"<text:p\b[^>]*>(.*?)</text:p>", body)

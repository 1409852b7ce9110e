"""The application's name and the end of its window, on Windows."""

import pytest

from assistant.protocol.reports import ApplicationClosed, ApplicationFocused
from tests.desktop.waiting import wait_for, wait_until_idle
from tests.desktop.wine.session import PYTHON

pytestmark = pytest.mark.guest


def test_a_program_goes_by_its_files_description(session):
    script = "import sys; from assistant.desktop.windows.file_description import file_description as describe; "
    script += "print([describe(path) for path in sys.argv[1:]])"
    paths = [f"Z:{PYTHON}", f"Z:{__file__}", "C:/missing.exe", ""]
    assert session.run(*session.python("-c", script, *paths)).strip() == "['Python', '', '', '']"


def test_the_end_of_the_last_window_is_reported(session, listener):
    session.start(["wine", "notepad"])
    session.focus("Untitled - Notepad")
    session.type("a")
    listener.sees("a")
    assert listener.all(ApplicationFocused)[-1].application.key == "notepad"
    listener.desktop.check_focus()
    wait_until_idle()
    assert listener.all(ApplicationClosed) == []
    for process in session.processes("notepad"):
        process.kill()
    wait_until_idle()
    listener.desktop.check_focus()
    wait_for(lambda: listener.all(ApplicationClosed), "the report")

"""Each test in this folder runs under Wine. All share one Wine prefix, so none can have a second desktop."""

import pytest

from tests.desktop.forms import WINDOWS_TOOLKITS, Form
from tests.desktop.session import stop
from tests.desktop.wine.session import WindowsAssistant, Wine


@pytest.fixture(scope="module")
def session_class():
    return Wine


@pytest.fixture(scope="module")
def open_form(session):
    """A function that gives a toolkit's form. Notepad's takes its keys from every other, so only one is open."""
    form = None

    def show(toolkit):
        nonlocal form
        if toolkit not in WINDOWS_TOOLKITS:  # The test is one of X11's.
            toolkit = "notepad"
        if form and form.toolkit != toolkit:
            for process in [*session.processes("win32.py"), *session.processes("notepad")]:
                process.kill()
            stop(form.process)
            form = None
        form = form or Form(session, toolkit)
        form.reset()
        return form

    return show


@pytest.fixture(scope="module")
def assistant(session, stored):
    app = WindowsAssistant(session, stored)
    app.wait_until_it_says("Ready, with the model fast.", 180)
    return app

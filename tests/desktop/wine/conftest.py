"""All share one Wine prefix, so a module has one desktop at a time."""

import pytest

from tests.desktop.forms import WINDOWS_TOOLKITS, Form
from tests.desktop.session import stop
from tests.desktop.wine.session import WindowsAssistant, Wine


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with Wine(tmp_path_factory.mktemp("wine")) as desktop:
        yield desktop


@pytest.fixture(scope="module")
def open_form(session):
    """Notepad's form takes its keys from every other, so only one is open."""
    forms = []

    def show(toolkit):
        toolkit = toolkit if toolkit in WINDOWS_TOOLKITS else "notepad"  # For a test that X11 has too.
        if forms and forms[0].toolkit != toolkit:
            for process in [*session.processes("win32.py"), *session.processes("notepad")]:
                process.kill()
            stop(forms.pop().process)
        forms[:] = forms or [Form(session, toolkit)]
        forms[0].reset()
        return forms[0]

    return show


@pytest.fixture(scope="module")
def assistant(session, stored):
    app = WindowsAssistant(session, stored)
    app.wait_until_it_says("Ready, with the model fast.", 180)
    app.wait_until_it_says("UI Automation is missing")  # The helper has started too.
    return app

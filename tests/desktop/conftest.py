"""The desktop and what runs on it. Most tests share one desktop, and the forms on it, with the rest of their module."""

import os
from unittest import mock

import pytest

from assistant.desktop.core.helper_process import HelperDesktop
from tests.desktop.editor import Editor
from tests.desktop.forms import Form
from tests.desktop.forms.browsers import BROWSERS
from tests.desktop.forms.editors import EditorPage
from tests.desktop.listener import Listener
from tests.desktop.session import Session, stop
from tests.desktop.tray_app import Assistant, profile_on
from tests.desktop.typist import Typist
from tests.desktop.waiting import wait_for


@pytest.fixture(scope="module")
def session_class():
    """The kind of desktop. A folder or a module that needs another overrides this."""
    return Session


@pytest.fixture(scope="module")
def session(session_class, tmp_path_factory):
    with session_class(tmp_path_factory.mktemp("desktop")) as desktop:
        yield desktop


@pytest.fixture
def own_session(session_class, tmp_path):
    """A desktop for this test alone."""
    with session_class(tmp_path) as desktop:
        yield desktop


@pytest.fixture(scope="module")
def typist(session):
    return Typist(session)


@pytest.fixture(scope="module")
def open_form(session):
    """A function that gives a toolkit's form, empty and in front."""
    forms = {}

    def show(toolkit):
        if toolkit not in forms:
            forms[toolkit] = Form(session, toolkit)
        forms[toolkit].reset()
        return forms[toolkit]

    return show


@pytest.fixture(scope="module", params=BROWSERS)
def editor_page(request, session):
    """The page of web editors, in each browser in turn."""
    page = EditorPage(session, request.param)
    yield page
    stop(page.process)


@pytest.fixture(scope="module")
def assistant(session, stored):
    app = Assistant(session, profile_on(session))
    app.wait_until_it_says("Ready, with the model fast.")
    return app


@pytest.fixture
def autocorrect(assistant):
    """Has autocorrect on during the test."""
    assistant.configure(autocorrect="true")
    yield
    assistant.configure(autocorrect="false")


@pytest.fixture
def quiet_style(assistant):
    """Has the style in which grey text stays through a pause."""
    assistant.configure(style="quiet")
    yield
    assistant.configure(style="adaptive")


@pytest.fixture
def dead_keys(session, typist):
    """Has the layout US-International on during the test. The typist goes on finding its keys by the US one."""
    with session.layout("us", "-variant", "intl"):
        yield


@pytest.fixture
def editor(request, session, assistant, tmp_path):
    """An empty file in Mousepad, or in the editor that the test's parameter names."""
    program = getattr(request, "param", "mousepad")
    opened = Editor(session, program, tmp_path / f"{tmp_path.name}.txt")
    yield opened
    stop(opened.process)


@pytest.fixture
def listen():
    """A function that starts a desktop's helper with no tray, and gives the `Listener` to it."""
    listeners = []

    def start(session):
        # The helper inherits this process's environment, also each time that it is started again.
        os.environ.clear()
        os.environ.update(session.environment)
        with mock.patch(f"{HelperDesktop.__module__}.module_command", session.module_command):
            listener = Listener(lambda report: HelperDesktop(session.HELPER, report))
        listeners.append(listener)
        listener.wait_until_it_listens()
        return listener

    with mock.patch.dict(os.environ):
        yield start
        for listener in listeners:
            listener.desktop.close()


@pytest.fixture
def listener(session, listen):
    return listen(session)


@pytest.fixture
def primary_selection(session, tmp_path):
    """Has another program select the text "selected", and gives a function that reads the primary selection."""

    def read():
        return session.run("xclip", "-out")

    (tmp_path / "selected").write_text("selected")
    owner = session.start(["xclip", "-quiet", tmp_path / "selected"])
    wait_for(lambda: read() == "selected", "the selection")
    yield read
    stop(owner)

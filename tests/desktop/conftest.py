"""Most tests share one desktop, and the forms on it, with the rest of their module."""

import os
from unittest import mock

import pytest

from assistant.desktop.core.helper_process import HelperDesktop
from assistant.storage.folders import cache_folder
from tests.desktop.forms import Form
from tests.desktop.listener import Listener
from tests.desktop.session import Assistant, Session
from tests.desktop.typist import Typist
from tests.profile import Profile


@pytest.fixture
def own_session(tmp_path):
    with Session(tmp_path) as desktop:
        yield desktop


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with Session(tmp_path_factory.mktemp("desktop")) as desktop:
        yield desktop


@pytest.fixture(scope="module")
def typist(session):
    return Typist(session)


@pytest.fixture(scope="module")
def open_form(session):
    """Gives the toolkit's form, afresh and in front."""
    forms = {}

    def show(toolkit):
        if toolkit not in forms:
            forms[toolkit] = Form(session, toolkit)
        forms[toolkit].reset()
        return forms[toolkit]

    return show


@pytest.fixture(scope="module")
def assistant(session, stored):
    app = Assistant(session, Profile(session.folder, cache_folder().parent))
    app.wait_until_it_says("Ready, with the model fast.")
    return app


@pytest.fixture
def listen():
    """Starts a desktop's helper."""
    listeners = []

    def start(session):
        os.environ.clear()
        os.environ.update(session.environment)
        with mock.patch("assistant.desktop.core.helper_process.module_command", session.module_command):
            listeners.append(Listener(lambda report: HelperDesktop(session.HELPER, report)))
        listeners[-1].wait_until_it_listens()
        return listeners[-1]

    with mock.patch.dict(os.environ):
        yield start
        for listener in listeners:
            listener.desktop.close()


@pytest.fixture
def listener(session, listen):
    return listen(session)

import pytest

from tests.desktop.session import Assistant, Editor, Session


@pytest.fixture
def session(tmp_path):
    with Session(tmp_path) as desktop:
        yield desktop


@pytest.fixture
def assistant(session, profile):
    app = Assistant(session, profile)
    app.wait_until_it_says("Ready, with the model fast.")
    yield app
    assert "rror" not in app.output


@pytest.fixture
def open_editor(session, tmp_path):
    return lambda kind, text="": Editor(session, kind, tmp_path / f"letter-{kind}.txt", text)


@pytest.fixture(params=["mousepad", "qt"])
def editor(request, assistant, open_editor):
    return open_editor(request.param)

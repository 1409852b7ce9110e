"""Tests of the services as the app connects them: which changes have the windows ask the models again."""

import pytest

from assistant.app import start_services
from assistant.service import loader
from tests.service.driving import TIMEOUT_S, fullest_result

QUIET_MS = 500


@pytest.fixture
def services(qtbot, monkeypatch, lexicon, instant):
    monkeypatch.setattr(loader, "load_with_lexicon", lambda *_: (lexicon, instant))
    started = start_services("instant")
    qtbot.waitUntil(lambda: started.signals.model.text == "Model: instant", timeout=1000 * TIMEOUT_S)
    qtbot.wait(QUIET_MS)  # The signal with that status may still be on its way.
    yield started
    started.words.close()


def test_a_change_of_theme_has_no_window_ask_again(qtbot, services):
    with (
        qtbot.assertNotEmitted(services.signals.model_changed, wait=QUIET_MS),
        qtbot.assertNotEmitted(services.words_watcher.changed),
        qtbot.waitSignal(services.live_settings.changed),
    ):
        services.live_settings.save(theme="dark")


def test_an_added_word_is_announced_once_the_call_has_returned_and_gets_fresh_answers(qtbot, services):
    assert fullest_result(services.worker, "We will recieve ").fixes
    announcements = []
    services.words_watcher.changed.connect(lambda: announcements.append("changed"))
    with qtbot.assertNotEmitted(services.signals.model_changed, wait=QUIET_MS):
        services.words.add("recieve")
        assert not announcements
        assert not fullest_result(services.worker, "We will recieve ").fixes
    assert announcements == ["changed"]

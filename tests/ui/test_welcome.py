"""The window of the first start, and speech."""

from PySide6.QtCore import Qt
from PySide6.QtTextToSpeech import QTextToSpeech

from assistant.service.loader import ModelStatus
from assistant.settings.declarations import Settings
from assistant.settings.defaults import settings_with
from assistant.settings.file import load_settings
from assistant.ui.model_progress import ModelProgress
from assistant.ui.speech import Speech
from tests.ui.driving import ANSWER_TIMEOUT_MS, click, visible_labels


def type_until_much_is_offered(qtbot, welcome):
    qtbot.keyClicks(welcome.field, "Thank you very mu")
    windows = (welcome.overlay, welcome.overlay.grey_text)
    qtbot.waitUntil(lambda: any("Tab: much" in each.accessibleName() for each in windows), timeout=ANSWER_TIMEOUT_MS)
    qtbot.wait(200)


def test_the_field_works_and_the_choices_act_at_once(qtbot, services, windows, show, user):
    welcome = show(windows.welcome)
    for choice in ("Autocorrect", "Remember my words", "Read the conversation", "I type slowly", "Start when I log in"):
        click(welcome, choice)
    chosen = {"autocorrect": True, "learning": True, "read_conversation": True}
    assert load_settings() == settings_with(chosen | {"slow_typist": True})
    assert services.launcher.starts_at_login()
    type_until_much_is_offered(qtbot, welcome)
    qtbot.keyClick(welcome.field, Qt.Key_F1)
    assert welcome.field.text() == "Thank you very much "
    click(welcome, "I type slowly")
    user.answer = "Turn it on"
    click(welcome, "Turn on accessibility…")
    with qtbot.waitSignal(welcome.finished):
        click(welcome, "Start typing")
    assert load_settings() == Settings(**chosen)
    assert services.system.is_on


def test_it_opens_with_the_focus_in_its_field_and_teaches_the_fix_of_a_sentence(qtbot, windows):
    windows.open_welcome()
    qtbot.waitUntil(windows.welcome.field.hasFocus)
    assert any("“Alt+.” shows the whole sentence fixed" in label for label in visible_labels(windows.welcome))


def test_it_shows_the_download(services, windows, show):
    progress = show(windows.welcome).findChild(ModelProgress)
    services.signals.set_model_status(ModelStatus("Downloading", busy=True, share=0.4))
    assert progress.label.text() == "Downloading"
    assert progress.bar.isVisible()
    assert progress.bar.value() == 40


def test_the_first_suggestion_is_spoken(qtbot, services, windows, show):
    welcome = show(windows.welcome)
    speech = Speech(services, "mock")
    spoken = []
    speech.voice = QTextToSpeech("mock")
    speech.voice.sayingWord.connect(lambda word, *_: spoken.append(word))
    welcome.overlay_changed.disconnect()
    welcome.overlay_changed.connect(speech.follow)
    services.live_settings.save(speak=True)
    type_until_much_is_offered(qtbot, welcome)
    qtbot.waitUntil(lambda: spoken[-1:] == ["much"])

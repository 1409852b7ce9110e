from PySide6.QtCore import Qt
from PySide6.QtTextToSpeech import QTextToSpeech

from assistant.engine.engine import Status
from assistant.protocol.desktop import Off
from assistant.service.loader import ModelStatus
from assistant.settings.declarations import Settings
from assistant.settings.file import load_settings
from assistant.ui.speech import Speech
from assistant.ui.tray import Tray
from assistant.ui.widgets import ModelProgress
from tests.ui.driving import click


def try_it(qtbot, welcome, key):
    qtbot.keyClicks(welcome.field, "Thank you very mu")
    qtbot.waitUntil(lambda: welcome.overlay.accessibleName().startswith(f"{key}: much"), timeout=30_000)
    qtbot.wait(200)


def test_the_field_works_and_the_choices_act_at_once(qtbot, services, windows, show, person):
    welcome = show(windows.welcome)
    for choice in ("Remember my words", "I type slowly", "Start when I log in"):
        click(welcome, choice)
    assert load_settings() == Settings(learning=True, idle_seconds=0, key_pick="F-keys", large_targets=True)
    assert services.launcher.starts_at_login()
    try_it(qtbot, welcome, "Tab")
    qtbot.keyClick(welcome.field, Qt.Key_F1)
    assert welcome.field.text() == "Thank you very much "
    click(welcome, "I type slowly")
    person.answer = "Turn it on"
    click(welcome, "Turn on accessibility…")
    with qtbot.waitSignal(welcome.finished):
        click(welcome, "Start typing")
    assert (load_settings(), services.system.is_on) == (Settings(learning=True), True)


def test_it_shows_the_download(services, windows, show):
    progress = show(windows.welcome).findChild(ModelProgress)
    services.bridge.set_model_status(ModelStatus("Downloading", busy=True, share=0.4))
    assert (progress.text.text(), progress.bar.isVisible(), progress.bar.value()) == ("Downloading", True, 40)


def test_the_first_suggestion_is_spoken(qtbot, services, windows, show):
    welcome, speech, spoken = show(windows.welcome), Speech(services, "mock"), []
    speech.voice = QTextToSpeech("mock")
    speech.voice.sayingWord.connect(lambda word, *_: spoken.append(word))
    welcome.overlay_changed.disconnect()
    welcome.overlay_changed.connect(speech.follow)
    services.preferences.set(speak=True)
    try_it(qtbot, welcome, "Tab")
    qtbot.waitUntil(lambda: spoken[-1:] == ["much"])


def test_the_trays_menu(services, windows):
    tray = Tray(services, windows)

    def menu(status=None):
        if status:
            services.bridge.set_status(status)
        return {action.iconText(): action for action in tray.contextMenu().actions() if action.isVisible()}

    assert "On in <b>R&D</b>" in menu(Status("<b>R&D</b>", None))
    menu()["Turn off in <b>R&D</b>"].trigger()
    menu(Status("XTerm", Off.TERMINAL))["Turn on in XTerm"].trigger()
    assert load_settings() == Settings(on_in=("xterm",), off_in=("<b>r&d</b>",))
    for off in (Off.PASSWORD, Off.REMOTE):
        assert off.value in menu(Status("App", off))
        assert "Turn on in App" not in menu()

    menu()["Pause until resumed"].trigger()
    assert "Paused until you resume" in menu()
    menu()["Resume"].trigger()
    services.bridge.warn("The helper stopped.")
    assert {"The helper stopped.", "Pause for an hour"} <= menu().keys()
    for entry, window in (("Writing pad", "pad"), ("Settings", "settings")):
        menu()[entry].trigger()
        assert getattr(windows, window).isVisible()


def test_a_pause_ends_by_itself(qtbot, services):
    services.pause.begin(1)
    qtbot.waitUntil(lambda: not services.pause.is_on, timeout=10_000)

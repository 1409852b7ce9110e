"""The tray's menu, and the pause."""

import pytest

from assistant.engine.status import Status
from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.off import Off
from assistant.settings.declarations import Settings
from assistant.settings.file import load_settings, settings_path
from assistant.ui.tray import Tray


def named(name):
    return ApplicationIdentity((name,), name)


@pytest.fixture
def tray(services, windows):
    return Tray(services, windows)


@pytest.fixture
def menu(services, tray):
    """A function that returns the visible entries by their text, after the status if one is given."""

    def entries(status=None):
        if status:
            services.signals.set_status(status)
        return {action.iconText(): action for action in tray.contextMenu().actions() if action.isVisible()}

    return entries


def test_the_switch_for_an_application(menu):
    assert "On in <b>R&D</b>" in menu(Status(named("<b>R&D</b>"), None))
    menu()["Turn off in <b>R&D</b>"].trigger()
    menu(Status(named("XTerm"), Off.TERMINAL))["Turn on in XTerm"].trigger()
    assert load_settings() == Settings(on_in=("xterm",), off_in=("<b>r&d</b>",))
    for off in (Off.PASSWORD, Off.REMOTE):
        assert {off.reason, off.advice} <= menu(Status(named("App"), off)).keys()
        assert "Turn on in App" not in menu()
    assert not [text for text in menu(Status()) if text.startswith("Turn o")]


def test_a_sites_name_is_written_only_while_the_user_has_it_off(menu, tray):
    entries = menu(Status(named("Firefox"), None, "example.com"))
    assert "Turn off in Firefox" in entries
    assert not settings_path().exists()
    assert "example" not in tray.toolTip()
    entries["Turn off for example.com"].trigger()
    assert load_settings() == Settings(off_sites=("example.com",))
    menu(Status(named("Firefox"), Off.SITE_SWITCHED_OFF, "example.com"))["Turn on for example.com"].trigger()
    assert "example" not in settings_path().read_text()


def test_the_desktop_is_asked_as_the_menu_opens(qtbot, services, tray):
    with qtbot.waitSignal(services.signals.status_wanted):
        tray.contextMenu().aboutToShow.emit()


def test_the_rest_of_the_menu(services, windows, menu):
    menu()["Pause until resumed"].trigger()
    assert "Paused until you resume" in menu()
    menu()["Resume"].trigger()
    services.signals.warn("The helper stopped.")
    assert {"The helper stopped.", "Pause for an hour"} <= menu().keys()
    for entry, window in (("Writing pad", "pad"), ("Settings", "settings")):
        menu()[entry].trigger()
        assert getattr(windows, window).isVisible()


def test_a_pause_ends_by_itself(qtbot, services):
    services.pause.begin(1)
    qtbot.waitUntil(lambda: not services.pause.is_on, timeout=10_000)


def test_the_menu_switches_autocorrect_and_follows_its_setting(services, menu):
    menu()["Autocorrect"].trigger()
    assert load_settings().autocorrect
    services.live_settings.save(autocorrect=False)
    assert not menu()["Autocorrect"].isChecked()

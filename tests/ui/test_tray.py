"""The tray's menu, and the pause."""

from assistant.engine.ports import Status
from assistant.protocol.off import Off
from assistant.settings.declarations import Settings
from assistant.settings.file import load_settings
from assistant.ui.tray import Tray


def test_the_trays_menu(services, windows):
    tray = Tray(services, windows)

    def menu(status=None):
        """Returns the visible entries by their text, after the status if one is given."""
        if status:
            services.signals.set_status(status)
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
    services.signals.warn("The helper stopped.")
    assert {"The helper stopped.", "Pause for an hour"} <= menu().keys()
    for entry, window in (("Writing pad", "pad"), ("Settings", "settings")):
        menu()[entry].trigger()
        assert getattr(windows, window).isVisible()


def test_a_pause_ends_by_itself(qtbot, services):
    services.pause.begin(1)
    qtbot.waitUntil(lambda: not services.pause.is_on, timeout=10_000)

"""A Wayland desktop that has no back end. The pad is shown on Xvfb, as it would be on that desktop's Xwayland."""

import pytest

from tests.desktop.tray_app import Assistant, profile_on
from tests.desktop.waiting import wait_for


@pytest.mark.parametrize(
    ("desktop", "name"),
    [
        ({"XDG_CURRENT_DESKTOP": "sway"}, "sway"),
        ({"XDG_CURRENT_DESKTOP": "KDE", "KDE_SESSION_VERSION": "5"}, "Plasma 5"),
    ],
)
def test_the_pad_opens_says_why_and_suggests(own_session, stored, desktop, name):
    session = own_session
    environment = desktop | {"XDG_SESSION_TYPE": "wayland", "QT_QPA_PLATFORM": "xcb"}
    assistant = Assistant(session, profile_on(session), environment)
    assistant.wait_until_it_says("Ready")
    session.focus("Typing Assistant")
    session.type("Thank you very mu")
    wait_for(lambda: any("much" in label for label in assistant.widget_names()), "the suggestion")
    reason = f"Keys cannot be heard on {name} under Wayland, so only the writing pad gets suggestions."
    assert any(label.startswith(reason) for label in assistant.widget_names())
    assert reason in assistant.output

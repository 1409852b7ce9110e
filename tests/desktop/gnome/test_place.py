"""The application's name, its sites and the end of its window, where only the accessibility bus tells them."""

import pytest

from assistant.protocol.off import Off
from assistant.protocol.reports import ApplicationFocused, SitesFocused
from tests.desktop.forms import Form
from tests.desktop.session import stop
from tests.desktop.test_closed_windows import is_said_to_be_closed
from tests.desktop.waiting import wait_for

pytestmark = pytest.mark.guest


def test_a_browser_and_its_site_stay_on_offer_until_its_window_has_closed(session, listener):
    form = Form(session, "chromium")
    session.type("a")
    listener.sees("a")
    assert listener.all(ApplicationFocused)[-1].application.display_name == "Chromium Web Browser"
    assert listener.all(SitesFocused)[-1].sites == ("127.0.0.1",)
    listener.switch(off_sites=["127.0.0.1"])
    listener.sees(Off.SITE_SWITCHED_OFF)
    session.type("qzj")
    form.expect("aqzj")
    assert listener.snapshots_with("q") == []
    session.ask("Main.overview.show()")
    listener.sees(Off.AWAY)
    assert not is_said_to_be_closed(listener)
    stop(form.process)
    wait_for(lambda: is_said_to_be_closed(listener), "the report")

"""What the tray is told to say and to offer, as the focus moves and the switches change."""

import pytest

from assistant.engine import status as status_module
from assistant.engine.status import LEAVING_S, Status, StatusTracker
from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.off import USE_THE_PAD, Off
from assistant.protocol.snapshot import NOWHERE, Snapshot
from assistant.protocol.switches import Switches

FIREFOX = ApplicationIdentity(("Firefox",), "Firefox ESR", ("firefox-esr",))
SLACK = ApplicationIdentity(("Slack",), "Slack")
XTERM = ApplicationIdentity(("XTerm",), "XTerm")
MAIL = "mail.example.com"
# The tray shortens a longer line.
LONGEST_LINE = 90


class Desktop:
    """The source of reports for a tracker, which also keeps the user's switches."""

    def __init__(self, application, *sites, off=None, from_keys=False, **lists):
        self.status = Status()
        self.switches = Switches(**lists)
        self.tracker = StatusTracker(self.switches, lambda status: setattr(self, "status", status))
        self.tracker.follow_application(application)
        self.tracker.follow_sites(sites)
        if off:
            self.report(off)
        else:
            self.tracker.follow_snapshot(Snapshot(1, "field", "", True, 0, "", "", NOWHERE, from_keys=from_keys))

    def report(self, off, at=0.0):
        self.tracker.follow_off(off, at)
        return self.status

    def switch_site(self):
        status = self.status
        return self._use(self.switches.with_site(status.application, status.site, status.site_switch_turns_on))

    def switch_application(self):
        return self._use(
            self.switches.with_application(self.status.application, self.status.application_switch_turns_on)
        )

    def _use(self, switches):
        self.switches = switches
        self.tracker.follow_switches(switches)
        return self.status.text


@pytest.mark.parametrize("off", [off for off in Off if off is not Off.AWAY])
def test_every_reason_says_why_and_what_to_do_in_a_line_each(off):
    status = Status(FIREFOX, off, MAIL)
    for line in (status.text, status.advice):
        assert 0 < len(line) <= LONGEST_LINE
        assert "{" not in line
    if "below" in status.advice:
        assert status.application_switch_turns_on or status.site_switch_turns_on


def test_no_switch_is_advised_where_none_would_work(monkeypatch):
    assert Status(None, Off.SHARES_NO_TEXT).advice == USE_THE_PAD
    monkeypatch.setattr(status_module, "IS_LINUX", False)
    terminal = Status(XTERM, Off.TERMINAL)
    assert (terminal.advice, terminal.has_application_switch) == (USE_THE_PAD, False)


@pytest.mark.parametrize(
    ("application", "sites", "lists", "off"),
    [
        (FIREFOX, [MAIL], {"off_sites": ("example.com",)}, Off.SITE_SWITCHED_OFF),
        (FIREFOX, ["example.com"], {"off_sites": (MAIL,)}, None),
        (FIREFOX, ["myexample.com"], {"off_sites": ("example.com",)}, None),
        (FIREFOX, [MAIL], {"off_sites": ("example.com",), "on_sites": (MAIL,)}, None),
        (FIREFOX, [MAIL], {"off_sites": (MAIL,), "on_sites": (MAIL,)}, Off.SITE_SWITCHED_OFF),
        (FIREFOX, [MAIL, "frame.test"], {"off_sites": ("frame.test",), "on_sites": (MAIL,)}, Off.SITE_SWITCHED_OFF),
        (FIREFOX, [MAIL, "frame.test"], {"off_in": ("firefox",), "on_sites": ("example.com",)}, None),
        (FIREFOX, [MAIL, "frame.test"], {"off_in": ("firefox",), "on_sites": ("frame.test",)}, Off.SWITCHED_OFF),
        (FIREFOX, [], {"off_in": ("firefox-esr",), "on_sites": (MAIL,)}, Off.SWITCHED_OFF),
        (SLACK, [MAIL], {"off_in": ("slack",), "on_sites": (MAIL,)}, Off.SWITCHED_OFF),
    ],
)
def test_which_switch_holds(application, sites, lists, off):
    assert Switches(**lists).reason_at(application, sites) is off


def test_the_switches_work_while_a_window_of_ours_has_the_focus_and_leave_no_name_behind():
    desktop = Desktop(FIREFOX, MAIL)
    assert desktop.report(Off.AWAY).text == "On for mail.example.com in Firefox ESR"
    assert desktop.switch_site() == "Off for mail.example.com, as you chose"
    assert desktop.switch_site() == "On for mail.example.com in Firefox ESR"
    assert desktop.switch_application() == "Off in Firefox ESR, as you chose"
    assert desktop.switch_site() == "On for mail.example.com in Firefox ESR"
    assert desktop.switches == Switches(off_in=("firefox-esr",), on_sites=(MAIL,))
    assert desktop.switch_site() == "Off in Firefox ESR, as you chose"
    assert desktop.switch_application() == "On for mail.example.com in Firefox ESR"
    assert desktop.switches == Switches()


@pytest.mark.parametrize(("application", "off"), [(XTERM, Off.TERMINAL), (SLACK, Off.SHARES_NO_TEXT)])
def test_an_application_that_was_turned_on_goes_back_to_our_own_rule(application, off):
    desktop = Desktop(application, from_keys=True, on_in=(application.key,))
    desktop.switch_application()
    assert (desktop.status.off, desktop.switches) == (off, Switches())
    desktop.report(off)
    assert desktop.switch_application() == f"On in {application.display_name}"


def test_the_switch_is_for_the_frames_site_when_that_is_what_is_off():
    desktop = Desktop(FIREFOX, MAIL, "frame.test", off=Off.SITE_SWITCHED_OFF, off_sites=("frame.test",))
    assert desktop.status.text == "Off for frame.test, as you chose"
    assert desktop.switch_site() == "On for mail.example.com in Firefox ESR"


@pytest.mark.parametrize(("menu_opens_at", "site"), [(0.1, MAIL), (LEAVING_S + 0.1, "")])
def test_a_site_stays_on_offer_only_if_its_field_was_left_for_the_menu(menu_opens_at, site):
    desktop = Desktop(FIREFOX, MAIL)
    desktop.tracker.follow_sites(())
    assert desktop.report(Off.NO_FIELD).site == ""
    assert desktop.report(Off.AWAY, menu_opens_at).site == site


def test_an_application_that_has_just_begun_to_share_its_text_is_not_said_to_share_none():
    desktop = Desktop(SLACK, off=Off.SHARES_NO_TEXT)
    desktop.report(Off.NO_FIELD)
    assert desktop.report(Off.AWAY).off is Off.NO_FIELD


def test_nothing_is_said_of_a_window_that_has_closed():
    desktop = Desktop(FIREFOX, MAIL, off=Off.PASSWORD)
    desktop.report(Off.NO_FIELD)
    desktop.tracker.follow_application(None)
    assert desktop.report(Off.AWAY) == Status()


@pytest.mark.parametrize(
    ("off", "afterwards"),
    [(Off.PAUSED, Off.NO_FIELD), (Off.STOPPED, Off.NO_FIELD), (Off.NO_VIRTUAL_KEYBOARD, Off.NO_VIRTUAL_KEYBOARD)],
)
def test_a_pause_or_a_restart_that_ends_in_a_window_of_ours_is_not_spoken_of(off, afterwards):
    desktop = Desktop(SLACK, off=off)
    assert not desktop.status.has_application_switch
    assert desktop.report(Off.AWAY).off is afterwards

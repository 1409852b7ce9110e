"""A password manager's site turns the assistant off, in real browsers, whichever page of several it is."""

import pytest

from assistant.protocol.off import Off
from tests.desktop.forms.browsers import BROWSERS, FIREFOX_ENVIRONMENT, chromium_command, firefox_command
from tests.desktop.forms.sites import HOSTS, MANAGER, ORDINARY, Sites
from tests.desktop.session import stop
from tests.desktop.waiting import wait_for, wait_until_idle


@pytest.fixture(scope="module", params=BROWSERS)
def type_in_page(request, session):
    """A function that opens a page of the mock sites, and types in its field."""
    sites = Sites(session)
    profile = session.folder / request.param
    if request.param == "firefox":
        command = firefox_command(profile)
        sites.trust_in_firefox(profile)
    else:
        command = [*chromium_command(profile, HOSTS), "--ignore-certificate-errors"]
    browser = session.start([*command, sites.address(ORDINARY)], FIREFOX_ENVIRONMENT)
    window = session.focus("mock site")
    wait_for(lambda: sites.is_painted, "the first page")

    def visit(text, hosts, role=""):
        sites.go_to(sites.address(*hosts, role=role))
        wait_for(lambda: sites.is_painted, "the page")
        wait_until_idle()
        session.run("xdotool", "mousemove", "--window", window, "300", "300", "click", "1")
        wait_for(lambda: sites.text == "", "the field to take the click")
        session.type(text, interval_ms=100)
        wait_for(lambda: sites.text == text, lambda: f"{text!r}, with {sites.text!r} there")

    yield visit
    stop(browser)


@pytest.mark.parametrize("hosts", [[ORDINARY], [ORDINARY, ORDINARY]], ids=" > ".join)
def test_an_ordinary_page_is_read(type_in_page, listener, hosts):
    type_in_page("hello", hosts)
    listener.sees("hello")


@pytest.mark.parametrize(
    ("hosts", "role"),
    [
        ([MANAGER], ""),
        ([MANAGER], "application"),
        ([ORDINARY, MANAGER], ""),
        ([MANAGER, ORDINARY], ""),
        ([ORDINARY, MANAGER, ORDINARY], ""),
    ],
    ids=["alone", "with a role", "inner", "outer", "between"],
)
def test_a_password_managers_page_is_not_read(type_in_page, listener, hosts, role):
    type_in_page("qzjqzj", hosts, role)
    listener.sees(Off.UNKNOWN_KIND)
    assert listener.snapshots_with("q") == []

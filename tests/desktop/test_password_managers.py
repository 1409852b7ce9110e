"""A password manager's site turns the assistant off, in real browsers, whichever page of several it is."""

import pytest

from assistant.protocol.desktop import Off, Snapshot
from tests.desktop.forms.browsers import BROWSERS, FIREFOX_ENVIRONMENT, chromium_command, firefox_command
from tests.desktop.forms.sites import HOSTS, MANAGER, ORDINARY, Sites
from tests.desktop.session import stop, wait_for


@pytest.fixture(scope="module", params=BROWSERS)
def type_in_page(request, session):
    """Opens a page of the mock sites, and types in its field."""
    sites = Sites(session)
    profile = session.folder / request.param
    if request.param == "firefox":
        command = firefox_command(profile)
        sites.trust_in_firefox(profile)
    else:
        command = [*chromium_command(profile, HOSTS), "--ignore-certificate-errors"]
    browser = session.start([*command, sites.address(ORDINARY)], FIREFOX_ENVIRONMENT)
    window = session.focus("mock site")
    wait_for(lambda: sites.is_loaded, "the first page")

    def click():
        session.run("xdotool", "mousemove", "--window", window, "300", "300", "click", "1", "sleep", "0.2")
        return sites.text == ""

    def visit(text, hosts, role=""):
        sites.go_to(sites.address(*hosts, role=role))
        wait_for(lambda: sites.is_loaded, "the page", 10)
        wait_for(click, "the page to be painted, and to take a click", 10)
        session.type(text, delay=100)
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
    assert not [snapshot for snapshot in listener.all(Snapshot) if snapshot.before.startswith("q")]
    listener.sees(Off.UNKNOWN_KIND)

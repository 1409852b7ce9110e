"""Sites in real browsers: those that the user turns off or on, and password managers', which are always off."""

import pytest

from assistant import debug
from assistant.protocol.off import Off
from assistant.protocol.reports import ApplicationFocused, SitesFocused
from tests.desktop.forms import Form
from tests.desktop.forms.browsers import BROWSERS, FIREFOX_ENVIRONMENT, chromium_command, firefox_command
from tests.desktop.forms.sites import HOSTS, INTERNATIONAL, MANAGER, ORDINARY, SUBDOMAIN, Sites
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

    def move_pointer():
        for x in ("310", "300"):
            session.run("xdotool", "mousemove", "--window", window, x, "300")
        return sites.is_pointed_at

    def visit(text, hosts, role=""):
        sites.go_to(sites.address(*hosts, role=role))
        wait_for(lambda: sites.is_painted, "the page")
        wait_until_idle()
        wait_for(move_pointer, "the field to see the pointer")
        session.run("xdotool", "click", "1")
        wait_for(lambda: sites.text == "", lambda: f"the field to take the click, with {sites.text!r} there")
        session.type(text, interval_ms=100)
        wait_for(lambda: sites.text == text, lambda: f"{text!r}, with {sites.text!r} there")

    yield visit
    stop(browser)


def sites_reported(listener):
    return listener.all(SitesFocused)[-1].sites if listener.all(SitesFocused) else ()


def test_a_site_is_not_read_while_it_is_off_and_is_never_logged(type_in_page, listener, request):
    request.addfinalizer(lambda: debug.set_enabled(False))
    debug.set_enabled(True)
    listener.desktop.set_debug(True)
    listener.switch(off_sites=[ORDINARY])
    type_in_page("qzj", [SUBDOMAIN])
    listener.sees(Off.SITE_SWITCHED_OFF)
    assert (sites_reported(listener), listener.snapshots_with("q")) == ((SUBDOMAIN,), [])
    listener.switch(off_sites=[ORDINARY], on_sites=[SUBDOMAIN])
    listener.sees("qzj")
    log = "\n".join(debug.kept_lines())
    assert "SITE_SWITCHED_OFF" in log
    assert ORDINARY not in log


def test_a_field_in_a_frame_is_on_the_address_bars_site_and_off_with_either(type_in_page, listener):
    type_in_page("hello", [INTERNATIONAL, ORDINARY])
    listener.sees("hello")
    assert sites_reported(listener) == ("bücher.test", ORDINARY)
    for site in sites_reported(listener):
        listener.switch(off_sites=[site])
        listener.sees(Off.SITE_SWITCHED_OFF)
        listener.switch()
        listener.sees("hello")


def test_one_site_is_on_in_a_browser_that_is_off_but_never_a_password_managers(type_in_page, listener):
    browser = listener.all(ApplicationFocused)[-1].application
    listener.switch(off_in=[browser.key], on_sites=[SUBDOMAIN, MANAGER])
    for host, offered in ((ORDINARY, (ORDINARY,)), (MANAGER, ())):
        type_in_page("qzj", [host])
        listener.sees(Off.SWITCHED_OFF)
        assert (sites_reported(listener), listener.snapshots_with("q")) == (offered, [])
    type_in_page("hello", [SUBDOMAIN])
    listener.sees("hello")


@pytest.mark.parametrize("browser", BROWSERS)
def test_a_shown_password_is_not_read_on_a_site_that_is_on_in_a_browser_that_is_off(own_session, listen, browser):
    listener = listen(own_session)
    form = Form(own_session, browser)
    listener.sees("")
    listener.switch(off_in=[listener.all(ApplicationFocused)[-1].application.key], on_sites=["127.0.0.1"])
    form.go_to("password")
    own_session.type("qzj")
    wait_until_idle()
    own_session.press("F8", "End")
    own_session.type("qzj")
    form.expect("qzjqzj", "password")
    assert listener.snapshots_with("q") == []
    listener.sees(Off.PASSWORD)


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
    listener.switch(on_sites=[MANAGER, ORDINARY])
    type_in_page("qzjqzj", hosts, role)
    listener.sees(Off.UNKNOWN_KIND)
    assert listener.snapshots_with("q") == []

"""A site's name, from a browser's address and from what a person types."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import UserError
from assistant.settings.file import load_settings, save_settings
from assistant.settings.sites import site_named, site_of, sites_of


@pytest.mark.parametrize(
    ("address", "site"),
    [
        ("https://example.com/a?to=https://other.org/", "example.com"),
        ("http://WWW.Example.com.:8080/", "example.com"),
        ("https://ann:secret@mail.example.com/", "mail.example.com"),
        ("https://www.com/", "www.com"),
        ("http://localhost:3000/", "localhost"),
        ("http://192.0.2.7/", "192.0.2.7"),
        ("http://[2001:DB8:0::1]:80/", "[2001:db8::1]"),
        ("https://www.xn--bcher-kva.de/", "bücher.de"),
        ("https://xn--strae-oqa.de/", "straße.de"),
        ("https://xn--r8jz45g.xn--zckzah/", "例え.テスト"),
        ("https://xn--ab-j1t.example/", "xn--ab-j1t.example"),  # It has an invisible letter.
        ("https://xn--example-.com/", "xn--example-.com"),
        ("blob:https://example.com/1234", "example.com"),
        ("file:///home/ann/notes.html", ""),
        ("file://server/notes.html", ""),
        ("about:blank", ""),
        ("chrome://settings/", ""),
        ("data:text/html,https://example.com/", ""),
        ("https://[broken/", ""),
        ("https://a,b.com/", ""),
    ],
)
def test_the_site_of_an_address(address, site):
    assert site_of(address) == site


def test_the_address_bars_site_comes_first_and_a_frame_without_one_is_passed_over():
    pages = ["about:srcdoc", "https://editor.test/", "https://www.example.com/", "chrome://browser/content/"]
    assert sites_of(pages) == ("example.com", "editor.test")


@given(st.text() | st.from_regex(r"(www\.|xn--|[a-cü.-]){1,12}", fullmatch=True))
def test_a_name_that_is_saved_reads_back_the_same(text):
    if site := site_named(text):
        assert site_named(site) == site


def test_only_the_site_of_what_is_typed_is_saved():
    save_settings({"off_sites": "https://www.Example.com/private?id=7, *.b.org, BÜCHER.de, xn--bcher-kva.de:443,"})
    assert load_settings().off_sites == ("b.org", "bücher.de", "example.com")


@pytest.mark.parametrize("text", ["my bank", "file:///notes.html", "about:blank", "a..b", "*", "<b>", "a\nb.com"])
def test_what_is_no_site_is_refused(text):
    with pytest.raises(UserError, match="sites such as example"):
        save_settings({"on_sites": text})

"""Which pages are a password manager's."""

import pytest

from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.protocol.off import Off


@pytest.mark.parametrize(
    ("address", "off"),
    [
        ("https://my.1password.com/vaults", Off.UNKNOWN_KIND),
        ("https://ann@lastpass.com:8443?ac=1", Off.UNKNOWN_KIND),
        ("https://app.nordpass.com/", Off.UNKNOWN_KIND),
        ("moz-extension://1234/popup.html", Off.UNKNOWN_KIND),
        ("https://example.com/?q=https://my.1password.com/", None),
        ("https://example.com/reviews/lastpass.com/", None),
    ],
)
def test_a_site_is_known_by_its_host(address, off):
    assert reason_to_stay_off(Facts(page_addresses=[address])) == off

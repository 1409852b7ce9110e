"""What a web page's address, and the names of a field in it, tell."""

import re
from collections.abc import Iterable

from assistant.settings.applications import CAMEL_CASE_BOUNDARY

# A search for a field's pages gives up after this many. It bounds the calls to a tree that has a cycle.
MOST_ANCESTORS = 600
_SITE = re.compile(r"(?P<scheme>https?)://(?:[^/?#]*@)?(?P<host>[^/?#:]*)", re.IGNORECASE)
_ADDRESS_NAME = re.compile(r"(?:e[- ]?mail|(?<![a-z])url|web ?site)(?:[-_ ]?(?:address|field|input))?\W*$")


def origin_of(address: str) -> str:
    """Returns a site's scheme and host, since its path and query may name any other site. Other addresses stay."""
    site = _SITE.match(address)
    return f"{site['scheme']}://{site['host']}/" if site else address


def names_an_address(names: Iterable[str]) -> bool:
    """Returns whether a one-line field is for an email address or a link, by its label, its id or its role's name.

    "Your e-mail address" and "homepageUrl" are, and "Email subject" is not.
    """
    return any(_ADDRESS_NAME.search(CAMEL_CASE_BOUNDARY.sub(" ", name).lower()) for name in names)

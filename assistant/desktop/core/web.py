"""Where the assistant stays off in a web page, by what the platform tells of a field and the pages around it."""

import re
from collections.abc import Iterable, Mapping, Sequence

from assistant.protocol.desktop import Off
from assistant.settings.applications import reason_to_avoid_field

# A search for a field's pages gives up after this many. It bounds the calls to a tree that has a cycle.
MOST_ANCESTORS = 600
_SITE = re.compile(r"(?P<scheme>https?)://(?:[^/?#]*@)?(?P<host>[^/?#:]*)", re.IGNORECASE)
_ADDRESS_NAME = re.compile(r"(?:e[- ]?mail|(?<![a-z])url|web ?site)(?:[-_ ]?(?:address|field|input))?\W*$")


def reason_to_avoid(attributes: Mapping[str, str], pages: Sequence[str] | None) -> Off | None:
    """`pages` are the addresses of all the pages that hold the field, or None if not all could be found."""
    if pages is None:
        return Off.UNKNOWN_KIND
    reasons = (reason_to_avoid_field({**attributes, "uri": _origin(address)}) for address in ("", *pages))
    return next((Off[reason.upper()] for reason in reasons if reason), None)


def _origin(address: str) -> str:
    """A site's scheme and host. Its path and query may name any other site."""
    site = _SITE.match(address)
    return f"{site['scheme']}://{site['host']}/" if site else address


def names_an_address(names: Iterable[str]) -> bool:
    """Whether a one-line field is for an email address or a link, by its label, its id or the name of its role.

    "Your e-mail address" and "homepageUrl" are, and "Email subject" is not. It serves where an input's type is unknown.
    """
    spaced = (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in names)
    return any(map(_ADDRESS_NAME.search, spaced))

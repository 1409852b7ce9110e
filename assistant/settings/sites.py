"""A web site's name, as the settings write it and as the tray shows it: "example.com"."""

import contextlib
import ipaddress
import re
import unicodedata
from collections.abc import Iterable, Iterator
from urllib.parse import urlsplit

_WEB_SCHEMES = ("http", "https")
_PUNYCODE_PREFIX = "xn--"
# A label has any letter of another script, and of ASCII only these.
_LABEL = re.compile(r"(?:[a-z0-9_-]|[^\x00-\x7f])+")
# DNS allows no longer name.
_LONGEST_HOST = 253


def site_of(address: str) -> str:
    """Returns the site of a page's address, or "" if it has none, as a `file:` or `about:` page.

    "https://www.xn--bcher-kva.de:8443/a" is on "bücher.de". Scheme, port and "www." do not make another site.
    """
    try:
        parts = urlsplit(address.removeprefix("blob:"))
        _ = parts.port  # It is checked as it is read. A typed "about:blank" is no host with a port.
    except ValueError:
        return ""
    host = parts.hostname
    if parts.scheme not in _WEB_SCHEMES or not host or len(host) > _LONGEST_HOST:
        return ""
    with contextlib.suppress(ValueError):
        return f"[{ipaddress.IPv6Address(host)}]"
    labels = [_readable(label) for label in host.replace("。", ".").removesuffix(".").split(".")]
    if not all(_LABEL.fullmatch(label) and label.isprintable() for label in labels):
        return ""
    while labels[0] == "www" and len(labels) > 2:
        del labels[0]
    return ".".join(labels)


def sites_of(page_addresses: Iterable[str]) -> tuple[str, ...]:
    """Returns the sites of a field's pages, which come from the field outwards. The address bar's site is first."""
    outermost_first = reversed([site_of(address) for address in page_addresses])
    return tuple(site for site in dict.fromkeys(outermost_first) if site)


def site_named(text: str) -> str:
    """Returns the site that a person means by "example.com", "*.example.com" or a whole address, or else ""."""
    return site_of(text if "://" in text else f"https://{text.removeprefix('*.')}")


def site_and_parents(site: str) -> Iterator[str]:
    """Yields "mail.example.com", "example.com" and then "com"."""
    while site:
        yield site
        _, _, site = site.partition(".")


def _readable(label: str) -> str:
    """Decodes a label of an international name. Python's "idna" codec will not do: it refuses a name with "ß"."""
    if label.startswith(_PUNYCODE_PREFIX):
        with contextlib.suppress(UnicodeError):
            decoded = label.removeprefix(_PUNYCODE_PREFIX).encode("ascii").decode("punycode")
            # A name with a joiner or another invisible letter stays as it came.
            if decoded.isprintable() and not decoded.isascii():
                label = decoded
    return unicodedata.normalize("NFKC", label).lower()

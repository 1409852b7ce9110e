"""How a long text goes into a field on the accessibility bus, as the table "insertion" in applications.toml says."""

from enum import Enum
from fnmatch import fnmatchcase

from assistant.desktop.linux.atspi.application import toolkit_of
from assistant.desktop.linux.atspi.kinds import FieldKind
from assistant.desktop.linux.atspi.libreoffice import is_in_writer
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.settings.values import application_key
from assistant.storage.resources import table

# The body of a message that is being written, and the window around it. No web page can have these addresses.
_MAIL_BODY_ADDRESSES = ("about:blank?compose", "chrome://messenger/content/messengercompose/messengercompose.xhtml")


class Insertion(Enum):
    """The ways that are known to work. Each value is a key of that table."""

    UNKNOWN = "unknown"
    # EditableText takes any text as it is.
    BY_CALL = "by_call"
    # The field lacks EditableText, but Qt answers its calls by setting the whole text anew.
    BY_REWRITE = "by_rewrite"
    # Shift+Enter breaks the line, and can do nothing else.
    MAIL_BODY = "mail_body"


def insertion_in(text: AtspiText, kind: FieldKind) -> Insertion:
    """Asks the application for its name and toolkit. Raises NoAnswer if it gives none."""
    if text.quirks.has_paragraph_fields and not is_in_writer(text.bus, text.target):
        return Insertion.UNKNOWN
    application = text.target.application
    name = application_key(text.bus.get(application, "Accessible.Name"))
    toolkit = f"toolkit:{application_key(toolkit_of(text.bus, application))}"
    if not kind.page_addresses:
        ways = [Insertion.BY_REWRITE, Insertion.BY_CALL] if kind.multi_line else [Insertion.BY_CALL]
    else:
        ways = [Insertion.MAIL_BODY] if kind.multi_line and kind.page_addresses == _MAIL_BODY_ADDRESSES else []
    patterns = table("applications.toml")["insertion"]
    for way in ways:
        if any(fnmatchcase(key, pattern) for key in (name, toolkit) for pattern in patterns[way.value]):
            return way
    return Insertion.UNKNOWN

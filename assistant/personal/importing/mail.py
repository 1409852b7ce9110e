"""The reader of mail: what its sender wrote, and which of the senders in a mailbox is its owner."""

import email
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from email.message import Message
from email.utils import getaddresses

import regex

from assistant.errors import UserError
from assistant.personal.importing.documents import html_text
from assistant.personal.importing.quoted_mail import without_quotes
from assistant.storage.encodings import decode

HOW_TO_NAME_AN_ADDRESS = "Give your address: beside the button in the settings, or to the command with --from."
# Some servers mark sent mail as delivered too. Its sender is then told by the different people that they write to.
LEAST_CORRESPONDENTS = 5

# Servers add these to a mail on its way. A copy of what the user has sent mostly lacks them.
_DELIVERY_HEADERS = ("Received", "Delivered-To", "X-Original-To")
_RECIPIENT_HEADERS = ("To", "Cc", "Delivered-To", "X-Original-To")
_HEADER_BLOCK = regex.compile(rb"(?:[!-9;-~]++:[^\n]*+\n(?:[ \t][^\n]*+\n)*+)++")
_SENDER_HEADER = regex.compile(rb"(?im)^From:")
# What a mail program writes for a link, a picture or bold letters, and its own line at the end.
_ADDED_BY_PROGRAM = regex.compile(
    r"""
    (?<=\S)[ ]?<(?:https?:|mailto:|tel:|\+\d|\(\d)[^\s<>]*+>
    | \[(?:image|cid):[^\]\n]{0,200}+\]
    | (?<![\w*])\*(?=\w) | (?<=[\w.:,])\*(?![\w*])
    | ^(?:Sent[ ]from[ ]my|Get[ ]Outlook[ ]for)[ ].{1,40}$
    """,
    regex.VERBOSE | regex.MULTILINE,
)
# In format=flowed, a space at a line's end joins it to the next. That of a signature's separator does not.
_FLOWED_BREAK = regex.compile(r"(?m)^(?!>|-- $)(.*) \n(?!>)")


@dataclass(frozen=True)
class Mail:
    """One message. Addresses are in small letters."""

    sender: str
    sender_name: str
    recipients: frozenset[str]
    was_delivered: bool
    # Its Message-ID, if it has one.
    identity: str
    # What the sender wrote, without what they quoted or attached.
    text: str


def has_mail_headers(start: bytes) -> bool:
    """Whether a file that starts so is one mail."""
    headers = _HEADER_BLOCK.match(start)
    return bool(headers and _SENDER_HEADER.search(headers[0]))


def parse_mail(data: bytes) -> Mail:
    message = email.message_from_bytes(data)
    name, sender = (*_addresses(message, "From"), ("", ""))[0]
    labels = str(message.get("X-Gmail-Labels", "")).split(",")
    # A mailbox may have many drafts of one mail.
    is_draft = "Draft" in labels or "Drafts" in labels or "X-Mozilla-Draft-Info" in message
    return Mail(
        sender=sender,
        sender_name=name,
        recipients=frozenset(address for _, address in _addresses(message, *_RECIPIENT_HEADERS)),
        was_delivered="Sent" not in labels and any(header in message for header in _DELIVERY_HEADERS),
        identity=str(message.get("Message-ID", "")).strip(),
        text="" if is_draft else _ADDED_BY_PROGRAM.sub("", without_quotes(_body(message))).strip(),
    )


def own_addresses(mails: Sequence[Mail]) -> Collection[str]:
    """The addresses from which the owner of these mails has sent some. Raises a UserError if the mails do not say.

    The owner has sent or received every mail, so theirs is the address that stands in most. Of two that are level, as
    in one conversation, it is the one whose mail was not delivered here. Their other addresses have the same name.
    """
    appearances: Counter[str] = Counter()
    signs_of_owning: Counter[str] = Counter()
    for mail in mails:
        appearances.update(mail.recipients | {mail.sender})
        signs_of_owning.update(mail.recipients if mail.was_delivered else [mail.sender])

    def standing(address: str) -> tuple[int, int]:
        return appearances[address], signs_of_owning[address]

    best = max(map(standing, appearances))
    owner, *as_likely = [address for address in appearances if standing(address) == best]
    sent = [mail for mail in mails if mail.sender in (owner, *as_likely)]
    if signs_of_owning[owner] and not sent:
        return []  # It is an inbox.
    writes_to_many = len({mail.recipients for mail in sent}) >= LEAST_CORRESPONDENTS
    if as_likely or not (signs_of_owning[owner] or writes_to_many):
        raise UserError(f"The mail does not show which sender is you. {HOW_TO_NAME_AN_ADDRESS}")
    names = {mail.sender_name for mail in sent if mail.sender_name}
    return {owner, *(mail.sender for mail in mails if mail.sender_name in names and not mail.was_delivered)}


def _addresses(message: Message, *headers: str) -> list[tuple[str, str]]:
    """Each name and address. Exchange may give a name alone, which then stands for the address."""
    values = [str(value) for header in headers for value in message.get_all(header, [])]
    pairs = [(name, address.lower()) for name, address in getaddresses(values) if "@" in address]
    return pairs or [("", value.strip().lower()) for value in values]


def _body(message: Message) -> str:
    """The first part that is plain text, or else the first that is HTML. An attached mail is not looked into."""
    parts = _inline_parts(message)
    for content_type in ("text/plain", "text/html"):
        for part in parts:
            if part.get_content_type() == content_type:
                text = _text_of(part)
                return html_text(text) if content_type == "text/html" else _unflowed(text, part)
    return ""


def _inline_parts(message: Message) -> list[Message]:
    if message.get_content_disposition() == "attachment":
        return []
    payload = message.get_payload()
    if message.get_content_maintype() == "multipart" and isinstance(payload, list):
        return [part for child in payload if isinstance(child, Message) for part in _inline_parts(child)]
    return [message]


def _text_of(part: Message) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    try:
        text = data.decode(part.get_content_charset("utf-8"))
    except (LookupError, ValueError):  # The mail names no encoding, or the wrong one.
        text, _ = decode(data, "The mail")
    return text.replace("\r\n", "\n")


def _unflowed(text: str, part: Message) -> str:
    if str(part.get_param("format")).lower() != "flowed":
        return text
    deletes_space = str(part.get_param("delsp")).lower() == "yes"
    return _FLOWED_BREAK.sub(r"\1" if deletes_space else r"\1 ", text)

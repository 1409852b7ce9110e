"""The message that a reply quotes, as its writer wrote it: without the marks, the headers and the older messages."""

from dataclasses import dataclass
from itertools import dropwhile, takewhile

import regex

from assistant.text.literal import LiteralKind
from assistant.text.markup.mail import ATTRIBUTION, HEADER_NAME
from assistant.text.markup.scanner import find_markup
from assistant.text.sentences import unwrapped
from assistant.text.words import WORD, unify_typography

_QUOTE_MARK = regex.compile(r"^[ \t]*> ?", regex.MULTILINE)
# A line that stands above a message, and is no part of it.
_HEADING = regex.compile(
    rf"{ATTRIBUTION} | [ \t]*+\*?{HEADER_NAME}: | [ \t]*+(?: --+[ ]?\w | Begin[ ]forwarded )", regex.VERBOSE
)
_WRAPPED_ATTRIBUTION = regex.compile(ATTRIBUTION, regex.VERBOSE | regex.MULTILINE)
_SUBJECT = regex.compile(r"^[ \t]*\*?Subject:\*?(.*)", regex.MULTILINE)
# The line that names the sender, without its first words, the address and "wrote:".
_SENDER_LINE = regex.compile(r"^[ \t]*+(?:\*?From:\*?|On[ ])(.*?)(?:\S++@.*|[<\[].*|wrote:[ ]*+)?$", regex.MULTILINE)
# A first name follows the date and the time, or a surname and its comma: "Monday at 10:00, Ann Lee", "Lee, Ann".
_BEFORE_SENDER = regex.compile(r"\A.*(?:,|\d|\b[AP]M\b)")
_SIGNATURE_SEPARATOR = "--"


@dataclass(frozen=True)
class QuotedMessage:
    """The newest message in a quoted thread. A part that the quote does not give is empty."""

    body: str = ""
    sender: str = ""
    subject: str = ""


def quoted_text(after_caret: str) -> str:
    """All that is quoted in the text after a caret, with its marks."""
    text = ".\n" + unify_typography(after_caret).replace("\r", "")  # Headers at a text's very start are not quoted.
    quotes = (literal for literal in find_markup(text) if literal.kind is LiteralKind.QUOTED)
    return "\n".join(text[quote.start : quote.end] for quote in quotes)


def newest_message(quoted: str) -> QuotedMessage:
    """The first message of what `quoted_text` gives."""
    text = _WRAPPED_ATTRIBUTION.sub(lambda match: match[0].replace("\n", " "), _QUOTE_MARK.sub("", quoted))
    lines = [line for line in text.splitlines() if line.strip()]
    headings = "\n".join(takewhile(_HEADING.match, lines))
    body = "\n".join(takewhile(_is_own_line, dropwhile(_HEADING.match, lines)))
    subject = _SUBJECT.search(headings)
    return QuotedMessage(unwrapped(body), _first_name_of_sender(headings), subject[1].strip() if subject else "")


def _first_name_of_sender(headings: str) -> str:
    line = _SENDER_LINE.search(headings)
    name = WORD.search(_BEFORE_SENDER.sub("", line[1])) if line else None
    return name[0] if name and name[0][0].isupper() else ""


def _is_own_line(line: str) -> bool:
    """Whether it still belongs to the message, and not to its signature or to an older one."""
    return not (_HEADING.match(line) or _QUOTE_MARK.match(line) or line.strip() == _SIGNATURE_SEPARATOR)

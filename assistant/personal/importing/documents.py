"""The readers that give the plain text of a document: HTML, Word's .docx and OpenDocument's .odt."""

import re
from html.parser import HTMLParser

from assistant.personal.importing.imported import zip_member

# The file in a document's archive that has its text.
ZIPPED_DOCUMENTS = {".docx": "word/document.xml", ".odt": "content.xml"}

_LINE_ENDS = frozenset(
    [
        "br",
        "p",
        "div",
        "li",
        "tr",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "w:p",
        "w:br",
        "text:p",
        "text:h",
        "text:line-break",
    ]
)
_SPACES = frozenset(["td", "th", "w:tab", "text:s", "text:tab"])
# What is not the writer's prose: quotes, code, deleted text, the codes of fields, and comments.
_LEFT_OUT = frozenset(
    [
        "blockquote",
        "head",
        "style",
        "script",
        "pre",
        "w:deltext",
        "w:instrtext",
        "w:drawing",
        "text:tracked-changes",
        "office:annotation",
    ]
)
# The class or the id of an element after which a reply has only the earlier mail.
_EARLIER_MAIL_MARKER = re.compile(r"divRplyFwdMsg|appendonsend|yahoo_quoted|moz-forward-container")
# Comments, Outlook's "<![endif]>", and a tag that never ends. The parser refuses some, or searches on from each.
_NO_ELEMENT = re.compile(r"<!--.*?(?:-->|\Z)|<![^<>]*+>?|<(?![^<>]*+>)", re.DOTALL)


class _TextCollector(HTMLParser):
    """A parser that keeps a document's words, with a line break after each paragraph. It reads XML as well."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        # The tag of the element that is being left out, and how many of that name are open.
        self._left_out_tag = ""
        self._depth = 0
        self._has_ended = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        names = " ".join(value or "" for name, value in attrs if name in ("class", "id"))
        if self._depth:
            if tag == self._left_out_tag:
                self._depth += 1
        elif _EARLIER_MAIL_MARKER.search(names):
            self._has_ended = True
        elif tag in _LEFT_OUT or "gmail_quote" in names:
            self._left_out_tag = tag
            self._depth = 1
        self._part_at(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._depth and tag == self._left_out_tag:
            self._depth -= 1
        self._part_at(tag)

    def handle_data(self, data: str) -> None:
        if not self._depth and not self._has_ended:
            self.pieces.append(re.sub(r"\s+", " ", data))

    def _part_at(self, tag: str) -> None:
        if tag in _LINE_ENDS or tag in _SPACES:
            self.pieces.append("\n" if tag in _LINE_ENDS else " ")


def html_text(markup: str) -> str:
    collector = _TextCollector()
    collector.feed(_NO_ELEMENT.sub("", markup))
    collector.close()
    lines = (line.strip() for line in "".join(collector.pieces).split("\n"))
    return "\n".join(filter(None, lines))


def zipped_document_text(data: bytes, suffix: str, name: str) -> str:
    """`suffix` is one of `ZIPPED_DOCUMENTS`."""
    markup = zip_member(data, ZIPPED_DOCUMENTS[suffix], name, f"a {suffix} document")
    return html_text(markup.decode(errors="replace"))

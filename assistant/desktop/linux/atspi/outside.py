"""What stands around the text at the caret: the field's other paragraphs, and the field's place in its window."""

from collections.abc import Iterable, Iterator

from assistant.desktop.core.node import Direction, field_text_beyond, field_text_in
from assistant.desktop.core.surroundings import Outside
from assistant.desktop.linux.atspi.node import AtspiNode
from assistant.desktop.linux.atspi.paragraph import ParagraphText
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY


def outside_of(text: AtspiText) -> Outside:
    field = AtspiNode(text.bus, text.field_target, text.quirks)
    if isinstance(text, ParagraphText):
        return Outside(_web_text(text, field, Direction.EARLIER), _web_text(text, field, Direction.LATER), field)
    if text.quirks.has_paragraph_fields:  # What stands beside a word processor's paragraph is its own document.
        neighbours = text.neighbours()
        return Outside(_ends_of(neighbours.earlier), _starts_of(neighbours.later))
    return Outside(field=field)


def _web_text(text: ParagraphText, field: AtspiNode, direction: Direction) -> Iterator[str]:
    """The caret's paragraph may hold blocks itself, as an editor does whose first line is in no element."""
    paragraph = AtspiNode(text.bus, text.target, text.quirks)
    yield from field_text_in(paragraph.blocks_beside_caret(direction), direction)
    yield from field_text_beyond(paragraph, field, direction)


def _ends_of(paragraphs: Iterable[AtspiText]) -> Iterator[str]:
    for paragraph in paragraphs:
        length = paragraph.length()
        yield paragraph.between(max(0, length - MOST_CHARACTERS_EACH_WAY), length) + "\n"


def _starts_of(paragraphs: Iterable[AtspiText]) -> Iterator[str]:
    for paragraph in paragraphs:
        yield "\n" + paragraph.between(0, min(paragraph.length(), MOST_CHARACTERS_EACH_WAY))

"""One reading of the caret's surroundings, in steps that are each a few calls to the application."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import NamedTuple, TypeVar

import regex

from assistant.debug import log
from assistant.desktop.core.conversation import ConversationWalk
from assistant.desktop.core.node import QUOTE_MARK, Direction, Node
from assistant.desktop.core.text import EMBEDDED, NoAnswer, Text
from assistant.protocol.snapshot import CHARACTERS_AFTER_CARET, Snapshot
from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY, MOST_MESSAGE_CHARACTERS
from assistant.text.words import first_words, last_words

Result = TypeVar("Result")
# Work that pauses at each `yield`, and then returns its result.
Steps = Generator[None, None, Result]
# The time after which the reading of one part ends, with what it has found. The pauses do not count.
LONGEST_READING_S = 0.75
# A conversation whose end is the same for this long has not changed. A notice above the field may be half of it.
_CHARACTERS_COMPARED = 300
# Each block in a quotation leaves one.
_EMPTY_QUOTED_LINE = regex.compile(rf"^(?:{QUOTE_MARK})+\n", regex.MULTILINE)


class Outside(NamedTuple):
    """What lies outside the text that a snapshot was read from. Each piece is read only when it is needed."""

    # The field's other paragraphs, in pieces from the nearest outwards.
    earlier: Iterable[str] = ()
    later: Iterable[str] = ()
    # The field in its window, on a desktop that shows what stands beside it.
    field: Node | None = None


class FieldText(NamedTuple):
    """The parts of `Surroundings` that are in the field."""

    earlier: str = ""
    later: str = ""


class Beside(NamedTuple):
    """The parts of `Surroundings` that are beside the field."""

    subject: str = ""
    messages: str = ""


def read_field_text(text: Text, now: Snapshot, outside: Outside) -> Steps[FieldText]:
    """`text` is what `now` was read from. A part that adds nothing to the snapshot is left empty."""
    # No pause comes before these, since the text moves on with the next key.
    before = text.between(max(0, now.offset - MOST_CHARACTERS_EACH_WAY), now.offset) if now.offset else ""
    after = _text_after_caret(text, now)
    earlier = yield from _gather(chain([before], outside.earlier), Direction.EARLIER, MOST_CHARACTERS_EACH_WAY)
    later = yield from _gather(chain([after], outside.later), Direction.LATER, MOST_CHARACTERS_EACH_WAY)
    return FieldText(
        _EMPTY_QUOTED_LINE.sub("", earlier) if earlier.strip() else "",
        _EMPTY_QUOTED_LINE.sub("", later) if later.strip() != now.after.strip() else "",
    )


def read_beside(field: Node, last: Beside) -> Steps[Beside]:
    """Reads the conversation. It stops early if that still ends as it did the `last` time."""

    def is_unchanged(text: str) -> bool:
        end = _without_blank_lines(text)
        return len(end) >= _CHARACTERS_COMPARED and last.messages.endswith(end)

    walk = ConversationWalk(field)
    text = yield from _gather(walk.pieces(), Direction.EARLIER, MOST_MESSAGE_CHARACTERS, is_unchanged)
    if walk.has_met_subject:
        return Beside(subject=walk.subject)
    return last if is_unchanged(text) else Beside(messages=_without_blank_lines(text))


def _text_after_caret(text: Text, now: Snapshot) -> str:
    if text.units(now.after) < CHARACTERS_AFTER_CARET:
        return now.after
    caret = now.offset + text.units(now.before)
    return text.between(caret, min(text.length(), caret + MOST_CHARACTERS_EACH_WAY))


def _gather(
    pieces: Iterator[str],
    direction: Direction,
    most_characters: int,
    is_enough: Callable[[str], bool] = lambda _: False,
) -> Steps[str]:
    """Joins the pieces until it has enough, its time is up, or the application does not answer."""
    text = ""
    seconds_spent = 0.0
    while len(text) < most_characters and seconds_spent < LONGEST_READING_S and not is_enough(text):
        started = time.monotonic()
        try:
            piece = next(pieces, None)
        except NoAnswer as error:
            log.debug("The surroundings were read in part: %s", error)
            break
        if piece is None:
            break
        seconds_spent += time.monotonic() - started
        text = _joined(text, piece.replace(EMBEDDED, ""), direction)
        yield
    return (first_words if direction is Direction.LATER else last_words)(text, most_characters)


def _joined(text: str, piece: str, direction: Direction) -> str:
    """Each block has a line break at both ends, so those of nested blocks are made one."""
    first, second = direction.ordered([text, piece])
    return first + (second.removeprefix("\n") if first.endswith("\n") else second)


def _without_blank_lines(text: str) -> str:
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())

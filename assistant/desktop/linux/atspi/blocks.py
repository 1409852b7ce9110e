"""The blocks of a browser's field, such as its paragraphs and the items of its lists, as a tree of embedded texts."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.hypertext import QUOTATION_TAG, Element, Hypertext, element_of
from assistant.desktop.linux.atspi.kinds import EDITABLE, states_of
from assistant.desktop.linux.atspi.text import AtspiText

# No search goes down through more levels of children than this.
_MOST_NESTED_TEXTS = 32
_LIST_TAGS = ("ul", "ol", "li")


class Descent(NamedTuple):
    """A step from a text down to one of its embedded children."""

    parent: AtspiText
    child_index: int
    child: AtspiText


def path_to_caret(field: AtspiText) -> list[Descent]:
    """Returns the steps down to the innermost block that holds the caret. It enters no code, which stays EMBEDDED."""
    path: list[Descent] = []
    steps_to_block = 0
    text = field
    while len(path) < _MOST_NESTED_TEXTS and (step := _step_towards_caret(text)):
        text = step.child
        element = element_of(text.bus, text.target)
        if element.is_code or element.is_object:
            break
        path.append(step)
        if not element.is_inline:
            steps_to_block = len(path)
    return path[:steps_to_block]


def blocks_before(path: list[Descent]) -> Iterator[AtspiText]:
    """Yields the blocks that begin before the one at the path's end, from the nearest."""
    for parent, index, _ in reversed(path):
        yield from _blocks_backwards_in(parent, index)
        yield parent


def blocks_after(field: AtspiText, path: list[Descent]) -> Iterator[AtspiText]:
    """Yields those that begin after it, from the nearest."""
    yield from _blocks_in(path[-1].child if path else field)
    for parent, index, _ in reversed(path):
        yield from _blocks_in(parent, first=index + 1)


def _blocks_in(text: AtspiText, first: int = 0, depth: int = 0) -> Iterator[AtspiText]:
    if depth < _MOST_NESTED_TEXTS:
        for child in _child_blocks(text, range(first, Hypertext(text.bus, text.target).count)):
            yield child
            yield from _blocks_in(child, depth=depth + 1)


def _blocks_backwards_in(text: AtspiText, stop: int, depth: int = 0) -> Iterator[AtspiText]:
    if depth < _MOST_NESTED_TEXTS:
        for child in _child_blocks(text, range(stop - 1, -1, -1)):
            yield from _blocks_backwards_in(child, Hypertext(child.bus, child.target).count, depth + 1)
            yield child


def _child_blocks(parent: AtspiText, indexes: range) -> Iterator[AtspiText]:
    hypertext = Hypertext(parent.bus, parent.target)
    for index in indexes:
        child = AtspiText(parent.bus, hypertext.child(index), parent.quirks)
        element = element_of(child.bus, child.target)
        # Firefox does not call a list editable, though its items are.
        if _holds_own_prose(element) and (element.tag in _LIST_TAGS or states_of(child.bus, child.target) & EDITABLE):
            yield child


def _holds_own_prose(element: Element) -> bool:
    return not (element.is_inline or element.is_code or element.is_object or element.tag == QUOTATION_TAG)


def _step_towards_caret(text: AtspiText) -> Descent | None:
    hypertext = Hypertext(text.bus, text.target)
    if not hypertext.count:
        return None
    # The parent's caret is at the child's EMBEDDED character, or just after it.
    following = hypertext.count_before(text.caret())
    for index in (following, following - 1):
        if 0 <= index < hypertext.count:
            child = AtspiText(text.bus, hypertext.child(index), text.quirks)
            if _has_caret(child):
                return Descent(text, index, child)
    return None


def _has_caret(text: AtspiText) -> bool:
    try:
        return text.caret() >= 0
    except NoAnswer:
        return False  # A child such as an image has no text.

"""An object on the accessibility bus, as a node in a walk through its window."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import regex

from assistant.desktop.core.node import UNREAD_ARIA_ROLES, Description, Direction, Node, Role
from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.core.text import EMBEDDED
from assistant.desktop.linux.atspi.ancestry import APPLICATION_ROLE, NULL_PATH, has_interface, parent_of
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.desktop.linux.atspi.hypertext import QUOTATION_TAG, Hypertext, element_with
from assistant.desktop.linux.atspi.kinds import EDITABLE, MULTI_LINE, VISIBLE, labels_of, screen_extents_of, states_of
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.protocol.snapshot import NOWHERE, Rect
from assistant.settings.applications import Quirks

# AT-SPI's numbers for the roles whose text is read. Any other is a control, a password field or a terminal.
_CONTAINER_ROLES = {
    20,  # filler
    30,  # layered pane
    31,  # list
    39,  # panel
    46,  # root pane
    49,  # scroll pane
    53,  # split pane
    55,  # table
    63,  # tool bar, which holds Thunderbird's subject
    68,  # viewport
    71,  # header
    72,  # footer
    85,  # section
    87,  # form
    90,  # table row
    97,  # comment
    98,  # list box
    99,  # grouping
    105,  # block quote
    109,  # article
    110,  # landmark
    111,  # log
}
_PROSE_ROLES = {
    29,  # label
    32,  # list item
    56,  # table cell
    73,  # paragraph
    83,  # heading
    88,  # link
    116,  # static
}
_FIELD_ROLES = {61, 79}  # Text, and entry.
# An alert, a dialog, a frame, a window, and two kinds of document.
_BOUNDARY_ROLES = {2, 16, 23, 69, 82, 95}
# A browser's holds a page, which may be the field itself, as in Thunderbird. Any other is a window inside a window.
_INTERNAL_FRAME_ROLE = 28
# Those of a page in Chromium and in Gecko. It may have given itself another role, as with <body role="group">.
_PAGE_TAGS = ("#document", "body")
# A long text is read in pieces of this many units, so that no more is read than is needed.
_PIECE_UNITS = 500
_AT_CHILDREN = regex.compile(f"({EMBEDDED})")


@dataclass(frozen=True)
class AtspiNode:
    """The `Node` of an object on the bus."""

    bus: AccessibilityBus = field(compare=False)
    target: Accessible
    quirks: Quirks = field(compare=False)

    def describe(self) -> Description:
        number = self.bus.call(self.target, "Accessible.GetRole")
        if number == APPLICATION_ROLE:
            return Description(Role.ROOT)
        attributes = self._attributes()
        if number in _BOUNDARY_ROLES or element_with(attributes).tag in _PAGE_TAGS:
            return Description(Role.BOUNDARY)
        if number == _INTERNAL_FRAME_ROLE:
            return Description(Role.BLOCK if self.quirks.has_web_engine else Role.BOUNDARY)
        if number not in _CONTAINER_ROLES | _PROSE_ROLES | _FIELD_ROLES:
            return Description(Role.UNREAD)
        states = states_of(self.bus, self.target)
        return Description(self._role(number, states, attributes), is_editable=bool(states & EDITABLE))

    def label(self) -> str:
        return next(filter(None, labels_of(self.bus, self.target, self._attributes())), "")

    def box(self) -> Rect:
        return screen_extents_of(self.bus, self.target) if self._has("Component") else NOWHERE

    def parent(self) -> Node | None:
        parent = parent_of(self.bus, self.target)
        return self._node(parent) if parent.bus_name and parent.path != NULL_PATH else None

    def parts(self, direction: Direction, beyond: Node | None = None) -> Iterator[Node | str]:
        assert beyond is None or isinstance(beyond, AtspiNode)
        child = beyond.target if beyond else None
        has_text = self._has("Text") and (child is None or self.quirks.has_web_engine)
        length = self._text.length() if has_text else 0
        if length and (child is None or has_interface(self.bus, child, "Hyperlink")):
            return self._parts_of_text(length, direction, child)
        return self._children(direction, child)

    def blocks_beside_caret(self, direction: Direction) -> Iterator[Node | str]:
        """Yields the children on one side of the caret. An empty text stands for one that runs on in the line."""
        hypertext = Hypertext(self.bus, self.target)
        gap = hypertext.count_before(self._text.caret()) if hypertext.count else 0
        for index in direction.indexes(gap, hypertext.count):
            child = self._node(hypertext.child(index))
            yield "" if child.describe().role is Role.INLINE else child

    @property
    def _text(self) -> AtspiText:
        return AtspiText(self.bus, self.target, self.quirks)

    def _role(self, number: int, states: int, attributes: dict[str, str]) -> Role:
        element = element_with(attributes)
        is_aside = {*element.roles, element.tag} & UNREAD_ARIA_ROLES  # Chromium gives <time> no role.
        if is_aside or reason_to_stay_off(Facts(attributes=attributes)) or not states & VISIBLE:
            return Role.UNREAD
        # Chromium gives an inline element the role of a text.
        if number in _FIELD_ROLES and not states & MULTI_LINE and (element.is_object or not element.tag):
            return Role.UNREAD if self.quirks.hides_passwords else Role.ONE_LINE_FIELD
        if element.tag == QUOTATION_TAG:
            return Role.QUOTATION
        return Role.INLINE if element.is_inline else Role.BLOCK

    def _parts_of_text(self, length: int, direction: Direction, beyond: Accessible | None) -> Iterator[Node | str]:
        hypertext = Hypertext(self.bus, self.target)
        is_later = direction is Direction.LATER
        if beyond:
            offset = int(self.bus.get(beyond, "Hyperlink.StartIndex")) + (1 if is_later else 0)
            indexes = iter(direction.indexes(hypertext.count_before(offset), hypertext.count))
        else:
            offset = 0 if is_later else length
            indexes = iter(direction.ordered(range(hypertext.count)))
        for start in range(offset, length if is_later else 0, direction.value * _PIECE_UNITS):
            ends = sorted((start, min(length, max(0, start + direction.value * _PIECE_UNITS))))
            for piece in direction.ordered(_AT_CHILDREN.split(self._text.between(*ends))):
                index = next(indexes, None) if piece == EMBEDDED else None
                yield piece if index is None else self._node(hypertext.child(index))

    def _children(self, direction: Direction, beyond: Accessible | None) -> Iterator[Node | str]:
        count = int(self.bus.get(self.target, "Accessible.ChildCount"))
        indexes = direction.ordered(range(count))
        if beyond:
            index = self.bus.call(beyond, "Accessible.GetIndexInParent")
            indexes = direction.indexes(index + 1 if direction is Direction.LATER else index, count)
        elif not count and self.bus.call(self.target, "Accessible.GetRole") in _PROSE_ROLES:
            yield str(self.bus.get(self.target, "Accessible.Name"))  # Qt's labels and rows have no other text.
        for index in indexes:
            yield self._node(Accessible(*self.bus.call(self.target, "Accessible.GetChildAtIndex", "i", index)))

    def _attributes(self) -> dict[str, str]:
        return dict(self.bus.call(self.target, "Accessible.GetAttributes"))

    def _has(self, interface: str) -> bool:
        return any(name.endswith(f".{interface}") for name in self._interfaces)

    @cached_property
    def _interfaces(self) -> list[str]:
        return list(self.bus.call(self.target, "Accessible.GetInterfaces"))

    def _node(self, target: Accessible) -> "AtspiNode":
        return replace(self, target=target)

"""What kind of field an object is. This is found out once, when it gets the focus."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.desktop.core.staying_off import Facts, first_reason
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.ancestry import Ancestry, ancestry_of, has_interface
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.desktop.linux.atspi.coordinates import SCREEN_COORDINATES
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Rect
from assistant.settings.applications import Quirks

# AT-SPI's numbers for roles. Their names will not do: Qt calls a password field "text".
PASSWORD_ROLE = 40
_TERMINAL_ROLE = 60
_COMBO_BOX_ROLE = 11
_CELL_ROLES = {56, 92}  # A table's cell, and a spreadsheet.
# The bits of an object's states.
ACTIVE = 1 << 1
EDITABLE = 1 << 7
FOCUSED = 1 << 12
MULTI_LINE = 1 << 17
VISIBLE = 1 << 30
READ_ONLY = 1 << 43
_LABELLED_BY_RELATION = 2
_NAMING_ATTRIBUTES = ("id", "placeholder", "placeholder-text")


@dataclass(frozen=True)
class FieldKind:
    """What is known of a field for as long as it has the focus."""

    off: Off | None = None
    # Whether Tab types here and the text is prose, unlike in a form's field or a cell.
    multi_line: bool = False
    # The object for the field's window.
    frame: Accessible | None = None
    # Those of the web pages that hold it, from the field outwards.
    page_addresses: tuple[str, ...] = ()


def states_of(bus: AccessibilityBus, target: Accessible) -> int:
    low_bits, high_bits = bus.call(target, "Accessible.GetState")
    return int(high_bits << 32 | low_bits)


def screen_extents_of(bus: AccessibilityBus, target: Accessible) -> Rect:
    return Rect(*bus.call(target, "Component.GetExtents", "u", SCREEN_COORDINATES))


def kind_of(bus: AccessibilityBus, target: Accessible, quirks: Quirks) -> FieldKind:
    """Asks the application about the object, but not for its text. Raises NoAnswer if it cannot be judged."""
    inspection = _Inspection(bus, target, quirks)
    if off := first_reason(inspection.facts()):
        return FieldKind(off)
    is_in_cell = not _CELL_ROLES.isdisjoint(inspection.ancestry.roles.values())
    return FieldKind(
        multi_line=inspection.is_multi_line and not is_in_cell,
        frame=inspection.ancestry.window,
        page_addresses=tuple(inspection.ancestry.addresses),
    )


class _Inspection:
    """The questions about one object, and the answers that are needed again once it has passed."""

    def __init__(self, bus: AccessibilityBus, target: Accessible, quirks: Quirks) -> None:
        self._bus = bus
        self._target = target
        self._quirks = quirks
        self.is_multi_line = False
        self.ancestry = Ancestry({}, [])

    def facts(self) -> Iterator[Facts]:
        bus = self._bus
        target = self._target
        is_in_browser = self._quirks.edited_by_keys
        role = bus.call(target, "Accessible.GetRole")
        states = states_of(bus, target)
        self.is_multi_line = bool(states & MULTI_LINE)
        yield Facts(
            is_password=role == PASSWORD_ROLE,
            is_terminal_widget=role == _TERMINAL_ROLE,
            is_editable=bool(states & EDITABLE),
        )
        attributes = dict(bus.call(target, "Accessible.GetAttributes"))
        yield Facts(
            is_multi_line=self.is_multi_line,
            labels=() if self.is_multi_line else self._labels(attributes),
            toolkit_hides_passwords=self._quirks.hides_passwords,
            attributes=attributes,
        )
        try:
            self.ancestry = ancestry_of(bus, target, is_in_browser)
        except NoAnswer:
            # The fault is not logged: this is tried again at each key, and the page may be a password manager's.
            yield Facts(known_reason=Off.UNREADABLE)
        # A browser's field is edited with the arrow keys, which may mean something else in a combo box.
        yield Facts(page_addresses=self.ancestry.addresses, has_own_list=is_in_browser and role == _COMBO_BOX_ROLE)
        if is_in_browser:
            extents = screen_extents_of(bus, target)
            yield Facts(shorter_side_px=min(extents.width, extents.height))
        else:
            yield Facts(supports_edits=has_interface(bus, target, "Text"))

    def _labels(self, attributes: dict[str, str]) -> list[str]:
        named = [self._target]
        for relation, others in self._bus.call(self._target, "Accessible.GetRelationSet"):
            if relation == _LABELLED_BY_RELATION:
                named += [Accessible(*label) for label in others]
        names = [str(self._bus.get(each, "Accessible.Name")) for each in named]
        return names + [attributes.get(attribute, "") for attribute in _NAMING_ATTRIBUTES]

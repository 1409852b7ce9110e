"""What kind of field an object is."""

from dataclasses import dataclass

from assistant.desktop.core.rules import SMALLEST_SIDE
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.web import reason_to_avoid
from assistant.desktop.linux.atspi.ancestry import ancestry_of
from assistant.desktop.linux.atspi.bus import Accessible, Bus
from assistant.protocol.desktop import Off
from assistant.settings.applications import Quirks, names_a_secret

# AT-SPI's numbers. Role names will not do: Qt calls a password field "text".
PASSWORD_ROLE, TERMINAL_ROLE = 40, 60
_COMBO_BOX_ROLE = 11
_CELL_ROLES = {56, 92}  # A table's cell, and a spreadsheet.
ACTIVE, EDITABLE, FOCUSED, MULTI_LINE, READ_ONLY = 1 << 1, 1 << 7, 1 << 12, 1 << 17, 1 << 43
_LABELLED_BY = 2


@dataclass(frozen=True)
class Kind:
    off: Off | None = None
    # Whether Tab types here and the text is prose, unlike in a form's field or a cell.
    multi_line: bool = False
    # The object for the field's window.
    frame: Accessible | None = None


def states_of(bus: Bus, target: Accessible) -> int:
    low, high = bus.call(target, "Accessible.GetState")
    return int(high << 32 | low)


def kind_of(bus: Bus, target: Accessible, quirks: Quirks) -> Kind:
    role, states = bus.call(target, "Accessible.GetRole"), states_of(bus, target)
    if role in (PASSWORD_ROLE, TERMINAL_ROLE):
        return Kind(Off.PASSWORD if role == PASSWORD_ROLE else Off.INNER_TERMINAL)
    if not states & EDITABLE:
        return Kind(Off.NO_FIELD)
    attributes = dict(bus.call(target, "Accessible.GetAttributes"))
    if not states & MULTI_LINE:
        if names_a_secret(
            " ".join(
                [*_labels(bus, target), *(attributes.get(a, "") for a in ("id", "placeholder", "placeholder-text"))]
            )
        ):
            return Kind(Off.PASSWORD)
        if quirks.hides_passwords:
            return Kind(Off.UNKNOWN_KIND)

    if off := reason_to_avoid(attributes, pages=()):
        return Kind(off)
    try:
        ancestors, addresses = ancestry_of(bus, target, is_in_browser=quirks.edited_by_keys)
    except NoAnswer:
        return Kind(Off.UNREADABLE)
    if off := reason_to_avoid({}, sorted(addresses)):
        return Kind(off)
    if quirks.edited_by_keys:
        if role == _COMBO_BOX_ROLE:  # Its arrow keys may mean something else.
            return Kind(Off.ADDRESS)
        _, _, *size = bus.call(target, "Component.GetExtents", "u", 0)
        if min(size) < SMALLEST_SIDE:
            return Kind(Off.CANVAS)
    elif not any(name.endswith(".EditableText") for name in bus.call(target, "Accessible.GetInterfaces")):
        return Kind(Off.NOT_EDITABLE)
    multi_line = bool(states & MULTI_LINE) and _CELL_ROLES.isdisjoint(ancestors.values())
    return Kind(None, multi_line, next(reversed(ancestors), None))


def _labels(bus: Bus, target: Accessible) -> list[str]:
    relations = bus.call(target, "Accessible.GetRelationSet")
    named = [target, *(Accessible(*label) for kind, labels in relations if kind == _LABELLED_BY for label in labels)]
    return [str(bus.get(each, "Accessible.Name")) for each in named]

"""What kind of field an object is. This is found out once, when it gets the focus."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.desktop.core.staying_off import Facts, first_reason
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.linux.atspi.ancestry import Ancestry, ancestry_of, has_interface, parent_of
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.desktop.linux.atspi.coordinates import SCREEN_COORDINATES
from assistant.desktop.linux.atspi.hypertext import Hypertext, element_of, element_with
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
_NAMING_ATTRIBUTES = ("placeholder", "placeholder-text", "id")
_FIRST_FACTS_TIMEOUT_S = 0.3


@dataclass(frozen=True)
class FieldKind:
    """What is known of a field for as long as it has the focus."""

    off: Off | None = None
    # Whether Tab types here and the text is prose, unlike in a form's field or a cell.
    multi_line: bool = False
    in_cell: bool = False
    # The object for the field's window.
    frame: Accessible | None = None
    # Those of the web pages that hold it, from the field outwards.
    page_addresses: tuple[str, ...] = ()
    # Names its place in its parent, where that outlasts the object: a password field that is set to show its text.
    place: str = ""


def states_of(bus: AccessibilityBus, target: Accessible) -> int:
    low_bits, high_bits = bus.call(target, "Accessible.GetState")
    return int(high_bits << 32 | low_bits)


def screen_extents_of(bus: AccessibilityBus, target: Accessible) -> Rect:
    return Rect(*bus.call(target, "Component.GetExtents", "u", SCREEN_COORDINATES))


def labels_of(bus: AccessibilityBus, target: Accessible, attributes: dict[str, str]) -> list[str]:
    """Returns a field's own name, those of its labels, and then the attributes that may name it."""
    named = [target]
    for relation, others in bus.call(target, "Accessible.GetRelationSet"):
        if relation == _LABELLED_BY_RELATION:
            named += [Accessible(*label) for label in others]
    names = [str(bus.get(each, "Accessible.Name")) for each in named]
    return names + [attributes.get(attribute, "") for attribute in _NAMING_ATTRIBUTES]


def kind_of(bus: AccessibilityBus, target: Accessible, quirks: Quirks) -> FieldKind:
    """Asks the application about the object, but not for its text. Raises NoAnswer if it cannot be judged."""
    inspection = _Inspection(bus, target, quirks)
    off = first_reason(inspection.facts())
    may_be_password = off in (None, Off.PASSWORD) and not inspection.is_multi_line
    place = _place_of(bus, target) if quirks.recreates_fields and may_be_password else ""
    if off:
        return FieldKind(off, place=place)
    is_in_cell = not _CELL_ROLES.isdisjoint(inspection.ancestry.roles.values())
    return FieldKind(
        multi_line=inspection.is_multi_line and not is_in_cell,
        in_cell=is_in_cell,
        frame=inspection.ancestry.window,
        page_addresses=tuple(inspection.ancestry.addresses),
        place=place,
    )


def _place_of(bus: AccessibilityBus, target: Accessible) -> str:
    parent = parent_of(bus, target)
    index = bus.call(target, "Accessible.GetIndexInParent")
    return f"{parent.bus_name}{parent.path}[{index}]"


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
        is_in_browser = self._quirks.has_web_engine
        role = bus.call(target, "Accessible.GetRole")
        states = states_of(bus, target)
        self.is_multi_line = bool(states & MULTI_LINE)
        yield Facts(
            is_password=role == PASSWORD_ROLE,
            is_terminal_widget=role == _TERMINAL_ROLE,
            is_editable=bool(states & EDITABLE),
        )
        attributes = self._attributes()
        yield Facts(
            is_multi_line=self.is_multi_line,
            labels=() if self.is_multi_line else labels_of(bus, target, attributes),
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
            # A field that has just been made has no size until it is laid out.
            wait_until(lambda: screen_extents_of(bus, target).width > 0, _FIRST_FACTS_TIMEOUT_S)
            extents = screen_extents_of(bus, target)
            yield Facts(shorter_side_px=min(extents.width, extents.height))
            # This comes last, so that a field whose label names a secret has been judged as one line.
            self.is_multi_line = self.is_multi_line or self._is_unmarked_editor(attributes)
        else:
            yield Facts(supports_edits=has_interface(bus, target, "Text"))

    def _attributes(self) -> dict[str, str]:
        """Firefox fetches each kind of fact from its pages once it has first been asked, and has none until then."""

        def ask() -> dict[str, str]:
            return dict(self._bus.call(self._target, "Accessible.GetAttributes"))

        if self._quirks.has_web_engine:
            screen_extents_of(self._bus, self._target)  # Asked for first, they arrive no later than the attributes.
            wait_until(lambda: bool(ask()), _FIRST_FACTS_TIMEOUT_S)
        return ask()

    def _is_unmarked_editor(self, attributes: dict[str, str]) -> bool:
        """Whether this is an editor of paragraphs that the browser calls one line, for lack of aria-multiline."""
        if not self._quirks.assumes_one_line or "textbox" not in element_with(attributes).roles:
            return False
        hypertext = Hypertext(self._bus, self._target)
        return hypertext.count > 0 and element_of(self._bus, hypertext.child(0)).display == "block"

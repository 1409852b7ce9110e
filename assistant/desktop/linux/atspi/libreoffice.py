"""The parts of LibreOffice's window, as they show on the accessibility bus: its document, and Calc's formula bar."""

from assistant.desktop.linux.atspi.ancestry import Ancestry, ancestry_of
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.desktop.linux.atspi.text import AtspiText

# AT-SPI's numbers for roles.
_PANEL_ROLE = 39
_PARAGRAPH_ROLE = 73
_TEXT_DOCUMENT_ROLE = 94
_DOCUMENT_ROLES = {82, 92, 93, _TEXT_DOCUMENT_ROLE}  # The others are a drawing, a spreadsheet and a presentation.
_FIRST_CHILD = 0


class FormulaBarText(AtspiText):
    """The formula bar's text, which is plain. It is never asked for its attributes: it would stop sending signals."""

    @property
    def may_track_changes(self) -> bool:
        return False

    def begins_formatting(self, start: int, end: int) -> bool:
        return False


def is_in_document(ancestry: Ancestry) -> bool:
    """Returns whether a field is part of the document, and not of a bar or a dialog."""
    return not _DOCUMENT_ROLES.isdisjoint(ancestry.roles.values())


def is_in_writer(bus: AccessibilityBus, field: Accessible) -> bool:
    """Returns whether a field is a paragraph of a text document, whose text flows from page to page."""
    return _TEXT_DOCUMENT_ROLE in ancestry_of(bus, field, is_in_browser=False).roles.values()


def is_formula_bar(bus: AccessibilityBus, field: Accessible) -> bool:
    """Returns whether a field is a paragraph outside the document. A few dialogs have one that behaves alike."""
    is_paragraph = bus.call(field, "Accessible.GetRole") == _PARAGRAPH_ROLE
    return is_paragraph and not is_in_document(ancestry_of(bus, field, is_in_browser=False))


def wake_paragraph_in(bus: AccessibilityBus, focused: Accessible) -> Accessible | None:
    """Returns the paragraph of the formula bar, or of another such panel, if that is what has got the focus.

    The bar has none until it is asked, and it claims the focus from the next key on. Meanwhile the cell's copy of the
    text claims it. An edit of that copy seems to land, and is lost at the next key.
    """
    if bus.call(focused, "Accessible.GetRole") != _PANEL_ROLE or not bus.get(focused, "Accessible.ChildCount"):
        return None
    child = Accessible(*bus.call(focused, "Accessible.GetChildAtIndex", "i", _FIRST_CHILD))
    return child if bus.call(child, "Accessible.GetRole") == _PARAGRAPH_ROLE else None

"""A text field, as the accessibility API shows it. One that does not show all that is needed stays off."""

import contextlib
from typing import Any

from assistant.desktop.core.editing import SelectingWriter, TextWriter
from assistant.desktop.core.field import TextField
from assistant.desktop.core.rules import SMALLEST_SIDE
from assistant.desktop.core.text import NoAnswer, utf16_units, whole_letters
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.web import MOST_ANCESTORS, names_an_address, reason_to_avoid
from assistant.desktop.macos import ax, strokes
from assistant.protocol.desktop import Off, Rect
from assistant.settings.applications import names_a_secret

TEXT_ROLES = ("AXTextArea", "AXTextField")
_SELECTION = "AXSelectedTextRange"
# The attributes of text that a word processor has struck out, and that a web page marks as deleted.
_DELETION_MARKS = ("AXStrikethrough", "AXIsSuggestedDeletion")


class ElementText:
    may_track_changes = True

    def __init__(self, element: Any) -> None:
        self._element = element

    def units(self, text: str) -> int:
        return utf16_units(text)

    def caret(self) -> int:
        return ax.ends_of(ax.get(self._element, _SELECTION))[1]

    def length(self) -> int:
        if (length := ax.get(self._element, "AXNumberOfCharacters")) is None:
            raise NoAnswer
        return int(length)

    def between(self, start: int, end: int) -> str:
        end = min(end, self.length())  # A range past the end is an error.
        text = ax.for_range(self._element, "AXStringForRange", start, end) if start < end else ""
        return whole_letters(text or "").replace("\u00a0", " ")

    def selection(self) -> tuple[int, int] | None:
        start, end = ax.ends_of(ax.get(self._element, _SELECTION))
        return (start, end) if start != end else None

    def select(self, start: int, end: int) -> None:
        ax.put(self._element, _SELECTION, ax.span(start, end))

    def has_deletion(self, start: int, end: int) -> bool:
        """Whether any of this text is struck out."""
        try:
            text = ax.for_range(self._element, "AXAttributedStringForRange", start, end)
        except NoAnswer:
            return False  # A plain field has no attributes. One that has stalled fails the edit's next call too.
        looks = (text.attributesAtIndex_effectiveRange_(at, None)[0] for at in range(text.length() if text else 0))
        return any(attributes.get(mark) for attributes in looks for mark in _DELETION_MARKS)


class ElementField(TextField[ElementText]):
    def __init__(self, name: str, application: str, element: Any, keyboard: Keyboard) -> None:
        super().__init__(name, application, ElementText(element), keyboard)
        self._element = element
        ancestors = _ancestors(element)
        is_area = ax.get(element, "AXRole") == "AXTextArea"
        self.multi_line = is_area and all(role != "AXCell" for role, _ in ancestors or ())
        pages = None if ancestors is None else [_address_of(page) for role, page in ancestors if role == "AXWebArea"]
        self._off = _reason_to_avoid(element, is_area, pages)

    def _reason_to_stay_off(self) -> Off | None:
        element = self._element
        if ax.get(element, "AXSubrole", strictly=True) == "AXSecureTextField":
            return Off.PASSWORD
        if self._off or not ax.get(element, "AXFocused") or not ax.can_put(element, "AXValue"):
            return self._off or Off.NO_FIELD
        if not ax.can_put(element, _SELECTION):
            return Off.NOT_EDITABLE
        return Off.CANVAS if min(ax.bounds(element)[2:]) < SMALLEST_SIDE else None

    def _rectangle(self, offset: int, before: str) -> Rect:
        """Where the field will not say, this is the whole field, so that the overlay covers no text."""
        caret, last = offset + utf16_units(before), before[-1:].strip("\r\n")
        with contextlib.suppress(NoAnswer):
            box = ax.rectangle_of(ax.for_range(self._element, "AXBoundsForRange", caret - utf16_units(last), caret))
            if box.height > 0 and box.width < 3 * box.height:  # Chromium may give whole lines for one letter.
                return Rect(box.x + box.width, box.y, 1, box.height)
        return ax.bounds(self._element)

    def _writer(self) -> TextWriter:
        """Browsers ignore text that is put in through the API, but all applications take keys."""
        return SelectingWriter(self._text, self._type, self._keyboard.still_working)

    def _type(self, text: str) -> None:
        """Keys go to whatever has the focus, which may have moved since the edit began."""
        if not (ax.get(self._element, "AXFocused") and ax.has_keyboard(ax.process_of(self._element))):
            raise NoAnswer
        strokes.write(text)


def _ancestors(element: Any) -> list[tuple[str, Any]] | None:
    """Each with its role, up to the application. None if there are too many. Raises NoAnswer if the way up is cut."""
    ancestors: list[tuple[str, Any]] = []
    for _ in range(MOST_ANCESTORS):
        if (element := ax.get(element, "AXParent", strictly=True)) is None:
            raise NoAnswer
        role = ax.get(element, "AXRole", strictly=True)
        if role == "AXApplication":
            return ancestors
        ancestors.append((role, element))
    return None


def _address_of(page: Any) -> str:
    if not (address := ax.get(page, "AXURL")):
        raise NoAnswer
    return str(address)


def _reason_to_avoid(element: Any, is_area: bool, pages: list[str] | None) -> Off | None:
    label = ax.get(element, "AXTitleUIElement")
    names = [ax.get(element, name) for name in ("AXTitle", "AXDescription", "AXPlaceholderValue", "AXDOMIdentifier")]
    names.append(None if label is None else ax.get(label, "AXValue"))
    if not is_area and names_a_secret(" ".join(str(name) for name in names if name)):
        return Off.PASSWORD
    attributes = {
        "class": " ".join(ax.get(element, "AXDOMClassList") or ()),
        "id": str(ax.get(element, "AXDOMIdentifier") or ax.get(element, "AXIdentifier") or ""),
        "autocomplete": str(ax.get(element, "AXAutocompleteValue") or ""),
    }
    names.append(ax.get(element, "AXRoleDescription"))  # Such as "email field", in the user's language.
    is_address = not is_area and names_an_address(str(name) for name in names if name)
    return reason_to_avoid(attributes, pages) or (Off.ADDRESS if is_address else None)

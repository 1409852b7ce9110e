"""The fields on macOS. One that does not show all that is needed through the accessibility API stays off."""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from assistant.desktop.core.keystroke_field import HoldingRetyper, KeystrokeField
from assistant.desktop.core.node import Direction, Role, field_text_beyond
from assistant.desktop.core.staying_off import Facts, first_reason
from assistant.desktop.core.surroundings import Outside
from assistant.desktop.core.text import EditInterrupted, NoAnswer
from assistant.desktop.core.text_field import TextField
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.core.web import MOST_ANCESTORS
from assistant.desktop.core.writers import SelectingWriter, TextWriter
from assistant.desktop.macos import ax, strokes
from assistant.desktop.macos.element_text import SELECTION, ElementText
from assistant.desktop.macos.markers import MARKED_SELECTION
from assistant.desktop.macos.node import WEB_AREA, ElementNode, attributes_of, is_editable, labels_of
from assistant.desktop.macos.paragraph_text import ParagraphText
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.snapshot import Rect

MacText = ElementText | ParagraphText
_BLOCK_ROLES = ("AXGroup", "AXList", "AXHeading")
# Chromium may give whole lines as the bounds of one letter. No letter is this many times as wide as it is high.
_WIDEST_LETTER_RATIO = 3


class MacFields:
    """The maker of macOS's two kinds of field."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard

    def text_field(self, name: str, application: str, element: Any) -> TextField[MacText]:
        def name_of(text: MacText) -> str:
            return f"{name}/{text.position}"

        access = ElementAccess(element, self._keyboard)
        return TextField(
            name,
            application,
            access,
            self._keyboard,
            page_addresses=access.page_addresses or (),
            name_of=name_of,
            outside_of=access.outside_of,
            after_read=access.forget_text,
        )

    def keystroke_field(self, application: str, window: Any) -> KeystrokeField:
        retyper = HoldingRetyper(self._keyboard, strokes.write)
        return KeystrokeField(application, self._keyboard, partial(ax.bounds, window), retyper)


class _Ancestor(NamedTuple):
    """An element above a field."""

    element: Any
    role: str


class ElementAccess:
    """The `TextAccess` of an accessibility element."""

    def __init__(self, element: Any, keyboard: Keyboard) -> None:
        self._element = element
        self._keyboard = keyboard
        role = ax.get(element, "AXRole")
        # A whole page that can be edited, as the body of a message in Mail.
        self._is_page = role == WEB_AREA
        self._text: MacText = ParagraphText(element) if self._is_page else ElementText(element)
        ancestors = _ancestors_of(element)
        is_text_area = role in ("AXTextArea", WEB_AREA)
        self.is_in_cell = any(ancestor.role == "AXCell" for ancestor in ancestors or ())
        self.is_multi_line = is_text_area and not self.is_in_cell
        pages = None if ancestors is None else _page_addresses(ancestors)
        if pages is not None and self._is_page:
            pages.insert(0, str(ax.get(element, "AXURL") or ""))  # A message may have no address.
        self.page_addresses = pages
        self._is_in_page = bool(pages)
        self._lasting_reason = first_reason(_lasting_facts(element, is_text_area, pages))

    def facts(self) -> Iterator[Facts]:
        element = self._element
        is_password = ax.get(element, "AXSubrole", strictly=True) == "AXSecureTextField"
        yield Facts(is_password=is_password, known_reason=self._lasting_reason)
        yield Facts(has_focus=self._has_focus())
        yield Facts(is_editable=is_editable(element))
        yield Facts(supports_edits=ax.can_put(element, MARKED_SELECTION if self._is_page else SELECTION))
        bounds = ax.bounds(element)
        yield Facts(shorter_side_px=min(bounds.width, bounds.height))

    def text_at_caret(self) -> MacText:
        # An editor that is still empty looks like a plain field.
        if isinstance(self._text, ElementText) and self._is_in_page and _is_rich_editor(self._element):
            self._text = ParagraphText(self._element)
        if isinstance(self._text, ParagraphText):
            self._text.cache()
        return self._text

    def forget_text(self) -> None:
        """Drops what was read for a snapshot, which is more than the snapshot holds."""
        if isinstance(self._text, ParagraphText):
            self._text.drop_cache()

    def outside_of(self, text: MacText) -> Outside:
        field = ElementNode(self._element, self._is_in_page)
        if isinstance(text, ElementText):
            return Outside(field=field)
        return Outside(_rich_text(text, field, Direction.EARLIER), _rich_text(text, field, Direction.LATER), field)

    def caret_rectangle(self, text: MacText, offset: int, before: str) -> Rect:
        """Where the field will not say, this is the whole field, so that the overlay covers no text."""
        with contextlib.suppress(NoAnswer):
            box = text.bounds_before_caret(before[-1:].strip("\r\n"))
            if box.height > 0 and box.width < _WIDEST_LETTER_RATIO * box.height:
                return Rect(box.x + box.width, box.y, 1, box.height)
        return ax.bounds(self._element)

    def writer(self, text: MacText) -> TextWriter:
        """Returns a writer that types. Browsers ignore text that is put in through the API, but all take keys."""
        self.forget_text()
        return SelectingWriter(text, self._type_if_focused, self._keyboard.still_working)

    def _has_focus(self) -> bool:
        if self._is_page:  # Its body may have the focus, and then the page is named in the body's place.
            return bool(ax.focused_element(ax.process_of(self._element)) == self._element)
        return bool(ax.get(self._element, "AXFocused"))

    def _type_if_focused(self, text: str) -> None:
        """Keys go to whatever has the focus, which may have moved since the edit began."""
        if not (self._has_focus() and ax.has_keyboard(ax.process_of(self._element))):
            raise EditInterrupted(EditFailure.FOCUS_LEFT)
        strokes.write(text)


def _rich_text(text: ParagraphText, field: ElementNode, direction: Direction) -> Iterator[str]:
    """Yields the text on one side of the caret's paragraph."""
    node = ElementNode(text.element_at_caret(), is_in_page=True)
    for _ in range(MOST_ANCESTORS):
        parent = node.parent() if node != field and node.describe().role is Role.INLINE else None
        if parent is None or parent == field:  # In the second case, the line is in no element of its own.
            break
        node = parent
        yield ""
    yield from field_text_beyond(node, field, direction)


def _is_rich_editor(element: Any) -> bool:
    """Returns whether a field in a web page may have breaks that its strings leave out."""
    children = ax.get(element, "AXChildren")
    if not children:
        return False
    if ax.get(element, "ChromeAXNodeId") is not None:  # Chromium shows no children of an <input> or a <textarea>.
        return True
    return len(children) > 1 and ax.get(children[-1], "AXRole") in _BLOCK_ROLES


def _ancestors_of(element: Any) -> list[_Ancestor] | None:
    """Returns them up to the application, or None if there are too many. Raises NoAnswer if the way up is cut."""
    ancestors: list[_Ancestor] = []
    for _ in range(MOST_ANCESTORS):
        element = ax.get(element, "AXParent", strictly=True)
        if element is None:
            raise NoAnswer
        role = ax.get(element, "AXRole", strictly=True)
        if role == "AXApplication":
            return ancestors
        ancestors.append(_Ancestor(element, role))
    return None


def _page_addresses(ancestors: list[_Ancestor]) -> list[str]:
    """Raises NoAnswer if a page does not give its address."""
    addresses = []
    for ancestor in ancestors:
        if ancestor.role == WEB_AREA:
            address = ax.get(ancestor.element, "AXURL")
            if not address:
                raise NoAnswer
            addresses.append(str(address))
    return addresses


def _lasting_facts(element: Any, is_text_area: bool, pages: list[str] | None) -> Iterator[Facts]:
    """Gathers what does not change while the field has the focus."""
    labels = labels_of(element)
    yield Facts(is_multi_line=is_text_area, labels=labels)
    attributes = attributes_of(element)
    role_name = str(ax.get(element, "AXRoleDescription") or "")  # Such as "email field", in the user's language.
    yield Facts(
        is_multi_line=is_text_area, attributes=attributes, page_addresses=pages, purpose_names=[*labels, role_name]
    )

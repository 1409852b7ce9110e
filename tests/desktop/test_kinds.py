"""The search for a field's pages, on trees that a real browser cannot be made to show at will."""

from dataclasses import dataclass, field
from unittest import mock

import pytest

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.insertion import Insertion, insertion_in
from assistant.desktop.linux.atspi.kinds import EDITABLE, MULTI_LINE, kind_of
from assistant.protocol.off import Off
from assistant.settings.applications import quirks_of

# AT-SPI's numbers for these roles.
ENTRY = 79
SECTION = 85
PAGE = 95
FRAME = 23
APPLICATION = 75


@dataclass
class Node:
    """An accessible object. A page has the attributes of a document."""

    role: int
    document: dict = field(default_factory=dict)
    # The calls that time out.
    stalls: tuple = ()


class Firefox:
    """A fake of the accessibility bus, with one chain of objects from a field upwards."""

    def __init__(self, *nodes, states=EDITABLE | MULTI_LINE):
        self._nodes = nodes
        self._states = states

    def kind(self):
        return kind_of(self, Accessible(":1.1", "/0"), quirks_of(["firefox"], "Gecko 153"))

    def call(self, target, method, signature=None, *arguments):
        index = int(target.path[1:])
        node = self._nodes[index]
        if method in node.stalls:
            raise NoAnswer
        if method == "Document.GetAttributeValue":
            return node.document.get(arguments[0], "")
        has_parent = index + 1 < len(self._nodes)
        return {
            "Accessible.GetRole": node.role,
            "Accessible.GetState": (self._states, 0),
            "Accessible.GetAttributes": {"tag": "textarea"},
            "Accessible.GetRelationSet": [],
            "Accessible.GetInterfaces": ["org.a11y.atspi.Document"] if node.document else [],
            "Accessible.Name": "",
            "Accessible.Parent": (":1.1", f"/{index + 1}") if has_parent else ("", "/org/a11y/atspi/null"),
            "Component.GetExtents": (0, 0, 300, 100),
        }[method]

    get = call


def page(address="https://letters.test/", **options):
    return Node(PAGE, {"DocURL": address}, **options)


WINDOW = Node(FRAME), Node(APPLICATION)


def test_a_field_deep_in_an_ordinary_page_is_on():
    assert Firefox(Node(ENTRY), *[Node(SECTION)] * 100, page(), *WINDOW).kind().off is None


@pytest.mark.parametrize(
    "nodes",
    [
        [Node(ENTRY), page("moz-extension://0a1b/popup.html")],
        [Node(ENTRY), page("about:logins")],
        [Node(ENTRY), *[Node(SECTION)] * 100, page("https://pass.proton.me/")],
        [page("https://pass.proton.me/")],
    ],
    ids=["an extension", "Firefox's own", "deep", "the page is the field"],
)
def test_a_password_manager_is_off(nodes):
    assert Firefox(*nodes, *WINDOW).kind().off is Off.UNKNOWN_KIND


@pytest.mark.parametrize(
    "ancestors",
    [
        [*[Node(SECTION)] * 1000, page(), *WINDOW],
        [Node(SECTION, stalls=("Accessible.Parent",)), page(), *WINDOW],
        [page(stalls=("Document.GetAttributeValue",)), *WINDOW],
        [page(""), *WINDOW],
        [page()],
    ],
    ids=["too deep", "no parent is given", "no address is given", "an empty address", "a frame is cut off"],
)
def test_a_search_that_does_not_finish_leaves_it_off(ancestors):
    assert Firefox(Node(ENTRY), *ancestors).kind().off is not None


def test_a_one_line_field_whose_labels_cannot_be_read_is_not_judged():
    browser = Firefox(Node(ENTRY, stalls=("Accessible.GetRelationSet",)), page(), *WINDOW, states=EDITABLE)
    with pytest.raises(NoAnswer):
        browser.kind()


MAIL_BODY = ("about:blank?compose", "chrome://messenger/content/messengercompose/messengercompose.xhtml")


@pytest.mark.parametrize(
    ("application", "addresses", "multi_line", "way"),
    [
        ("Thunderbird", MAIL_BODY, True, Insertion.MAIL_BODY),
        ("Thunderbird", MAIL_BODY, False, Insertion.UNKNOWN),
        ("Thunderbird", ("chrome://messenger/content/messenger.xhtml",), True, Insertion.UNKNOWN),
        ("Thunderbird", (MAIL_BODY[0], "https://chat.example.com/", MAIL_BODY[1]), True, Insertion.UNKNOWN),
        ("Firefox", MAIL_BODY, True, Insertion.UNKNOWN),
    ],
)
def test_enter_is_typed_only_in_the_body_of_a_mail(monkeypatch, application, addresses, multi_line, way):
    monkeypatch.setattr("assistant.desktop.linux.atspi.insertion.toolkit_of", lambda *_: "Gecko")
    text = mock.Mock(**{"quirks.has_paragraph_fields": False, "bus.get.return_value": application})
    assert insertion_in(text, mock.Mock(page_addresses=addresses, multi_line=multi_line)) is way

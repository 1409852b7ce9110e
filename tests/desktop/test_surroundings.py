"""What is read around the caret on any desktop, how much of it and when, on a window of plain Python."""

from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest

from assistant.desktop.core import surroundings, surroundings_reader
from assistant.desktop.core.node import Description, Direction, Role, field_text_beyond
from assistant.desktop.core.surroundings import Outside
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.text_field import TextField
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Rect
from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY, MOST_MESSAGE_CHARACTERS, Surroundings
from tests.desktop.fakes.back_end import OneFieldDesktop
from tests.desktop.fakes.in_process import SteppedDesktop
from tests.desktop.listener import Listener

COLUMN = Rect(200, 0, 400, 20)
SIDE_BAR = Rect(0, 0, 200, 20)


@dataclass(eq=False)
class Part:
    """A `Node` that holds texts and other parts. It counts the `reads` of them, and `on_read` is called at each."""

    content: list = field(default_factory=list)
    role: Role = Role.BLOCK
    is_editable: bool = False
    name: str = ""
    place: Rect = COLUMN
    on_read: object = lambda: None
    holder: object = None
    reads: int = 0

    def __post_init__(self):
        for child in self.content:
            if isinstance(child, Part):
                child.holder = self

    def describe(self):
        return Description(self.role, self.is_editable)

    def label(self):
        return self.name

    def box(self):
        return self.place

    def parent(self):
        return self.holder

    def parts(self, direction, beyond=None):
        self.reads += 1
        self.on_read()
        met = list(direction.ordered(self.content))
        return iter(met[met.index(beyond) + 1 :] if beyond else met)


@pytest.fixture
def clock(monkeypatch):
    """The time as the readers see it, which stands still until a test moves it."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    for module in (surroundings, surroundings_reader):
        monkeypatch.setattr(module, "time", clock)
    return clock


class Window:
    """A helper whose field stands below these parts, with `read_conversation` on."""

    def __init__(self, *above, role=Role.BOUNDARY):
        self.node = Part()
        self.outside = Part(["Text of another window"])
        Part([self.outside, Part([*above, self.node, Part(["Text below the field"])], role)], Role.ROOT)
        self.desktop = OneFieldDesktop()
        self.desktop.field = TextField(
            "field",
            "chat",
            self.desktop.access,
            self.desktop.key_queue,
            needs_typed_keys=False,
            outside_of=lambda _: Outside(field=self.node),
        )
        self.tray = Listener(lambda report: SteppedDesktop(self.desktop.make_parts, report))
        self.tray.switch(read_conversation=True)

    def type(self, text):
        """Returns the surroundings once the helper has nothing more to read."""
        self.desktop.type(text)
        self.tray.desktop.serve()
        while self.tray.desktop.read_surroundings():
            pass
        return self.tray.surroundings


def thread_of(count, **properties):
    return [Part([f"This is message number {number}."], **properties) for number in range(count)]


def test_the_messages_are_the_text_above_the_field_in_its_column_and_its_window():
    unread = [
        Part(["Another chat"], place=SIDE_BAR),
        Part(["A password"], Role.UNREAD),
        Part(["A search"], Role.ONE_LINE_FIELD, name="Find a subject"),
        Part(["A draft"], is_editable=True),
        Part(["An advertisement's frame"], Role.BOUNDARY),
    ]
    window = Window(Part(["Is ", Part(["Friday"], Role.INLINE), " good?"]), *unread, Part([Part(["Or Monday"])]))
    assert window.type("Y") == Surroundings(messages="Is Friday good?\nOr Monday")
    assert not any(part.reads for part in (*unread, window.outside))


def test_a_chat_in_a_corner_does_not_read_the_page_behind_it():
    window = Window(Part(["Hello"]), role=Role.BLOCK)
    panel = window.node.holder
    panel.place = Rect(200, 0, 400, 300)
    panel.holder.role = Role.BOUNDARY
    panel.holder.place = Rect(0, 0, 1200, 800)
    assert (window.type("Y").messages, window.outside.reads) == ("Hello", 0)


def test_a_window_that_calls_itself_a_plain_container_is_not_left():
    window = Window(Part(["Hello"]), role=Role.BLOCK)
    assert (window.type("Y").messages, window.outside.reads) == ("Hello", 0)


@pytest.mark.parametrize("label", ["Subject", "Subject:", "Add a subject"])
def test_a_mail_gives_its_subject_and_none_of_its_forms_other_text(label):
    recipients = Part(["ann@letters.test"])
    window = Window(recipients, Part(["Re: Friday"], Role.ONE_LINE_FIELD, name=label), Part(["Body text"]))
    assert (window.type("Y"), recipients.reads) == (Surroundings(subject="Re: Friday"), 0)


def test_no_more_of_a_long_thread_is_read_than_is_kept():
    thread = thread_of(5000)
    messages = Window(*thread).type("Y").messages
    assert messages.endswith("4998.\nThis is message number 4999.")
    assert MOST_MESSAGE_CHARACTERS - 30 < len(messages) <= MOST_MESSAGE_CHARACTERS
    assert sum(part.reads for part in thread) <= len(messages.splitlines()) + 1


def test_a_slow_application_is_read_between_keys_and_only_until_the_time_is_up(clock):
    def wait():
        clock.now += surroundings.LONGEST_READING_S / 2.5

    thread = thread_of(20, on_read=wait)
    window = Window(*thread)
    window.desktop.type("Y")
    window.tray.desktop.serve()
    assert window.tray.desktop.read_surroundings()
    assert sum(part.reads for part in thread) == 1
    assert window.type("es").messages.endswith("18.\nThis is message number 19.")
    assert sum(part.reads for part in thread) == 3


def test_what_was_read_before_the_application_stopped_answering_is_kept():
    def stall():
        raise NoAnswer

    window = Window(Part(["Older"]), Part(["Stalls"], on_read=stall), Part(["Newest"]))
    assert window.type("Y").messages == "Newest"


def test_a_new_message_is_looked_for_at_the_first_key_and_after_a_pause_but_not_at_each_key(clock):
    log = Part(["First"])
    window = Window(log)
    assert window.type("").messages == "First"
    log.content.append("\nSecond")
    assert window.type("Y").messages == "First\nSecond"
    log.content.append("\nThird")
    assert window.type("e").messages == "First\nSecond"
    clock.now += surroundings_reader.PAUSE_S + 1
    assert window.type("s").messages == "First\nSecond\nThird"


def test_another_chats_draft_in_the_same_field_brings_its_messages(clock):
    log = Part(["First chat"])
    window = Window(log)
    window.type("Yes")
    log.content = ["Second chat"]
    window.desktop.content.select(0, 3)
    window.desktop.content.write("Not")
    assert window.type("").messages == "Second chat"


def test_a_reading_ends_when_the_field_turns_into_a_password(clock):
    def wait():
        clock.now += surroundings_reader.TURN_S

    thread = thread_of(20, on_read=wait)
    window = Window(*thread)
    window.tray.desktop.serve()
    window.tray.desktop.read_surroundings()
    window.desktop.access.is_password = True
    window.type("x")
    assert (window.tray.state, window.tray.all(Surroundings)) == (Off.PASSWORD, [])
    assert sum(part.reads for part in thread) == 1


def test_a_pause_drops_the_conversation_and_it_is_read_again_afterwards():
    window = Window(Part(["Hello"]))
    window.type("Y")
    window.tray.desktop.pause(True)
    assert window.type("e") == Surroundings()
    window.tray.desktop.pause(False)
    assert window.type("s").messages == "Hello"


def test_a_long_field_is_read_only_so_far_each_way():
    window = Window()
    window.desktop.content.write("before " * 5000 + "after " * 5000)
    window.desktop.content.place_caret(len("before ") * 5000)
    around = window.type("Y")
    assert (set(around.earlier.split()[1:-1]), set(around.later.split()[:-1])) == ({"before"}, {"after"})
    for text in (around.earlier, around.later):
        assert MOST_CHARACTERS_EACH_WAY - 10 < len(text) <= MOST_CHARACTERS_EACH_WAY


@pytest.mark.parametrize(
    ("direction", "lines"),
    [(Direction.EARLIER, ["Hello"]), (Direction.LATER, ["Ann wrote:", "> Newer", "> > Older", "Regards"])],
)
def test_a_rich_editors_quotations_get_the_marks_of_plain_mail(direction, lines):
    caret = Part(["Typed"])
    quotation = Part([Part(["Newer"]), Part(["Older"], Role.QUOTATION)], Role.QUOTATION)
    editor = Part([Part(["Hello"]), Part([caret, "Ann wrote:"]), quotation, Part(["Regards"], is_editable=True)])
    Part(["Text of the page", editor, "Text of the page"])
    text = "".join(direction.ordered(list(field_text_beyond(caret, editor, direction))))
    assert [line for line in text.splitlines() if line.strip("> ")] == lines

"""What the helper does on any desktop: leases, reads, the debug log, and the talk between the two processes."""

import os
import threading
from pathlib import Path

import pytest

from assistant import debug
from assistant.desktop.core.channel import MOST_WAITING_MESSAGES, Channel
from assistant.desktop.core.helper_process import HelperDesktop
from assistant.desktop.core.keystroke_field import HoldingRetyper, KeystrokeField
from assistant.desktop.core.text_field import TextField
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.messages import SwitchApplications
from assistant.protocol.off import Off
from assistant.protocol.reports import EditEnded
from assistant.protocol.snapshot import NOWHERE, Snapshot
from assistant.protocol.switches import Switches
from assistant.settings.chord import Chord
from tests.desktop.fakes.back_end import OneFieldDesktop
from tests.desktop.fakes.in_process import SteppedDesktop
from tests.desktop.listener import Listener
from tests.desktop.waiting import wait_for

TAB_LEASE = {Chord("Tab"): 60}


@pytest.fixture
def desktop():
    return OneFieldDesktop()


@pytest.fixture
def tray(desktop):
    return Listener(lambda report: SteppedDesktop(desktop.make_parts, report))


@pytest.fixture
def typed(desktop, tray):
    """Types a text, with a turn of the loop after each key, and returns the state that is reported then."""

    def type_and_read(text):
        for character in text:
            desktop.type(character)
            tray.desktop.serve()
        return tray.state

    return type_and_read


@pytest.fixture
def logged():
    """Turns the log on, and gives a function that returns its lines without their time and module."""
    debug.set_enabled(True)
    yield lambda: [line.split(": ", 1)[1] for line in debug.kept_lines()]
    debug.set_enabled(False)


@pytest.fixture
def start_process(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    trays = []

    def start():
        tray = Listener(lambda report: HelperDesktop("tests.desktop.fakes.back_end", report))
        trays.append(tray)
        tray.wait_until_it_listens()
        return tray

    yield start
    for tray in trays:
        tray.desktop.close()


def test_a_lease_outlasts_snapshots_edits_and_taken_keys(desktop, tray, typed):
    tray.desktop.take_keys(TAB_LEASE)
    assert tray.replace(typed("teh\t "), ("teh", "the"))
    assert not tray.replace(typed("\t"), ("the", "a\n"))
    typed("\t")
    assert (desktop.content.text, tray.taken()) == ("the ", ["Tab"] * 3)


def test_a_lease_ends_at_off_and_none_begins_while_it_is_off(desktop, tray, typed):
    tray.desktop.take_keys(TAB_LEASE)
    tray.desktop.pause(True)
    tray.desktop.take_keys(TAB_LEASE)
    tray.desktop.pause(False)
    assert (typed("\t").before, tray.taken()) == ("\t", [])


@pytest.mark.parametrize(("subscribes", "reads"), [(True, 2), (False, 1)])
def test_a_field_that_comes_on_is_read_again_only_after_a_new_subscription(desktop, tray, subscribes, reads):
    tray.desktop.pause(True)
    desktop.subscribes = subscribes
    desktop.access.reads = 0
    tray.desktop.pause(False)
    assert desktop.access.reads == reads


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        (lambda desktop: desktop.content.select(0, 8), "TEXT_SELECTED"),
        (lambda desktop: desktop.content.press("Backspace"), "TEXT_BEFORE_CARET_CHANGED"),
        (lambda desktop: desktop.content.press("Enter"), "NEW_LINE_TYPED"),
        (lambda desktop: setattr(desktop.content, "text", "for teh x"), "TEXT_AFTER_CARET_CHANGED"),
        (lambda desktop: setattr(desktop.access, "is_password", True), "FIELD_IS_OFF"),
        (lambda desktop: setattr(desktop.content, "max_length", 8), "WRITTEN_IN_PART"),
    ],
)
def test_the_log_says_why_an_edit_did_not_land(desktop, tray, typed, logged, meanwhile, reason):
    snapshot = typed("for teh ")
    meanwhile(desktop)
    assert not tray.replace(snapshot, ("teh", "these"))
    assert f"The edit did not land: {reason}" in logged()


def test_the_log_has_lengths_and_timings_and_no_text(tray, typed, logged):
    assert tray.replace(typed("qzj xqz"), ("qzj", "zqq"))
    log = "\n".join(logged())
    assert "7 before, 0 after" in log
    assert "The edit took" in log
    assert not [word for word in ("qzj", "xqz", "zqq") if word in log]


def test_keys_in_a_password_field_leave_no_trace_in_the_log(desktop, typed, logged):
    desktop.access.is_password = True
    typed("qzjqzj")
    assert logged() == ["Off: PASSWORD"]


def test_a_field_that_does_not_answer_is_logged_once_with_the_frames(desktop, typed, logged):
    desktop.access.is_stuck = True
    typed("qzjqzj")
    fault, state = logged()
    assert "in facts" in fault
    assert state == "Off: UNREADABLE"


def test_keys_in_a_window_that_shares_no_text_are_not_counted_in_the_log(desktop, tray, typed, logged):
    tray.desktop.pause(True)
    keyboard = desktop.key_queue
    desktop.field = KeystrokeField("editor", keyboard, lambda: NOWHERE, HoldingRetyper(keyboard, print))
    tray.desktop.pause(False)
    assert typed("qzjqzj").before == "qzjqzj"
    assert logged() == ["Off: PAUSED", "On, with the text taken from the keys"]


def test_a_site_that_is_off_is_asked_for_no_text_even_at_a_taken_key(desktop, tray, typed):
    desktop.field = TextField("web", "browser", desktop.access, desktop.key_queue, page_addresses=["https://a.test/"])
    typed("a")
    tray.desktop.take_keys(TAB_LEASE)
    desktop.type("\t")
    desktop.access.reads = 0
    tray.switch(off_sites=["a.test"])
    assert (typed("qzj"), desktop.access.reads) == (Off.SITE_SWITCHED_OFF, 0)


def test_the_helper_is_sent_only_changes(start_process, monkeypatch):
    desktop = start_process().desktop
    sent = []
    monkeypatch.setattr(Channel, "send", lambda _channel, command: sent.append(command))
    for switches in (Switches(), Switches(off_sites=("a.test",)), Switches(off_sites=("a.test",))):
        desktop.switch(switches)
        desktop.set_debug(False)
    monkeypatch.undo()
    assert sent == [SwitchApplications(Switches(off_sites=("a.test",)))]


def test_the_helpers_log_reaches_the_tray_from_its_start(logged, start_process):
    start_process()
    wait_for(lambda: any(line.startswith("Snapshot") for line in logged()), "the helper's line")


def test_a_new_helper_is_told_of_the_pause_and_the_log_again(start_process, request):
    tray = start_process()
    logged = request.getfixturevalue("logged")
    tray.desktop.set_debug(True)
    tray.desktop.pause(True)
    wait_for(lambda: logged().count("Off: PAUSED") == 1, "the first helper's line")
    tray.desktop.process.kill()
    wait_for(lambda: logged().count("Off: PAUSED") == 2, "the second helper's line")
    assert Off.STOPPED in tray.reports
    assert len(tray.all(Snapshot)) == 1


def test_log_lines_for_a_stuck_tray_neither_wait_nor_push_a_report_out():
    read_end, write_end = os.pipe()
    channel = Channel(os.fdopen(write_end, "wb"))
    channel.send("x" * 1_000_000)  # More than the pipe holds.
    channel.send("report")
    for _ in range(2 * MOST_WAITING_MESSAGES):
        channel.send_if_room("line")
    channel.close()
    received = []
    ended = threading.Event()
    channel.listen(os.fdopen(read_end, "rb"), lambda message: received.append(message) if message else ended.set())
    assert ended.wait(30)
    assert "report" in received


def test_an_edit_says_whether_it_gave_way_to_typing(desktop, tray, typed):
    snapshot = typed("teh ")
    desktop.content.text = "teh"
    desktop.content.select(3, 3)
    assert not tray.replace(snapshot, ("teh", "the"))
    assert not tray.replace(tray.state, ("teh", "a\n"))
    assert [outcome.gave_way_to_typing for outcome in tray.all(EditEnded)] == [True, False]


def test_a_field_is_not_waited_for_once_further_keys_have_gone_to_it(desktop, monkeypatch):
    keys = desktop.key_queue.typed_keys
    keys.add("teh ")
    further_keys = iter("gift")
    monkeypatch.setattr(desktop.access, "facts", lambda: keys.add(next(further_keys)) or ())
    field = TextField("field", "editor", desktop.access, desktop.key_queue)
    assert field.catch_up() is EditFailure.KEY_CANNOT_WAIT

"""Edits that meet a lost hook, a click or wrapped lines, against the Windows helper alone."""

import json
import time
from subprocess import PIPE

import pytest

from assistant.protocol.reports import EditEnded
from assistant.text.edit import Edit
from tests.desktop.waiting import wait_for
from tests.desktop.wine.session import HERE

pytestmark = pytest.mark.guest
# For input to reach the hook. The paused helper polls, so it is never idle, and it lets its keys go after two seconds.
HOOK_TIME_S = 0.2


@pytest.fixture
def slow_listener(session, listen, monkeypatch):
    """A function that starts slow_helper.py with these arguments, and gives the listener to it."""

    def start(*arguments):
        command = session.python(HERE / "slow_helper.py", f"Z:{session.folder / 'selected'}", *arguments)
        monkeypatch.setattr(session, "module_command", lambda module: command)
        return listen(session)

    return start


def fix_with(session, listener, meanwhile):
    """Fixes "for teh ", with `meanwhile` done if the word comes to be selected. Returns whether the edit landed."""
    selected = session.folder / "selected"
    earlier_answers = len(listener.all(EditEnded))

    def new_answers():
        return listener.all(EditEnded)[earlier_answers:]

    listener.desktop.edit(listener.sees("for teh ").number, [Edit(4, "teh", "the")])
    wait_for(lambda: selected.exists() or new_answers(), "the word to be selected")
    if selected.exists():
        meanwhile()
        selected.unlink()
    return wait_for(new_answers, "the edit to end")[0].landed


def test_no_word_is_selected_while_the_hook_is_gone_and_the_hook_is_put_back(session, open_form, slow_listener):
    form = open_form("edit")
    listener = slow_listener("drop")
    session.type("for teh ")
    assert not fix_with(session, listener, lambda: session.type("g"))
    form.expect("for teh ")
    assert fix_with(session, listener, lambda: session.type("g"))
    form.expect("for the g")


def test_a_click_waits_behind_the_keys_that_came_before_it(session, open_form, slow_listener):
    def type_and_click():
        in_line = ("mousemove", "--window", form.window, "300", "250")
        session.run("xdotool", "key", "g", *in_line, "click", "1", "key", "x")
        time.sleep(HOOK_TIME_S)

    form = open_form("edit")
    listener = slow_listener()
    session.type("for teh ")
    assert fix_with(session, listener, type_and_click)
    form.expect("for the g")
    form.expect("x", "line")


def test_em_getline_gives_each_text_at_the_controls_own_positions(session):
    process = session.start(session.python(HERE / "own_controls.py"), stdin=PIPE, stdout=PIPE)
    output, _ = process.communicate(timeout=60)
    found = json.loads(output)
    prose = "so many 😀 words, " * 25 + "\n\nWe recieved it"
    assert found["edit"] == [prose.replace("\n", "\r\n"), prose.replace("\n", "\r\n").replace("cieve", "ceive")]
    assert found["rich"] == [prose, prose.replace("cieve", "ceive")]
    assert found["line"] == ["We recieved it", "We received it"]
    assert [text.split("\n")[-1] for text in found["table"]] == ["We recieved it", "We received it"]


@pytest.mark.parametrize("toolkit", ["edit", "richedit"])
def test_lines_that_wrap_read_as_they_were_typed(session, listener, open_form, toolkit):
    form = open_form(toolkit)
    text = "so many words, " * 25 + "\n\n" + "and more " * 30 + "teh "
    session.type(text.replace("\n", "\r"), interval_ms=20)  # xdotool's line feed is not the Enter key.
    snapshot = listener.sees(text.replace("\n", "\r\n") if toolkit == "edit" else text)
    assert listener.replace(snapshot, ("teh", "the"))
    form.expect(text.replace("teh", "the"))

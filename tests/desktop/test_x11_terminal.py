"""xterm shares no text, so the helper follows the keys, and only where the user has turned it on."""

from threading import Timer

import pytest

from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot
from tests.desktop.keycodes import ALT, CAPS_LOCK, ENTER, QUOTE, SEMICOLON, TWO, A, C, E, F, Y
from tests.desktop.session import stop
from tests.desktop.waiting import wait_for, wait_until_idle


@pytest.fixture
def xterm(session, listener, tmp_path):
    """A function that runs a script in a terminal. It gives another, which waits for a text in the file "$1"."""
    written = tmp_path / "written"
    written.touch()
    processes = []

    def expect(text):
        wait_for(lambda: written.read_text() == text, lambda: f"{text!r}, with {written.read_text()!r} written", 5)

    def start(script='cat >"$1"', turned_on=True):
        listener.switch(on_in=["xterm"] if turned_on else [])
        processes.append(session.start(["xterm", "-T", tmp_path.name, "-e", "bash", "-c", script, "-", written]))
        session.focus(tmp_path.name)
        return expect

    yield start
    stop(*processes)


def test_it_is_off_until_the_user_turns_it_on(session, listener, xterm):
    xterm(turned_on=False)
    session.type("hello")
    listener.sees(Off.TERMINAL)
    wait_until_idle()
    assert listener.all(Snapshot) == []


def test_an_edit_waits_for_the_shortcut_to_be_let_go(listener, xterm, typist):
    expect = xterm()
    typist.type("Thanks for teh gx\bi")
    snapshot = listener.sees("Thanks for teh gi")
    listener.take("Alt+2")
    typist.down(ALT)
    typist.tap(TWO)
    Timer(0.2, typist.up, [ALT]).start()
    assert listener.replace(snapshot, ("teh", "the"), ("gi", "gift "))
    typist.type("x\n")
    expect("Thanks for the gift x\n")
    assert (listener.sees("").offset, typist.keys_down()) == (0, [])


def test_dead_keys_layouts_and_caps_lock(session, listener, xterm, typist):
    expect = xterm()
    with session.layout("us", "-variant", "intl"):
        typist.tap(C, A, F, QUOTE, E)
        listener.sees("café")
    with session.layout("de"):
        typist.tap(Y, SEMICOLON, CAPS_LOCK, A)
        landed = listener.replace(listener.sees("cafézöA"), ("zöA", " Müller voilà"))
        typist.tap(CAPS_LOCK, ENTER)
        assert landed
        expect("café Müller voilà\n")


def test_a_click_or_a_key_that_moves_the_caret_ends_what_is_known(session, listener, xterm):
    xterm()
    session.type("te")
    session.run("xdotool", "mousemove", "--window", session.run("xdotool", "getactivewindow").strip(), "9", "9")
    session.run("xdotool", "click", "1")
    session.type("h ")
    listener.sees("h ")
    session.press("Left", "a")
    listener.sees("a")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("read -s; cat", Off.PASSWORD),
        ("while read -s -n1 key && [ $key ]; do :; done; cat", Off.UNKNOWN_KIND),
        ("stty raw -echo; head -c 4 >/dev/null; stty sane; cat", Off.UNKNOWN_KIND),
    ],
    ids=["no echo", "key by key", "as under ssh"],
)
def test_a_prompt_for_a_password_is_not_heard(listener, xterm, typist, script, reason):
    xterm(script)
    typist.type("qzj")
    listener.sees(reason)
    typist.type("\n")
    wait_until_idle()
    typist.type("ok")
    listener.sees("ok")
    assert listener.snapshots_with("qzj") == []


def test_a_shells_own_line_is_followed(listener, xterm, typist):
    expect = xterm("OUT=$1 exec bash --norc")
    typist.type("echo >$OUT teh ")
    assert listener.replace(listener.sees("echo >$OUT teh "), ("teh", "the"))
    typist.type("\n")
    expect("the\n")

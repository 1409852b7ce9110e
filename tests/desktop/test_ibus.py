"""The GNOME helper with a real IBus daemon under X11, whose clients are real toolkits and a fake gnome-shell."""

import signal
import time

import pytest

from assistant.protocol.off import Off
from assistant.protocol.reports import DesktopWarning, EditEnded
from assistant.protocol.snapshot import Snapshot
from assistant.settings.chord import Chord
from assistant.text.edit import Edit
from tests.desktop.fakes.shell import Shell
from tests.desktop.forms import Form
from tests.desktop.keycodes import QUOTE, A, C, E, F
from tests.desktop.session import Session, stop
from tests.desktop.waiting import wait_for

PLAIN_ENGINE = "xkb:us::eng"
# Versions of GNOME.
OLD = (43, 9)
RECENT = (48, 7)
LOSES_FORWARDED_MODIFIERS = (49, 1)
DISCARDS_FORWARDED_KEYS = (50, 0)
# Two of IBus's hints for a field, and one of its purposes.
PRIVATE = 1 << 11
HIDDEN_TEXT = 1 << 12
PIN = 9


class IBusSession(Session):
    """An X11 desktop with an IBus daemon, on which the GNOME helper runs."""

    HELPER = "assistant.desktop.gnome.back_end"

    def _start_desktop(self):
        super()._start_desktop()
        (self.folder / ".XCompose").write_text('<Multi_key> <q> <q> : "quite so"\n')
        self.start(["ibus-daemon", "--panel", "disable"])
        wait_for(lambda: self.run("ibus", "engine", PLAIN_ENGINE) or self.engine() == PLAIN_ENGINE, "IBus")

    def engine(self):
        return self.run("ibus", "engine").strip()

    def wait_for_our_engine(self):
        wait_for(lambda: self.engine().startswith("typing-assistant"), "our engine")


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    with IBusSession(tmp_path_factory.mktemp("ibus")) as desktop:
        yield desktop


@pytest.fixture(scope="module")
def field(session):
    """A field for the helper to read and edit. Its keys do not pass through IBus."""
    return Form(session, "gtk3", {"GTK_IM_MODULE": "gtk-im-context-simple"})


@pytest.fixture
def version():
    return RECENT


@pytest.fixture
def shell(session, field, version):
    field.reset()
    with Shell(session, version) as fake:
        yield fake


@pytest.fixture
def tray(session, shell, listen):
    """A listener that has read "teh " and that answers for no key by itself."""
    listener = listen(session)
    listener.keeps_keys = False
    session.type("teh ")
    listener.sees("teh ")
    return listener


@pytest.fixture
def stall(field):
    """Stops the application, so that the helper waits for it."""
    yield lambda: field.process.send_signal(signal.SIGSTOP)
    field.process.send_signal(signal.SIGCONT)


def send_fix(tray, snapshot):
    tray.desktop.edit(snapshot.number, [Edit(0, "teh", "the")])


def has_landed(tray):
    return wait_for(lambda: tray.all(EditEnded), "the edit to end")[0].landed


def press_ours(tray, shell, chord):
    tray.take(chord)
    shell.tap(chord.replace("Alt", "alt"))
    wait_for(tray.taken, "the key")


@pytest.mark.parametrize(("toolkit", "variable"), [("qt", "QT_IM_MODULE"), ("gtk3", "GTK_IM_MODULE")])
def test_dead_keys_compose_in_an_application_that_speaks_to_ibus_itself(session, listen, typist, toolkit, variable):
    listener = listen(session)
    form = Form(session, toolkit, {variable: "ibus"})
    with session.layout("us", "-variant", "intl"):
        typist.tap(C, A, F)
        listener.sees("caf")
        typist.tap(QUOTE, E)
        form.expect("café")
        assert listener.replace(listener.sees("café"), ("café", "cafés"))
    form.expect("cafés")
    stop(form.process)


def test_each_sequence_gives_what_the_displaced_engine_gives(session, shell, listen):
    sequences = [
        *("acute e", "acute shift+E", "acute Space", "acute acute", "acute t", "diaeresis 5", "circumflex acute e"),
        *("acute Backspace e", "acute Esc e", "circumflex acute Backspace e", "acute ctrl+s e", "caron diaeresis u"),
        *("Compose o c", "Compose - - -", "Compose o Esc c", "Compose o Backspace a e", "Compose z z a", "Compose q q"),
    ]

    def results():
        found = {}
        for sequence in sequences:
            shell.arrived = []
            shell.tap(*sequence.split(), "Left")
            wait_for(lambda: "Left" in shell.arrived, "the last key")
            found[sequence] = shell.arrived[:-1]
        return found

    assert session.engine() == PLAIN_ENGINE
    displaced = results()
    assert (displaced["acute e"], displaced["Compose q q"]) == (["'é'"], ["'quite so'"])
    listen(session)
    session.wait_for_our_engine()
    assert results() == displaced


def test_the_locale_chooses_the_table(session, shell, listen, monkeypatch):
    monkeypatch.setitem(session.environment, "LC_ALL", "pt_BR.UTF-8")
    listen(session)
    session.wait_for_our_engine()
    shell.tap("acute", "c")
    shell.expect("'ç'")


def test_an_accent_shows_while_it_waits_and_enter_after_it_is_not_lost(tray, shell):
    shell.tap("circumflex")
    wait_for(lambda: shell.preedit == "^", "the accent")
    shell.tap("Enter")
    shell.expect("'^'", "Enter")
    assert shell.preedit == ""


@pytest.mark.parametrize("calls", [["FocusOut", "FocusIn"], ["Reset"]], ids=["focus", "click"])
def test_a_dead_key_does_not_follow_the_caret_elsewhere(tray, shell, calls):
    shell.tap("acute")
    wait_for(lambda: shell.preedit, "the accent")
    for call in calls:
        shell.tell(call)
    shell.tap("e")
    shell.expect("e")
    assert shell.preedit == ""


def test_after_a_dead_key_no_edit_is_made_and_esc_is_not_the_trays(tray, shell):
    tray.take("Esc")
    shell.tap("acute")
    assert not tray.replace(tray.state, ("teh", "the"))
    shell.tap("Esc", "e")
    shell.expect("e")
    assert tray.taken() == []


def test_a_pause_does_not_cost_the_dead_key_before_it(session, tray, shell):
    shell.tap("acute")
    tray.desktop.pause(True)
    tray.sees(Off.PAUSED)
    shell.tap("e")
    shell.expect("'é'")
    wait_for(lambda: session.engine() == PLAIN_ENGINE, "the displaced engine")


def test_ctrl_shift_u_takes_a_code_point(session, tray, shell):
    shell.tap("ctrl+shift+U")
    tray.sees(Off.INPUT_METHOD)
    shell.tap("2", "6", "0", "3", "Space")
    shell.expect("'☃'")
    tray.sees("teh ")


def test_a_letter_that_waited_before_ctrl_shift_u_is_no_part_of_the_code_point(tray, shell):
    press_ours(tray, shell, "Tab")
    shell.tap("f", "ctrl+shift+U")
    tray.desktop.keep(Chord("Tab"))
    shell.expect("'f'")
    shell.tap("e", "9", "Space")
    shell.expect("'f'", "'é'")


@pytest.mark.parametrize(("purpose", "hints"), [(0, HIDDEN_TEXT), (0, PRIVATE), (PIN, 0)])
def test_a_field_that_only_ibus_marks_is_not_read_and_still_composes(session, shell, listen, purpose, hints):
    shell.set_content_type(purpose, hints)
    listener = listen(session)
    session.type("qzj")
    listener.sees(Off.PASSWORD if purpose else Off.UNKNOWN_KIND)
    shell.tap("acute", "e")
    shell.expect("'é'")
    assert listener.all(Snapshot) == []
    shell.set_content_type(0, 0)
    listener.sees("qzj")


@pytest.mark.parametrize("version", [RECENT, LOSES_FORWARDED_MODIFIERS, DISCARDS_FORWARDED_KEYS], ids=str)
def test_a_key_that_is_given_back_arrives_with_its_modifiers_and_before_later_keys(tray, shell):
    press_ours(tray, shell, "Alt+1")
    shell.tap("a")
    tray.desktop.give_back(Chord.parse("Alt+1"))
    shell.expect("alt+1", "a")


@pytest.mark.parametrize("version", [DISCARDS_FORWARDED_KEYS], ids=str)
def test_a_kept_key_never_arrives_and_waiting_letters_come_in_one_commit(tray, shell, field):
    press_ours(tray, shell, "Tab")
    send_fix(tray, tray.state)
    shell.tap("d", "acute", "e", "j", "grave", "a")
    tray.desktop.keep(Chord("Tab"))
    shell.expect("'déjà'")
    field.expect("the ")


def test_a_frozen_tray_holds_no_key_and_its_late_edit_is_dropped(tray, shell, field):
    press_ours(tray, shell, "Tab")
    snapshot = tray.state
    shell.tap("a")
    shell.expect("Tab", "a")
    send_fix(tray, snapshot)
    tray.desktop.keep(Chord("Tab"))
    assert not has_landed(tray)
    field.expect("teh ")


def test_a_tray_that_ends_holds_no_key(tray, shell):
    press_ours(tray, shell, "Tab")
    tray.desktop.close()
    shell.expect("Tab")


@pytest.mark.parametrize("version", [OLD, RECENT, DISCARDS_FORWARDED_KEYS], ids=str)
@pytest.mark.parametrize("shortcut", ["ctrl+s", "shift+Enter"])
def test_a_shortcut_that_comes_during_an_edit_arrives(tray, shell, stall, shortcut):
    stall()
    send_fix(tray, tray.state)
    time.sleep(0.1)
    shell.tap(shortcut, "a")
    shell.expect(shortcut, "a")
    assert tray.all(DesktopWarning) == []


@pytest.mark.parametrize("version", [OLD], ids=str)
@pytest.mark.parametrize("keys", ["Enter ctrl+s", "Backspace ctrl+Backspace", "Left shift+Left"])
def test_before_gnome_45_an_edit_gives_way_before_the_next_keys_modifier_is_down(tray, shell, stall, keys):
    stall()
    send_fix(tray, tray.state)
    time.sleep(0.1)
    shell.tap(*keys.split())
    shell.expect(*keys.split())
    assert (has_landed(tray), tray.all(DesktopWarning)) == (False, [])


@pytest.mark.parametrize("version", [OLD], ids=str)
def test_before_gnome_45_an_edit_gives_way_to_a_key_that_ends_a_dead_key(tray, shell, stall):
    stall()
    send_fix(tray, tray.state)
    time.sleep(0.1)
    shell.tap("circumflex", "Enter", "ctrl+s")
    shell.expect("'^'", "Enter", "ctrl+s")


@pytest.mark.parametrize("version", [OLD], ids=str)
def test_before_gnome_45_an_accept_gives_way_to_a_shortcut(tray, shell, field):
    press_ours(tray, shell, "Tab")
    send_fix(tray, tray.state)
    shell.tap("ctrl+s")
    shell.expect("ctrl+s")
    assert not has_landed(tray)
    field.expect("teh ")


@pytest.mark.parametrize("version", [OLD], ids=str)
def test_before_gnome_45_a_waiting_key_does_not_get_the_shift_of_the_next_capital(tray, shell):
    press_ours(tray, shell, "Tab")
    shell.key("shift", down=True)
    shell.tap("I")
    tray.desktop.give_back(Chord("Tab"))
    time.sleep(0.05)
    shell.key("shift", down=False)
    shell.expect("Tab", "'I'")


@pytest.mark.parametrize("version", [OLD], ids=str)
def test_before_gnome_45_a_shortcut_whose_modifier_is_gone_types_nothing_and_is_reported(tray, shell):
    press_ours(tray, shell, "Alt+1")
    tray.desktop.give_back(Chord.parse("Alt+1"))
    assert "Press it again" in wait_for(lambda: tray.all(DesktopWarning), "the warning")[0].message
    shell.expect()

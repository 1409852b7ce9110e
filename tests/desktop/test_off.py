"""Where the helper stays off, and where the caret is on a scaled screen."""

import pytest

from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot
from tests.desktop.forms import TOOLKITS, Form
from tests.desktop.forms.browsers import BROWSERS
from tests.desktop.session import PLAIN_ENGINE, Session, stop
from tests.desktop.waiting import wait_for, wait_past, wait_until_idle

# Chromium's console takes the keys within this time of having loaded.
CONSOLE_DELAY_S = 1


@pytest.mark.parametrize(
    ("name", "reason", "turned_on"),
    [
        ("Code", Off.CODE, Snapshot),
        ("KeePassXC", Off.PASSWORD_MANAGER, Snapshot),
        ("org.remmina.Remmina", Off.REMOTE, Off),
        ("pinentry-qt", Off.PASSWORD, Off),
    ],
)
def test_an_application_is_known_by_its_name_and_only_some_can_be_turned_on(session, listener, name, reason, turned_on):
    earlier_fields = {each.field for each in listener.all(Snapshot)}  # Any that another test has left with the focus.
    form = Form(session, "gtk3", {"FORM_NAME": name})
    session.type("a")
    listener.sees(reason)
    form.expect("a")
    assert {each.field for each in listener.all(Snapshot)} == earlier_fields
    listener.switch(on_in=[name.lower()])
    session.type("bc")
    form.expect("abc")
    assert isinstance(listener.state, turned_on)
    stop(form.process)


def test_a_browsers_developer_tools_are_not_read(session, listener, open_form):
    form = open_form("chromium")
    session.press("ctrl+shift+j")
    wait_for(lambda: "blur" in form["events"], "the page to lose the focus")
    wait_past(CONSOLE_DELAY_S)
    session.type('report(state.events.push("qzj"))')
    session.press("Return")
    wait_for(lambda: "qzj" in form["events"], "the console to run what was typed")
    assert isinstance(listener.state, Off)
    assert listener.snapshots_with("q") == []
    session.press("ctrl+shift+j")


def check_that_pinyin_is_left_alone(session, listener, form, snapshot):
    """Types 你好 once Pinyin has been chosen. `snapshot` is from before that, with "teh " in the field."""
    listener.sees(Off.INPUT_METHOD)
    wait_for(lambda: session.engine() == "libpinyin", "Pinyin")
    wait_until_idle()  # It loads its tables.
    session.type("nihao")
    listener.take("Alt+1", "Esc")
    assert not listener.replace(snapshot, ("teh", "the"))
    session.press("space")
    form.expect("teh 你好")
    session.press("Escape")
    wait_until_idle()
    assert listener.state is Off.INPUT_METHOD
    assert listener.taken() == []
    assert session.engine() == "libpinyin"


def test_while_a_chinese_input_method_is_on_nothing_is_read_taken_or_edited(own_session, listen):
    session = own_session
    session.start(["ibus-daemon", "--panel=disable", "--emoji-extension=disable"])
    wait_for(lambda: PLAIN_ENGINE in session.run("ibus", "list-engine"), "IBus")
    session.run("ibus", "engine", PLAIN_ENGINE)
    assert session.engine() == PLAIN_ENGINE
    form = Form(session, "gtk3", {"GTK_IM_MODULE": "ibus"})
    listener = listen(session)
    session.type("teh ")
    snapshot = listener.sees("teh ")
    session.run("ibus", "engine", "libpinyin")
    check_that_pinyin_is_left_alone(session, listener, form, snapshot)
    session.run("ibus", "engine", PLAIN_ENGINE)
    listener.sees("teh 你好")


def test_at_200_percent_the_caret_is_where_the_text_is(tmp_path, listen):
    scaled = {"GDK_SCALE": "2", "QT_SCALE_FACTOR": "2"}
    with Session(tmp_path, size="1900x1300") as session:
        listener = listen(session)
        for toolkit in TOOLKITS:
            form = Form(session, toolkit, scaled, ["--force-device-scale-factor=2"])
            text = f"Thank you very {toolkit[-2:]}"  # No snapshot of the last form can be taken for this one's.
            session.type(text)
            caret = listener.sees(text).rectangle
            corner = session.corner(form.window)
            assert 180 < caret.x - corner.x < 330, toolkit
            assert -4 < caret.y - corner.y < (240 if toolkit in BROWSERS else 90), toolkit
            assert 24 < caret.height < 48, toolkit
            stop(form.process)

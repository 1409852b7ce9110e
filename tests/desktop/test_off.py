"""Where the helper stays off, and where the caret is on a scaled screen."""

import time

import pytest

from assistant.protocol.desktop import Off, Snapshot
from tests.desktop.forms import Form
from tests.desktop.session import Session, stop, wait_for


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
    form = Form(session, "gtk3", {"FORM_NAME": name})
    session.type("a")
    listener.sees(reason)
    assert listener.all(Snapshot) == []
    listener.desktop.switch([name.lower()], ())
    session.type("bc", delay=200)
    form.expect("abc")
    assert isinstance(listener.state, turned_on)
    stop(form.process)


def test_a_browsers_developer_tools_are_not_read(session, listener, open_form):
    open_form("chromium")
    session.press("ctrl+shift+j")
    time.sleep(3)
    session.type("qzj")
    time.sleep(0.5)
    assert isinstance(listener.state, Off)
    assert not [snapshot for snapshot in listener.all(Snapshot) if "q" in snapshot.before]
    session.press("ctrl+shift+j")


def test_while_a_chinese_input_method_is_on_nothing_is_read_taken_or_edited(own_session, listen):
    session = own_session
    session.start(["ibus-daemon", "--panel=disable", "--emoji-extension=disable"])
    wait_for(lambda: [session.run("ibus", "engine", "xkb:us::eng"), "xkb" in session.run("ibus", "engine")][1], "IBus")
    form, listener = Form(session, "gtk3", {"GTK_IM_MODULE": "ibus"}), listen(session)
    session.type("teh ")
    snapshot = listener.sees("teh ")
    session.run("ibus", "engine", "libpinyin")
    listener.sees(Off.INPUT_METHOD)
    time.sleep(1)
    session.type("nihao")
    listener.take("Alt+1", "Esc")
    assert not listener.replace(snapshot, ("teh", "the"))
    session.press("space")
    form.expect("teh 你好")
    session.press("Escape")
    assert (listener.state, listener.taken()) == (Off.INPUT_METHOD, [])
    session.run("ibus", "engine", "xkb:us::eng")
    listener.sees("teh 你好")


def test_at_200_percent_the_caret_is_where_the_text_is(tmp_path, listen):
    scaled = {"GDK_SCALE": "2", "QT_SCALE_FACTOR": "2"}
    with Session(tmp_path, size="1900x1300") as session:
        listener = listen(session)
        for toolkit in ("gtk3", "gtk4", "qt", "chromium"):
            form = Form(session, toolkit, scaled, ["--force-device-scale-factor=2"])
            session.type(" ")
            session.press("BackSpace")
            session.type(f"Thank you very {toolkit[-2:]}", delay=80)
            caret, (x, y) = listener.sees(f"Thank you very {toolkit[-2:]}").rectangle, session.corner(form.window)
            assert 180 < caret.x - x < 330, toolkit
            assert -4 < caret.y - y < (240 if toolkit == "chromium" else 90), toolkit
            assert 24 < caret.height < 48, toolkit
            stop(form.process)

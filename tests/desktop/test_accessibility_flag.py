"""The desktop's accessibility setting changes only with the user's consent, and is put back."""

import os
import sys
from pathlib import Path
from unittest import mock

import pytest

from assistant.desktop.linux.atspi.flag import put_flag_back, turn_flag_on
from assistant.desktop.x11.system import make_system
from tests.desktop.forms import Form
from tests.desktop.session import Session
from tests.desktop.waiting import wait_for, wait_until_idle

_HAS_OWNER = ["--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", "string:org.a11y.Bus"]


class NewDesktop(Session):
    """A desktop with at-spi2-core 2.61 or later, where to register for events is to turn accessibility on."""

    def _start_bus_launcher(self):
        self._setting = self.folder / ".config/glib-2.0/settings/keyfile"
        self.start([sys.executable, Path(__file__).with_name("bus_launcher.py"), self._setting])
        wait_for(lambda: "true" in self.run("dbus-send", "--print-reply", *_HAS_OWNER), "the launcher")

    def setting_is_on(self):
        """Whether the desktop's lasting setting is on, which outlives the flag."""
        return self._setting.exists() and "toolkit-accessibility=true" in self._setting.read_text()


@pytest.fixture
def desktop(tmp_path):
    with (
        NewDesktop(tmp_path, accessibility=False) as session,
        mock.patch.dict(os.environ, session.environment, clear=True),
    ):
        yield session


def test_neither_the_helper_nor_the_survey_turns_it_on_and_consent_takes_effect_at_once(desktop, listen):
    form = Form(desktop, "gtk3")
    listener = listen(desktop)
    faults = [finding.detail for finding in make_system().survey() if not finding.works]
    desktop.type("a")
    form.expect("a")
    assert not desktop.screen_reader.flag_is_on()
    assert not desktop.setting_is_on()
    assert "no application gets suggestions" in faults[0]
    turn_flag_on()
    wait_until_idle()
    desktop.type("bcdef")
    listener.sees("abcdef")


def test_consent_outlasts_the_helper_and_uninstalling_puts_the_setting_back(desktop, listen):
    turn_flag_on()
    for _ in range(2):
        listener = listen(desktop)
        wait_for(desktop.screen_reader.flag_is_on, "the flag to be on")
        listener.desktop.close()
        wait_for(lambda: not desktop.screen_reader.flag_is_on(), "the flag to go with the last listener")
    assert desktop.setting_is_on()
    assert put_flag_back()
    assert not desktop.setting_is_on()
    listen(desktop)
    assert not desktop.screen_reader.flag_is_on()


def test_before_version_2_61_gtk_is_read_with_the_flag_off(tmp_path, listen):
    with Session(tmp_path, accessibility=False) as session:
        listener = listen(session)
        Form(session, "gtk3")
        session.type("abc")
        listener.sees("abc")
        assert not session.screen_reader.flag_is_on()

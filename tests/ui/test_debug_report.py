"""The settings dialog's switch for the debug log, and the report that it copies."""

import platform

import pytest
from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QGuiApplication

from assistant import debug
from assistant.engine.status import Status
from assistant.program import VERSION
from assistant.protocol.off import Off
from assistant.settings.declarations import Settings
from assistant.settings.file import load_settings, save_settings
from assistant.ui.dialog.debug_report import debug_report
from assistant.ui.live_settings import LiveSettings
from tests.private_text import PRIVATE_TEXT, private_words_in
from tests.ui.driving import ANSWER_TIMEOUT_MS, click, turn_to


@pytest.fixture
def dialog(windows, show):
    window = show(windows.settings)
    turn_to(window, "Troubleshooting")
    return window


def test_the_log_follows_the_switch_and_the_file(qtbot, dialog):
    assert not debug.is_enabled()
    click(dialog, "Keep a debug log")
    assert load_settings().debug
    assert debug.is_enabled()
    save_settings({"debug": "false"})
    qtbot.waitUntil(lambda: not debug.is_enabled())
    assert debug.kept_lines() == []


def test_the_log_is_on_from_the_start_if_the_setting_says_so(qapp):
    save_settings({"debug": "true"})
    LiveSettings()
    was_on = debug.is_enabled()
    debug.set_enabled(False)
    assert was_on


def test_nothing_that_is_typed_into_the_pad_is_in_the_report(qtbot, windows, dialog, show, user, capfd, tmp_path):
    clipboard = QGuiApplication.clipboard()
    clipboard.setText("Mine")
    click(dialog, "Keep a debug log")
    pad = show(windows.pad)
    qtbot.keyClicks(pad.editor, PRIVATE_TEXT)
    qtbot.waitUntil(lambda: pad.review.fix_list.count() > 0, timeout=ANSWER_TIMEOUT_MS)
    qtbot.keyClick(pad.editor, Qt.Key_Tab)
    click(pad.review, "Accept")
    pad.review.word_menu.menu.close()  # A word with no fix has its spellings listed.
    user.file = tmp_path / "Quorvexa.txt"
    assert pad.file_actions.save()
    assert clipboard.text() == "Mine"

    click(show(dialog), "Copy the report")
    report = clipboard.text()
    assert f"Reviewing {len(PRIVATE_TEXT)} characters" in report
    assert "The pad saved" in report
    assert private_words_in(report) == []
    standard_error = capfd.readouterr().err
    assert private_words_in(standard_error) == []
    assert "Reviewing" not in standard_error


def test_a_report_with_the_log_off_says_so(dialog):
    click(dialog, "Copy the report")
    assert QGuiApplication.clipboard().text().endswith("Log:\n(off)\n")
    assert "with no log" in dialog.message.text()


def test_the_report_names_no_site(services, dialog):
    services.live_settings.save(off_sites=("zinnwaldite.test",))
    services.signals.set_status(Status(None, Off.SITE_SWITCHED_OFF, "zinnwaldite.test"))
    click(dialog, "Copy the report")
    report = QGuiApplication.clipboard().text()
    assert "Status: SITE_SWITCHED_OFF" in report
    assert "zinnwaldite" not in report


def test_the_report_has_the_versions_and_the_changed_settings_but_nothing_personal(qapp, monkeypatch):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    personal = {"corrector": "/home/quorvexa/t5", "mix": "marmalade", "off_in": ("zinnwaldite",)}
    report = debug_report(Settings(suggestions=5, model="instant", **personal), state={})
    for fact in (VERSION, platform.system(), "GNOME wayland", platform.python_version(), qVersion()):
        assert fact in report
    assert "suggestions = 5\n" in report
    assert "model = instant\n" in report
    assert "autocorrect" not in report
    for name in personal:
        assert f"{name} = (left out)\n" in report
    assert private_words_in(report) == []

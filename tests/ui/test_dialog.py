"""The settings dialog, driven by the keyboard."""

import re
from datetime import date

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QPalette, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QLabel, QListWidget, QPushButton, QScrollArea, QWidget

from assistant.engine.status import Status
from assistant.personal.statistics import Tally
from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.off import Off
from assistant.settings.chord import Chord
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.file import load_settings, settings_path
from assistant.ui.dialog import setting_control
from assistant.ui.theme import Theme
from tests.profile import no_network
from tests.ui.driving import click, lines, rows, turn_to, visible_labels


@pytest.fixture
def dialog(windows, show):
    return show(windows.settings)


def control(dialog, name):
    """Turns to a setting's page, and returns its widget."""
    turn_to(dialog, DECLARATIONS[name].page.value)
    widget = dialog.controls[name].widget
    assert widget.isVisible()
    return widget


def focus_chain(window):
    chain = []
    widget = window.nextInFocusChain()
    while widget is not window:
        chain.append(widget)
        widget = widget.nextInFocusChain()
    return chain


def check_accessible(window):
    """Checks that each widget that takes the focus has a name for screen readers, and that Tab reaches it."""
    chain = focus_chain(window)
    visible = [widget for widget in window.findChildren(QWidget) if widget.isVisible()]
    focusable = [widget for widget in visible if widget.focusPolicy() & Qt.TabFocus]
    assert focusable
    for widget in focusable:
        is_part = isinstance(widget.parent(), QComboBox) or isinstance(widget.parent().parent(), QAbstractItemView)
        name = widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(QAccessible.Name)
        assert name or is_part or widget.objectName().startswith("qt_"), widget
        assert widget in chain


def test_every_control_has_a_name_and_the_tab_key_reaches_it(windows, dialog, show):
    for title in lines(dialog.page_list):
        turn_to(dialog, title)
        check_accessible(dialog)
    check_accessible(show(windows.pad))
    check_accessible(show(windows.welcome))


def needs_scrolling(qtbot, window):
    qtbot.wait(10)
    areas = [area for area in window.findChildren(QScrollArea) if area.isVisible()]
    return any(area.verticalScrollBar().maximum() or area.horizontalScrollBar().maximum() for area in areas)


def test_no_page_needs_scrolling_or_jargon_outside_advanced(qtbot, windows, dialog, show):
    for title in lines(dialog.page_list):
        turn_to(dialog, title)
        assert not needs_scrolling(qtbot, dialog), title
        jargon = [label for label in visible_labels(dialog) if re.search("(?i)n-gram|T5|hub|hugging|overlay", label)]
        assert bool(jargon) == (title == "Advanced"), jargon
    assert not needs_scrolling(qtbot, show(windows.welcome))


@pytest.mark.parametrize(
    "changes",
    [
        {"suggestions": (Qt.Key_Up, 4), "phrases": (Qt.Key_Space, False), "offensive_words": (Qt.Key_Space, True)},
        {"autocorrect": (Qt.Key_Space, True), "boldness": (Qt.Key_Down, "bold"), "dialect": (Qt.Key_Down, "us")},
        {"learning": (Qt.Key_Space, True), "smoothing": (Qt.Key_Down, "backoff")},
        {"text_size": (Qt.Key_Up, 110), "overlay_place": (Qt.Key_Down, "above"), "overlay_delay": (Qt.Key_Up, 100)},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_key_changes_a_setting_at_once(qtbot, services, dialog, changes):
    for name, (key, _) in changes.items():
        qtbot.keyClick(control(dialog, name), key)
    expected = Settings(**{name: value for name, (_, value) in changes.items()})
    assert load_settings() == expected
    assert services.live_settings.current == expected


def test_a_new_setting_that_takes_a_name_needs_only_its_declaration(qtbot, services, monkeypatch):
    monkeypatch.delitem(setting_control._NAME_CHOICES, "mix")
    widget = setting_control.SettingControl(services, "mix").widget
    assert widget.text() == "none"
    widget.selectAll()
    qtbot.keyClicks(widget, "instant")
    qtbot.keyClick(widget, Qt.Key_Return)
    assert load_settings().mix == "instant"


def test_a_kind_of_fix_is_switched_off(dialog):
    click(control(dialog, "fix_kinds"), "Simple grammar: a apple, she have")
    assert set(Settings().fix_kinds) - set(load_settings().fix_kinds) == {"grammar"}


@pytest.mark.parametrize(
    ("name", "keys", "saved", "message"),
    [
        ("key_undo", (Qt.Key_U, Qt.ControlModifier | Qt.ShiftModifier), "Ctrl+Shift+U", ""),
        ("key_undo", (Qt.Key_Tab,), "Alt+Z", "“Accept” already uses Tab"),
        ("key_accept", (Qt.Key_Escape,), "Tab", "“Dismiss” already uses Esc"),
        ("key_undo", (Qt.Key_A,), "Alt+Z", "needed for typing"),
        ("key_undo", (Qt.Key_Z, Qt.ControlModifier), "Ctrl+Z", "use Ctrl+Z for undo"),
        ("key_pick", (Qt.Key_1, Qt.MetaModifier), "Super", ""),
        ("key_pick", (Qt.Key_F1,), "F-keys", ""),
    ],
)
def test_a_shortcut_is_recorded_and_a_clash_is_named(qtbot, dialog, name, keys, saved, message):
    recorder = control(dialog, name)
    qtbot.keyClick(recorder.record_button, Qt.Key_Space)
    qtbot.keyClick(recorder.record_button, *keys)
    assert str(getattr(load_settings(), name)) == saved
    assert message in dialog.message.text()
    assert dialog.message.isVisible() == bool(message)
    assert dialog.isVisible()


def test_a_shortcut_is_cleared_and_put_back(dialog):
    click(control(dialog, "key_undo"), "None")
    assert load_settings().key_undo is None
    click(control(dialog, "key_undo"), "Default")
    assert load_settings().key_undo == Chord("Z", ("Alt",))


def test_applications_are_added_and_removed(qtbot, dialog):
    widget = control(dialog, "off_in")
    qtbot.keyClicks(widget.findChild(QComboBox), "My Editor")
    click(widget, "Add")
    assert load_settings().off_in == ("my-editor",)
    widget.findChild(QListWidget).setCurrentRow(0)
    click(widget, "Remove")
    assert load_settings().off_in == ()


def test_applications_are_listed_by_the_names_that_people_know(services, dialog):
    services.live_settings.save(off_in=("org.gnome.texteditor", "unheard-of"))
    services.signals.set_status(Status(ApplicationIdentity(("WINWORD",), "Microsoft Word"), None))
    widget = control(dialog, "off_in")
    widget.findChild(QComboBox).setCurrentIndex(0)
    click(widget, "Add")
    names = widget.findChild(QListWidget)
    assert [names.item(row).text() for row in range(names.count())] == ["Microsoft Word", "Text Editor", "unheard-of"]
    names.setCurrentRow(1)
    click(widget, "Remove")
    assert load_settings().off_in == ("unheard-of", "winword")


def test_sites_are_added_and_removed_and_what_is_none_is_refused(qtbot, dialog):
    widget = control(dialog, "off_sites")
    for text in ("https://www.example.com/inbox", "my bank"):
        qtbot.keyClicks(widget.findChild(QComboBox), text)
        click(widget, "Add")
        assert load_settings().off_sites == ("example.com",)
    assert "sites such as example.com" in dialog.message.text()
    widget.findChild(QListWidget).setCurrentRow(0)
    click(widget, "Remove")
    assert load_settings().off_sites == ()


def test_the_first_page_has_the_trays_status_and_switches(qtbot, services, dialog):
    services.signals.set_status(Status(ApplicationIdentity(("firefox",), "Firefox"), None, "example.com"))
    click(dialog.general, "Turn off for example.com")
    click(dialog.general, "Turn off in Firefox")
    assert (load_settings().off_sites, load_settings().off_in) == (("example.com",), ("firefox",))
    services.signals.set_status(Status(None, Off.CANVAS))
    shown = {each.text() for kind in (QLabel, QPushButton) for each in dialog.findChildren(kind) if each.isVisible()}
    assert {Off.CANVAS.reason, f"{Off.CANVAS.advice}."} <= shown
    assert not [text for text in shown if "Firefox" in text or "example" in text]
    with qtbot.waitSignal(services.signals.status_wanted):
        pass  # It goes on asking while it is in front.


def test_the_dialog_follows_the_file_and_never_overwrites_a_broken_one(qtbot, services, dialog):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text("# Mine\nsuggestions = 5\n")
    spin = control(dialog, "suggestions")
    qtbot.waitUntil(lambda: spin.value() == 5)
    qtbot.keyClick(spin, Qt.Key_Up)
    assert settings_path().read_text().startswith("# Mine\nsuggestions = 6\n")
    settings_path().write_text("suggestions = = 1")
    qtbot.waitUntil(lambda: "is broken" in dialog.message.text())
    qtbot.keyClick(spin, Qt.Key_Up)
    assert spin.value() == 6
    assert settings_path().read_text() == "suggestions = = 1"


def test_words_are_added_found_exported_forgotten_and_imported(qtbot, dialog, user, tmp_path):
    turn_to(dialog, "Words")
    panel = dialog.words
    for word in ("Okafor", "Siobhan", "<->"):
        qtbot.keyClicks(panel.search, word)
        qtbot.keyClick(panel.search, Qt.Key_Return)
    assert "'<->' is not a term" in dialog.message.text()
    panel.search.setText("KAF")
    qtbot.waitUntil(lambda: rows(panel.listing) == [("Okafor", "added")])
    user.file = tmp_path / "words.jsonl"
    click(panel, "Export…")
    panel.listing.selectAll()
    panel.search.clear()
    click(panel, "Remove")
    click(panel, "Forget all…")
    assert rows(panel.listing) == [("Siobhan", "added")]
    user.answer = "Forget all"
    click(panel, "Forget all…")
    assert rows(panel.listing) == []
    click(panel, "Import…")
    assert [word for word, _ in rows(panel.listing)] == ["Okafor", "Siobhan"]


def test_a_model_is_switched_with_no_restart_and_one_in_use_is_kept(qtbot, services, dialog, user):
    turn_to(dialog, "Models")
    panel = dialog.models
    assert rows(panel.listing)[1][1].startswith("ready, ")
    click(panel, "Remove…")
    assert "fast is in use" in dialog.message.text()
    assert user.messages == []
    turn_to(dialog, "Advanced")
    qtbot.keyClicks(dialog.other_model.name, "fsat")
    click(dialog.other_model, "Use as the model")
    assert "no model 'fsat'" in dialog.message.text()
    turn_to(dialog, "Models")
    panel.listing.setCurrentItem(panel.listing.topLevelItem(0))
    click(panel, "Use")
    qtbot.waitUntil(lambda: services.signals.model.text == "Model: instant", timeout=60_000)


def test_a_failed_download_is_named_once_and_the_old_model_goes_on(qtbot, services, dialog, monkeypatch, tmp_path):
    for name, value in (no_network() | {"XDG_CACHE_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    turn_to(dialog, "Models")
    assert rows(dialog.models.listing)[2] == ("accurate", "not downloaded (725 MB)")
    dialog.models.listing.setCurrentItem(dialog.models.listing.topLevelItem(2))
    click(dialog.models, "Download and use")
    qtbot.waitUntil(lambda: "Cannot reach" in dialog.message.text(), timeout=60_000)
    assert services.signals.model.text == "Model: fast, because accurate is not ready"
    with qtbot.assertNotEmitted(services.signals.model_changed, wait=500):
        pass


def test_the_general_page_pauses_cures_and_starts_at_login(services, dialog, user):
    click(dialog.general, "Pause for an hour")
    assert any(label.startswith("Paused until") for label in visible_labels(dialog.general))
    click(dialog.general, "Resume")
    assert not services.pause.is_on
    click(dialog.general, "Turn on accessibility…")
    assert not services.system.is_on
    user.answer = "Turn it on"
    click(dialog.general, "Turn on accessibility…")
    click(dialog.general, "Start when I log in")
    assert services.system.is_on
    assert services.launcher.starts_at_login()


def test_statistics_are_shown_by_day_and_cleared(qtbot, services, dialog, user):
    services.statistics.count(Tally(keys_saved=1200, fixes_accepted=3))
    services.statistics.save()
    services.statistics.count(Tally(keys_saved=34))
    turn_to(dialog, "Statistics")
    panel = dialog.statistics
    assert panel.today_labels["keys_saved"].text() == "1,234"
    assert panel.total_labels["keys_saved"].text() == "1,234"
    panel.charted_count.setCurrentIndex(2)
    assert panel.chart.counts[date.today()] == 3
    assert len(panel.chart.counts) == 30
    user.answer = "Clear"
    click(panel, "Clear…")
    assert services.statistics.by_day() == {}


def test_the_theme_and_the_size_reach_an_open_window_and_go_back(qapp, qtbot, dialog):
    def lightness_and_text_size():
        qtbot.wait(10)
        return dialog.palette().color(QPalette.Base).lightness(), dialog.page_list.font().pointSizeF()

    theme = Theme(qapp)
    lightness, size = lightness_and_text_size()
    theme.follow(Settings(theme="contrast", text_size=200))
    assert lightness_and_text_size() == (0, 2 * size)
    theme.follow(Settings())
    assert lightness_and_text_size() == (lightness, size)


def test_a_wheel_that_passes_over_a_control_changes_nothing(qapp, dialog):
    wheel = QWheelEvent(
        QPointF(5, 5), QPointF(), QPoint(), QPoint(0, -120), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
    )
    qapp.sendEvent(control(dialog, "model"), wheel)
    assert load_settings() == Settings()


def test_a_missing_mix_is_named(qtbot, services, dialog):
    services.live_settings.save(mix="gone")
    qtbot.waitUntil(lambda: "no n-gram model 'gone'" in dialog.message.text())
    assert services.signals.model.text == "Model: fast, with no mix"

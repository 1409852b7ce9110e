"""The dialog's pages for the user's words and snippets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget

from assistant.personal.lines import RepeatedLine
from assistant.personal.snippets import Snippet
from assistant.ui.dialog.snippet_editor import SnippetEditor
from tests.ui.driving import ANSWER_TIMEOUT_MS, click, rows, turn_to


@pytest.fixture
def dialog(windows, show):
    return show(windows.settings)


@pytest.fixture
def in_editor(monkeypatch):
    """Has the next snippet editor filled in and saved. Returns the list that gets the editor's message."""

    def fill_in(trigger, text=None):
        messages = []

        def run(editor):
            editor.trigger.setText(trigger)
            if text is not None:
                editor.text.setPlainText(text)
            editor.findChild(QDialogButtonBox).button(QDialogButtonBox.Save).click()
            messages.append(editor.message.text())
            return editor.result()

        monkeypatch.setattr(SnippetEditor, "exec", run)
        return messages

    return fill_in


def test_snippets_are_made_changed_imported_and_removed(dialog, user, in_editor, tmp_path):
    turn_to(dialog, "Snippets")
    panel = dialog.snippets
    in_editor(":a", "<b>One</b>\nTwo")
    click(panel, "New…")
    messages = in_editor(":a", "Other")
    click(panel, "New…")
    assert messages == ["You have another snippet with the trigger :a."]
    panel.listing.selectAll()
    in_editor(":b")
    click(panel, "Edit…")
    assert rows(panel.listing) == [(":b", "<b>One</b> ↵ Two")]

    user.file = tmp_path / "base.yml"
    user.file.write_text("matches: [{trigger: ':c', replace: Three}, {trigger: ':d', form: x}]")
    click(panel, "Import…")
    assert dialog.message.text() == "Took 1 snippet, and skipped 1."
    assert "Skipped ':d' of base.yml: It is a form." in user.messages[-1]
    panel.listing.selectAll()
    user.answer = "Remove"
    click(panel, "Remove…")
    assert rows(panel.listing) == []


def test_the_editor_asks_before_it_drops_a_text_and_saves_by_the_keyboard(qtbot, dialog, services, show, user):
    editor = show(SnippetEditor(dialog, services.words))
    qtbot.keyClicks(editor.trigger, ":a")
    qtbot.keyClicks(editor.text, "One")
    qtbot.keyClick(editor.text, Qt.Key_Escape)
    assert (editor.isVisible(), user.messages) == (True, ["Discard what you have written?"])
    qtbot.keyClick(editor.text, Qt.Key_Return, Qt.ControlModifier)
    assert services.words.snippets.listed() == [Snippet(":a", "One")]


def test_a_repeated_line_is_listed_made_into_a_snippet_and_forgotten(dialog, services, in_editor):
    lines = [RepeatedLine("Kind regards,", 4), RepeatedLine("Siobhan", 4), RepeatedLine("Siobhan", 3, "Kind regards,")]
    services.words.lines.restore(lines)
    turn_to(dialog, "Words")
    panel = dialog.words
    assert rows(panel.listing)[0] == ("Kind regards,", "line, written 4 times")
    panel.listing.topLevelItem(0).setSelected(True)
    in_editor(":sig")
    click(panel, "Make a snippet…")
    assert services.words.snippets.listed() == [Snippet(":sig", "Kind regards,\nSiobhan")]
    panel.listing.topLevelItem(0).setSelected(True)
    click(panel, "Remove")
    assert services.words.lines.entries() == [RepeatedLine("Siobhan", 4)]


def test_other_programs_dictionaries_are_offered_and_those_that_stay_ticked_imported(dialog, tmp_path, monkeypatch):
    def untick_the_last(chooser):
        chooser.findChild(QListWidget).item(1).setCheckState(Qt.Unchecked)
        return QDialog.Accepted

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(QDialog, "exec", untick_the_last)
    profile = tmp_path / ".mozilla/firefox/a1.default"
    profile.mkdir(parents=True)
    (profile / "persdict.dat").write_text("Jean-Luc\n")
    (tmp_path / ".hunspell_en_GB").write_text("Vorn\n")
    turn_to(dialog, "Words")
    assert dialog.words.installed_label.text().endswith(": Firefox, Hunspell.")
    click(dialog.words, "Import those…")
    assert rows(dialog.words.listing) == [("Jean-Luc", "added")]


def test_learning_from_a_folder_can_fail_be_cancelled_and_end(qtbot, dialog, user, tmp_path):
    def learn(then_click=None):
        with qtbot.waitSignal(panel.learning.finished, timeout=2 * ANSWER_TIMEOUT_MS):
            click(panel, "Learn from my writing…")
            assert panel.learning.bar.isVisible()
            if then_click:
                click(panel, then_click)
        assert not panel.learning.bar.isVisible()
        return dialog.message.text()

    turn_to(dialog, "Words")
    panel = dialog.words
    user.answer = "Choose a folder…"
    user.file = tmp_path / "-my writing"
    user.file.mkdir()
    assert learn() == "There is no writing of yours to learn from."
    (user.file / "diary.txt").write_text("I met Thandeka. We like Thandeka. Where is Thandeka?")
    assert learn(then_click="Cancel").startswith("Cancelled.")
    assert learn().startswith("Learned 1 new word and 0 lines.")
    assert rows(panel.listing) == [("Thandeka", "learned from 3 sentences")]

"""The writing pad: its suggestions, its review and its files."""

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtTextToSpeech import QTextToSpeech

from assistant.personal.statistics import Tally
from assistant.storage.resources import table
from assistant.text.prose import prose_words
from assistant.ui.pad.suggestion_bar import SuggestionButton
from tests.ui.driving import ANSWER_TIMEOUT_MS, click, lines


@pytest.fixture
def pad(windows, show, user):
    return show(windows.pad)


def shown_buttons(pad):
    return [button for button in pad.suggestion_bar.findChildren(SuggestionButton) if not button.isHidden()]


def wait_for_first_button(qtbot, pad, is_wanted):
    """Waits until the first suggestion's button passes the test, and returns it once its key is taken."""

    def is_there():
        buttons = shown_buttons(pad)
        return bool(buttons) and is_wanted(buttons[0])

    qtbot.waitUntil(is_there, timeout=ANSWER_TIMEOUT_MS)
    qtbot.wait(200)
    return shown_buttons(pad)[0]


def wait_for_suggestion(qtbot, pad, start):
    return wait_for_first_button(qtbot, pad, lambda button: button.accessibleName().startswith(start))


def suggestion_names(pad):
    return [button.accessibleName() for button in shown_buttons(pad)]


def underlined_words(pad):
    return [underline.cursor.selectedText() for underline in pad.editor.extraSelections()]


def review(qtbot, pad, text, count):
    """Puts the text in the pad, and waits until so many fixes are listed."""
    pad.editor.setPlainText(text)
    qtbot.waitUntil(lambda: pad.review.fix_list.count() == count, timeout=ANSWER_TIMEOUT_MS)


def test_keys_and_clicks_accept_and_are_counted(qtbot, services, pad):
    pad.editor.insertPlainText("😀 ")
    qtbot.keyClicks(pad.editor, "Thank you very mu")
    assert wait_for_suggestion(qtbot, pad, "much").accessibleName() == "much Tab"
    qtbot.keyClick(pad.editor, Qt.Key_Tab)
    qtbot.keyClicks(pad.editor, "for teh ")
    qtbot.mouseClick(wait_for_suggestion(qtbot, pad, "teh → the"), Qt.LeftButton)
    assert pad.editor.text() == "😀 Thank you very much for the "
    qtbot.keyClick(pad.editor, Qt.Key_Z, Qt.AltModifier)
    qtbot.keyClick(pad.editor, Qt.Key_Return)
    qtbot.keyClick(pad.editor, Qt.Key_Tab)
    assert pad.editor.text() == "😀 Thank you very much for teh \n\t"
    assert list(services.statistics.by_day().values()) == [Tally(2, 1, 1, 1)]


def test_an_example_gets_suggestions_from_the_chosen_model_and_replaces_nothing(qtbot, services, pad):
    qtbot.keyClicks(pad.editor, "Mine.")
    assert not pad.lab.isVisible()
    click(pad, "Lab")
    pad.lab.examples.actions()[0].trigger()
    assert pad.editor.text() == "Mine.\n\nI look forward to hearing from "
    qtbot.waitUntil(
        lambda: any(name.startswith("you ") and "%" in name for name in suggestion_names(pad)),
        timeout=ANSWER_TIMEOUT_MS,
    )
    neural_probability = wait_for_suggestion(qtbot, pad, "").item.probability
    qtbot.keyClick(pad.lab.controls["model"].widget, Qt.Key_Up)
    wait_for_first_button(qtbot, pad, lambda button: button.item.probability != neural_probability)
    assert services.live_settings.current.model == "instant"


def test_a_pasted_text_is_underlined_and_reviewed_fix_by_fix(qtbot, services, pad):
    review(qtbot, pad, "😀 We recieved yuor parcel.\n\nWe sell the best flombrix in teh town.", 4)
    assert underlined_words(pad) == ["recieved", "yuor", "flombrix", "teh"]
    assert lines(pad.review.fix_list)[0].startswith("“recieved” → “received”: The word is misspelt.")
    pad.review.focus_fixes()
    qtbot.keyClick(pad.review.fix_list, Qt.Key_Return)
    click(pad.review, "Skip")
    click(pad.review, "Add “flombrix”")
    click(pad.review, "Accept all sure ones")
    assert pad.editor.text() == "😀 We received yuor parcel.\n\nWe sell the best flombrix in the town."
    assert services.words.dictionary.words() == ["flombrix"]
    pad.editor.undo()
    qtbot.waitUntil(
        lambda: [mark.fix.edit.old for mark in pad.review.marks.offered] == ["teh"], timeout=ANSWER_TIMEOUT_MS
    )


def test_what_the_guard_refused_is_listed_with_the_reason(qtbot, pad):
    pad.add_example(table("examples.toml")["What is left &alone"])
    qtbot.waitUntil(lambda: pad.review.refused_list.count() > 0, timeout=ANSWER_TIMEOUT_MS)
    assert any(line.endswith("a name.") for line in lines(pad.review.refused_list))
    fixed = {mark.fix.edit.old for mark in pad.review.marks.offered if mark.has_fix}
    assert fixed.isdisjoint(mark.fix.edit.old for mark in pad.review.marks.refused)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("one\u00a0two\r\n\r\nthree\r\n", "utf-8-sig"),
        ("mixed\r\nline\nends\rof\u2029every\u2028kind\n", "utf-8"),
        ("Zoë’s\r\n😀", "utf-16"),
        ("Zoë’s\r\n", "cp1252"),
    ],
)
def test_a_file_is_saved_as_it_came(qtbot, pad, user, tmp_path, text, encoding):
    user.file = tmp_path / "<b>a.txt"
    user.file.write_bytes(text.encode(encoding))
    user.file.chmod(0o640)
    pad.file_actions.open()
    qtbot.keyClicks(pad.editor, "A ")
    qtbot.keyClick(pad.editor, Qt.Key_S, Qt.ControlModifier)
    assert user.file.read_bytes() == f"A {text}".encode(encoding)
    assert user.file.stat().st_mode & 0o777 == 0o640
    assert not pad.isWindowModified()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", ["\ufeffone", "\ufeff\ufeffone 😀", "\ufffeone"], ids=ascii)
def test_a_second_bom_is_kept(qtbot, pad, tmp_path, text, encoding):
    path = tmp_path / "joined.txt"
    path.write_bytes(text.encode(encoding))
    pad.file_actions.open(path)
    assert not pad.isWindowModified()
    qtbot.keyClick(pad.editor, Qt.Key_End)
    qtbot.keyClicks(pad.editor, " two")
    assert pad.file_actions.save()
    assert path.read_bytes() == f"{text} two".encode(encoding)


def test_a_character_that_the_files_encoding_lacks_is_not_lost(pad, user, tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes("café".encode("cp1252"))
    pad.file_actions.open(path)
    pad.editor.insertPlainText("😀 ")
    assert not pad.file_actions.save()
    assert "is in Windows-1252" in user.messages[-1]
    assert path.read_bytes() == b"caf\xe9"
    user.answer = "Save as UTF-8"
    assert pad.file_actions.save()
    assert path.read_bytes() == "😀 café".encode("utf-8-sig")


def test_unsaved_work_is_never_lost(qtbot, pad, user, tmp_path):
    qtbot.keyClicks(pad.editor, "Mine")
    assert not pad.close()
    user.answer = "Save"
    user.file = tmp_path / "file/in/no/folder"
    (tmp_path / "file").touch()
    assert not pad.close()
    assert "Cannot write" in user.messages[-1]
    user.answer = "Discard"
    (tmp_path / "file").write_bytes(b"\0\1")
    pad.file_actions.open(tmp_path / "file")
    assert "is not text" in user.messages[-1]
    assert pad.editor.text() == "Mine"
    user.answer = "Save"
    user.file = tmp_path / "mine.txt"
    assert pad.close()
    assert user.file.read_text() == "Mine"


def test_another_programs_change_is_not_overwritten_unasked(qtbot, pad, user, tmp_path):
    path = tmp_path / "shared.txt"
    path.write_text("old")
    pad.file_actions.open(path)
    path.write_text("theirs")
    assert not pad.file_actions.save()
    assert path.read_text() == "theirs"


def test_a_paste_past_the_limit_is_refused(pad, user):
    pasted = QMimeData()
    pasted.setText("word " * 2_000_000)
    pad.editor.insertFromMimeData(pasted)
    assert pad.editor.text() == ""
    assert "the limit is" in user.messages[0]


def test_shift_enter_is_a_new_line_and_save_as_keeps_the_line_ends(qtbot, pad, user, tmp_path):
    (tmp_path / "old.txt").write_bytes(b"one\r\n")
    pad.file_actions.open(tmp_path / "old.txt")
    qtbot.keyClick(pad.editor, Qt.Key_Return, Qt.ShiftModifier)
    user.file = tmp_path / "new.txt"
    pad.file_actions.save_as()
    assert user.file.read_bytes() == b"\r\none\r\n"


def test_a_word_that_is_added_elsewhere_loses_its_underline(qtbot, services, pad):
    review(qtbot, pad, "We sell the best coffe in town.", 1)
    services.words.add("coffe")
    qtbot.waitUntil(lambda: not pad.editor.extraSelections(), timeout=ANSWER_TIMEOUT_MS)


def test_a_long_block_of_code_stays_one_where_its_start_is_out_of_sight(pad):
    pad.editor.insertPlainText("<pre>\n" + "add teh file\n" * 200)
    assert list(prose_words(pad.editor._snapshot().reopened_before)) == []


def right_click(pad, word):
    """Returns the entries of the menu that opens on the word, by their text."""
    start = pad.editor.text().index(word)
    pad.editor.customContextMenuRequested.emit(pad.editor.cursorRect(pad.editor.selection(start, start + 1)).center())
    return menu_entries(pad)


def menu_entries(pad):
    return {entry.iconText(): entry for entry in pad.review.word_menu.menu.actions() if entry.isVisible()}


def test_a_non_word_is_marked_with_no_fix_and_a_right_click_has_its_alternatives(qtbot, pad):
    review(qtbot, pad, "Come here imeejatly. We use prednisolone and GPUs, lol.", 1)
    assert underlined_words(pad) == ["imeejatly"]
    right_click(pad, "imeejatly")
    qtbot.waitUntil(lambda: "immediately" in menu_entries(pad), timeout=ANSWER_TIMEOUT_MS)
    menu_entries(pad)["immediately"].trigger()
    assert pad.editor.text().startswith("Come here immediately. We")


def test_a_right_click_fixes_adds_and_ignores(qtbot, services, pad):
    review(qtbot, pad, "We recieved it. I saw a flombrix today. The flombrix is here. It is a snarglop.", 4)
    right_click(pad, "recieved")["received"].trigger()
    right_click(pad, "flombrix")["Ignore"].trigger()
    assert underlined_words(pad) == ["snarglop"]
    right_click(pad, "snarglop")["Add “snarglop” to my words"].trigger()
    assert (underlined_words(pad), services.words.dictionary.words()) == ([], ["snarglop"])
    click(pad.review, "Undo adding the word")
    qtbot.waitUntil(lambda: underlined_words(pad) == ["snarglop"], timeout=ANSWER_TIMEOUT_MS)
    assert any(text.startswith("Paste") for text in right_click(pad, "received"))
    assert pad.editor.text() == "We received it. I saw a flombrix today. The flombrix is here. It is a snarglop."


def test_the_font_and_the_spacing_reach_the_text_and_do_not_change_it(services, pad):
    def width_of_text():
        return pad.editor.cursorRect().x()

    pad.editor.insertPlainText("ill will")
    pad.editor.document().setModified(False)
    widths = [width_of_text()]
    for change in ({"pad_font": "DejaVu Sans Mono"}, {"pad_size": 150}, {"pad_spacing": "wide"}):
        services.live_settings.save(**change)
        widths.append(width_of_text())
    assert widths == sorted(set(widths))
    assert not pad.isWindowModified()


def test_the_selection_is_read_aloud(qtbot, pad):
    spoken = []
    pad.read_aloud.use_voice(QTextToSpeech("mock"))
    pad.read_aloud.voice.sayingWord.connect(lambda word, *_: spoken.append(word))
    pad.editor.insertPlainText("One two three")
    pad.editor.setTextCursor(pad.editor.selection(4, 13))
    click(pad, "Read aloud")
    qtbot.waitUntil(lambda: spoken == ["two", "three"])

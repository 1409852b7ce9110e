import pytest
from PySide6.QtCore import QMimeData, Qt

from assistant.personal.statistics import Tally
from assistant.storage.resources import table
from assistant.text.literals import prose_words
from tests.ui.driving import click, lines

PATIENCE = 30_000


@pytest.fixture
def pad(windows, show, person):
    return show(windows.pad)


def offered(qtbot, pad, start):
    qtbot.waitUntil(
        lambda: any(b.accessibleName().startswith(start) for b in pad.suggestions.shown[:1]), timeout=PATIENCE
    )
    qtbot.wait(200)
    return pad.suggestions.shown[0]


def reviewed(qtbot, pad, text, count):
    pad.editor.setPlainText(text)
    qtbot.waitUntil(lambda: pad.review.fixes.count() == count, timeout=PATIENCE)


def test_keys_and_clicks_accept_and_are_counted(qtbot, services, pad):
    pad.editor.insertPlainText("😀 ")
    qtbot.keyClicks(pad.editor, "Thank you very mu")
    assert offered(qtbot, pad, "much").item.probability > 0.9
    qtbot.keyClick(pad.editor, Qt.Key_Tab)
    qtbot.keyClicks(pad.editor, "for teh ")
    qtbot.mouseClick(offered(qtbot, pad, "teh → the"), Qt.LeftButton)
    assert pad.editor.text() == "😀 Thank you very much for the "
    qtbot.keyClick(pad.editor, Qt.Key_Z, Qt.AltModifier)
    qtbot.keyClick(pad.editor, Qt.Key_Return)
    qtbot.keyClick(pad.editor, Qt.Key_Tab)
    assert pad.editor.text() == "😀 Thank you very much for teh \n\t"
    assert list(services.statistics.by_day().values()) == [Tally(2, 1, 1, 1)]


def test_an_example_gets_suggestions_from_the_chosen_model_and_replaces_nothing(qtbot, services, pad):
    qtbot.keyClicks(pad.editor, "Mine.")
    pad.menuBar().actions()[-1].menu().actions()[0].trigger()
    assert pad.editor.text() == "Mine.\n\nI look forward to hearing from "
    qtbot.waitUntil(lambda: any(b.accessibleName().startswith("you ") for b in pad.suggestions.shown), timeout=PATIENCE)
    neural = offered(qtbot, pad, "").item.probability
    qtbot.keyClick(pad.controls["model"].widget, Qt.Key_Up)
    qtbot.waitUntil(lambda: any(b.item.probability != neural for b in pad.suggestions.shown[:1]), timeout=PATIENCE)
    assert services.preferences.now.model == "instant"


def test_a_pasted_text_is_underlined_and_reviewed_fix_by_fix(qtbot, services, pad):
    reviewed(qtbot, pad, "😀 We recieved yuor parcel.\n\nWe sell the best coffe in teh town.", 4)
    assert [each.cursor.selectedText() for each in pad.editor.extraSelections()] == ["recieved", "yuor", "coffe", "teh"]
    assert lines(pad.review.fixes)[0].startswith("“recieved” → “received” repairs a misspelling.")
    pad.review.begin()
    qtbot.keyClick(pad.review.fixes, Qt.Key_Return)
    click(pad.review, "Skip")
    click(pad.review, "Add the word")
    click(pad.review, "Accept all sure ones")
    assert pad.editor.text() == "😀 We received yuor parcel.\n\nWe sell the best coffe in the town."
    assert services.words.dictionary.words() == ["coffe"]
    pad.editor.undo()
    qtbot.waitUntil(lambda: [mark.fix.edit.old for mark in pad.review.marks.open] == ["teh"], timeout=PATIENCE)


def test_what_the_guard_refused_is_listed_with_the_reason(qtbot, pad):
    pad.add_example(table("examples.toml")["What the &guard refuses"])
    qtbot.waitUntil(lambda: pad.review.refused.count() > 0, timeout=PATIENCE)
    assert any(line.endswith("a name.") for line in lines(pad.review.refused))
    underlined = {each.cursor.selectedText() for each in pad.editor.extraSelections()}
    assert underlined.isdisjoint(mark.fix.edit.old for mark in pad.review.marks.refused)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("one\u00a0two\r\n\r\nthree\r\n", "utf-8-sig"),
        ("mixed\r\nline\nends\rof\u2029every\u2028kind\n", "utf-8"),
        ("Zoë’s\r\n😀", "utf-16"),
        ("Zoë’s\r\n", "cp1252"),
    ],
)
def test_a_file_is_saved_as_it_came(qtbot, pad, person, tmp_path, text, encoding):
    person.file = tmp_path / "<b>a.txt"
    person.file.write_bytes(text.encode(encoding))
    person.file.chmod(0o640)
    pad.files.open()
    qtbot.keyClicks(pad.editor, "A ")
    qtbot.keyClick(pad.editor, Qt.Key_S, Qt.ControlModifier)
    assert person.file.read_bytes() == f"A {text}".encode(encoding)
    assert (person.file.stat().st_mode & 0o777, pad.isWindowModified()) == (0o640, False)


def test_a_character_that_the_files_encoding_lacks_is_not_lost(pad, person, tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes("café".encode("cp1252"))
    pad.files.open(path)
    pad.editor.insertPlainText("😀 ")
    assert not pad.files.save()
    assert ("is in Windows-1252" in person.read[-1], path.read_bytes()) == (True, b"caf\xe9")
    person.answer = "Save as UTF-8"
    assert pad.files.save()
    assert path.read_bytes() == "😀 café".encode("utf-8-sig")


def test_unsaved_work_is_never_lost(qtbot, pad, person, tmp_path):
    qtbot.keyClicks(pad.editor, "Mine")
    assert not pad.close()
    person.answer, person.file = "Save", tmp_path / "file/in/no/folder"
    (tmp_path / "file").touch()
    assert not pad.close()
    assert "Cannot write" in person.read[-1]
    person.answer = "Discard"
    (tmp_path / "file").write_bytes(b"\0\1")
    pad.files.open(tmp_path / "file")
    assert ("is not text" in person.read[-1], pad.editor.text()) == (True, "Mine")
    person.answer, person.file = "Save", tmp_path / "mine.txt"
    assert pad.close()
    assert person.file.read_text() == "Mine"


def test_another_programs_change_is_not_overwritten_unasked(qtbot, pad, person, tmp_path):
    path = tmp_path / "shared.txt"
    path.write_text("old")
    pad.files.open(path)
    path.write_text("theirs")
    assert not pad.files.save()
    assert path.read_text() == "theirs"


def test_a_paste_past_the_limit_is_refused(pad, person):
    pasted = QMimeData()
    pasted.setText("word " * 2_000_000)
    pad.editor.insertFromMimeData(pasted)
    assert (pad.editor.text(), "the limit is" in person.read[0]) == ("", True)


def test_shift_enter_is_a_new_line_and_save_as_keeps_the_line_ends(qtbot, pad, person, tmp_path):
    (tmp_path / "old.txt").write_bytes(b"one\r\n")
    pad.files.open(tmp_path / "old.txt")
    qtbot.keyClick(pad.editor, Qt.Key_Return, Qt.ShiftModifier)
    person.file = tmp_path / "new.txt"
    pad.files.save_as()
    assert person.file.read_bytes() == b"\r\none\r\n"


def test_a_word_that_is_added_elsewhere_loses_its_underline(qtbot, services, pad):
    reviewed(qtbot, pad, "We sell the best coffe in town.", 1)
    services.words.add("coffe")
    qtbot.waitUntil(lambda: not pad.editor.extraSelections(), timeout=PATIENCE)


def test_a_long_block_of_code_stays_one_where_its_start_is_out_of_sight(pad):
    pad.editor.insertPlainText("<pre>\n" + "add teh file\n" * 200)
    assert list(prose_words(pad.editor._snapshot().reopened_before)) == []

"""The settings file: what is read from it, what a save keeps, and what is refused."""

import os

import pytest

from assistant.errors import UserError
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.settings.file import load_settings, save_settings, settings_path
from tests.storage.settings_page import PAGE_PATH, page_text


def write_settings_file(data):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_bytes(data)


def test_no_file_gives_the_defaults_and_makes_none():
    assert load_settings() == Settings()
    assert not settings_path().exists()


@pytest.mark.parametrize(
    "data",
    [
        b'format = 1\nautocorrect = true\nkey_undo = "Ctrl+Shift+U"\n',
        b'\xef\xbb\xbfautocorrect = true\r\n\r\nkey_undo = "Ctrl+Shift+U"\r\n',
        b'AutoCorrect = "Yes"\nkey-undo = "shift + control + u"',
    ],
)
def test_a_file_as_people_save_it_reads_the_same(data):
    write_settings_file(data)
    assert load_settings() == Settings(autocorrect=True, key_undo=Chord("U", ("Ctrl", "Shift")))


def test_saving_keeps_comments_and_states_the_format():
    write_settings_file(b"# Mine\nSuggestions = 2 # few\n")
    save_settings({"suggestions": "5"})
    assert settings_path().read_text() == "# Mine\nSuggestions = 5 # few\nformat = 1\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_saving_keeps_the_encoding_the_line_ends_and_the_permissions(encoding):
    write_settings_file("format = 1\r\n# Zoë’s\nsuggestions = 2\r\n".encode(encoding))
    settings_path().chmod(0o640)
    assert save_settings({"suggestions": "5", "phrases": "no"}) == load_settings()
    expected = "format = 1\r\n# Zoë’s\nsuggestions = 5\r\nphrases = false\r\n"
    assert settings_path().read_bytes() == expected.encode(encoding)
    assert settings_path().stat().st_mode & 0o777 == 0o640


def test_a_value_that_the_files_encoding_lacks_is_refused():
    data = "# Zoë\n".encode("cp1252")
    write_settings_file(data)
    with pytest.raises(UserError, match="is in Windows-1252"):
        save_settings({"off_in": "微信"})
    assert settings_path().read_bytes() == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"suggestions = = 3", "line 1"),
        (b"sugestions = 3", "Did you mean suggestions"),
        (b"suggestions = 99", "from 0 to 8"),
        (b"suggestions = [1]", "more than one value"),
        (b"format = 2", "Upgrade"),
        ("suggestions = 3".encode("utf-16-le"), "is not text"),
        (b'key_undo = "Tab"', "both use Tab"),
        (b"#" * 2_000_000, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_named_and_never_overwritten(data, cause):
    write_settings_file(data)
    for action in (load_settings, lambda: save_settings({"autocorrect": "true"})):
        with pytest.raises(UserError, match=f"settings.toml.*{cause}"):
            action()
    assert settings_path().read_bytes() == data


@pytest.mark.parametrize(
    ("key", "value"),
    [("autocorrect", "maybe"), ("key_accept", "A"), ("key_accept", "Hyper+A"), ("key_pick", "Shift"), ("model", "")],
)
def test_a_bad_value_is_refused_by_name(key, value):
    with pytest.raises(UserError, match=f"{key} cannot be"):
        save_settings({key: value})
    assert not settings_path().exists()


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    write_settings_file(b"suggestions = 2\n")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UserError, match="No space left"):
        save_settings({"suggestions": "5"})
    assert settings_path().read_bytes() == b"suggestions = 2\n"


def test_a_list_may_be_written_as_one():
    write_settings_file(b'off_in = ["Slack", "My Editor"]\nfix_kinds = []')
    assert load_settings() == Settings(off_in=("my-editor", "slack"), fix_kinds=())


def test_a_file_of_the_first_release_that_uses_the_later_default_for_pause_still_opens():
    write_settings_file(b'format = 1\nkey_undo = "Alt+Super+P"\nkey_pick = "Ctrl"\nidle_seconds = 600')
    settings = load_settings()
    assert str(settings.key_undo) == "Alt+Super+P"
    assert settings.key_pause is None


def test_an_unchanged_file_is_parsed_once_and_a_change_is_seen_at_once():
    write_settings_file(b"suggestions = 2")
    assert load_settings() is load_settings()
    settings_path().write_bytes(b"suggestions = 4")
    assert load_settings().suggestions == 4


def test_the_docs_follow_the_declarations():
    assert PAGE_PATH.read_text(encoding="utf-8") == page_text()


def test_a_slow_typist_gets_other_defaults_and_keeps_their_own_choices():
    write_settings_file(b'text_size = 200\nidle_seconds = 5\nkey_undo = "F12"\n')
    slow = save_settings({"slow_typist": "true"})
    assert (slow.style, slow.idle_seconds, slow.key_pick) == ("list", 0, "F-keys")
    assert (slow.text_size, slow.key_undo, slow.key_menu) == (200, Chord("F12"), None)
    assert save_settings({"style": "adaptive"}).style == "adaptive"
    assert save_settings({"slow_typist": "false"}) == Settings(text_size=200, key_undo=Chord("F12"))


def test_a_file_of_0_2_0_shows_a_slow_typist_by_its_three_settings():
    write_settings_file(b'format = 1\nidle_seconds = 0\nkey_pick = "F-keys"\nlarge_targets = true\n')
    assert (load_settings().slow_typist, load_settings().style) == (True, "list")
    assert save_settings({"slow_typist": "false"}) == Settings()


def test_a_file_that_has_another_use_for_the_reviews_chord_still_opens():
    write_settings_file(b'key_undo = "Alt+;"\n')
    assert load_settings() == Settings(key_undo=Chord(";", ("Alt",)), key_review=None)

"""The lexicon's tables in the cache folder."""

from unittest import mock

import pytest

from assistant.english.lexicon import Lexicon
from assistant.storage.folders import cache_folder

TRUNCATED_BYTES = 1000


@pytest.fixture(autouse=True)
def _own_cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def answers(lexicon):
    return [
        (key, lexicon.usual_form(key), lexicon.rarity(key), round(lexicon.log_frequency(key), 9))
        for key in lexicon.common_keys()
    ]


def test_a_kept_lexicon_is_the_same_and_a_damaged_one_is_built_again(tmp_path):
    fresh = Lexicon()
    fresh.keep()
    (kept,) = tmp_path.rglob("*.lexicon")
    with mock.patch("assistant.english.lexicon.rows", side_effect=AssertionError):
        assert answers(Lexicon()) == answers(fresh)

    kept.write_bytes(kept.read_bytes()[:TRUNCATED_BYTES])
    rebuilt = Lexicon()
    rebuilt.keep()
    assert answers(rebuilt) == answers(fresh)
    assert len(kept.read_bytes()) > TRUNCATED_BYTES


def test_keeping_it_removes_older_versions_and_nothing_else():
    folder = cache_folder()
    folder.mkdir()
    older = folder / "1-4-0.lexicon"
    older.touch()
    unrelated = folder / "1-4-0.other"
    unrelated.touch()
    # A folder stands in for a file that the system will not remove.
    unremovable = folder / "1-4-1.lexicon"
    unremovable.mkdir()

    Lexicon().keep()
    assert not older.exists()
    assert unrelated.exists()
    assert len([path for path in folder.glob("*.lexicon") if path != unremovable]) == 1

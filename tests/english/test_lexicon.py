from unittest import mock

from assistant.english.lexicon import Lexicon


def test_a_kept_lexicon_is_the_same_and_a_damaged_one_is_built_again(tmp_path, monkeypatch):
    def answers(lexicon):
        keys = lexicon.common_keys()
        return keys, [
            (lexicon.usual_form(key), lexicon.rarity(key), round(lexicon.log_frequency(key), 9)) for key in keys
        ]

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (fresh := Lexicon()).keep()
    (kept,) = tmp_path.rglob("*.lexicon")
    with mock.patch("assistant.english.lexicon.rows", side_effect=AssertionError):
        assert answers(Lexicon()) == answers(fresh)
    whole = kept.read_bytes()
    kept.write_bytes(whole[:1000])
    (rebuilt := Lexicon()).keep()
    assert (answers(rebuilt), len(kept.read_bytes()) > 1000) == (answers(fresh), True)

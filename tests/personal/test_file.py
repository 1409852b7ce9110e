"""The file of the user's words: from an older release, damaged, or on a full disk."""

import itertools
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from assistant.errors import UserError
from assistant.personal.lines import RepeatedLine
from assistant.personal.snippets import Snippet
from assistant.personal.store import PersonalStore
from tests.personal.inspection import RELEASED, all_rows, rebuilt_sentences, row_keys

PAGE_BYTES = 4096
MANY_WORDS = ["".join(letters) for letters in itertools.product("bdfgklm", "aeiou", "nprst", "aeiou", "vwxz")]


@pytest.fixture
def released(store):
    """The path of the store's file, which is a copy of one that a release wrote in format 1."""
    store.path.parent.mkdir(parents=True)
    return shutil.copy(RELEASED / "words.sqlite3", store.path)


def run_on_a_full_disk(profile, free_bytes, *arguments):
    """Runs a command that can write no file past `free_bytes`."""
    command = ["prlimit", f"--fsize={free_bytes}", sys.executable, "-m", "assistant", *arguments]
    return subprocess.run(command, env=profile.environment(), capture_output=True, text=True)


def test_format_1_keeps_every_word_and_phrase(bare_profile, released):
    assert bare_profile.run("words").stdout == (RELEASED / "list.txt").read_bytes()
    assert bare_profile.run("words", "export").stdout == (RELEASED / "export.jsonl").read_bytes()
    assert bare_profile.run("predict", "--model", "instant", "Feed the purple ").stdout.startswith(b"zebra")


def test_format_1_loses_its_hashes_and_their_key_from_the_files_bytes(store, released, lexicon):
    def as_sqlite_writes(number):
        """A row's number is a varint: seven bits a byte, and the top bit set in all but the last."""
        groups = [number >> shift & 0x7F for shift in range(0, number.bit_length(), 7)][::-1]
        return bytes([0x80 | group for group in groups[:-1]] + groups[-1:])

    hashes_and_key = [key for key in row_keys(released) if not isinstance(key, str)]
    secrets = [value if isinstance(value, bytes) else as_sqlite_writes(value) for value in hashes_and_key]
    assert len(secrets) > 100
    assert all(secret in released.read_bytes() for secret in secrets)
    store.open()
    assert not any(secret in released.read_bytes() for secret in secrets)
    assert rebuilt_sentences(released, lexicon) == []
    assert [path.name for path in released.parent.iterdir()] == ["words.sqlite3"]


def test_learning_goes_on_from_format_1(store, released, learn):
    learn("Give Thandeka the purple zebra.")
    assert dict(store.counts.ngrams())["the purple zebra"] == 4


def test_format_2_keeps_all_that_it_has_and_its_record_of_learned_files(store):
    store.path.parent.mkdir(parents=True)
    shutil.copy(RELEASED / "format-2.sqlite3", store.path)
    store.open()
    old_rows = all_rows(RELEASED / "format-2.sqlite3")
    assert len(old_rows) > 50
    assert {row[:4] for row in all_rows(store.path)} == set(old_rows)


@pytest.mark.parametrize("name", ["words.sqlite3", "format-2.sqlite3"])
def test_an_older_format_takes_snippets_lines_and_terms(store, learn, name):
    store.path.parent.mkdir(parents=True)
    shutil.copy(RELEASED / name, store.path)
    store.save_snippet(Snippet(":sig", "Ann"))
    store.add("Jean-Luc")
    learn("Kind regards,\n" * 3)
    assert store.snippets.text_of(":sig") == "Ann"
    assert store.dictionary.resembling("jean-lcu") == ["Jean-Luc"]
    assert "Kind regards," in store.lines


def test_snippets_and_lines_are_rescued_from_a_damaged_file(store):
    store.add(*MANY_WORDS)
    store.save_snippet(Snippet(":sig", "Kind regards,\nAnn"))
    store.lines.restore([RepeatedLine("Head office", 3)])
    store.close()
    store.path.write_bytes(zeroed(store.path.read_bytes(), 1))
    assert store.snippets.text_of(":sig") == "Kind regards,\nAnn"
    assert "Head office" in store.lines
    assert list(store.path.parent.glob("words-damaged-*"))


def test_an_upgrade_that_cannot_be_written_changes_nothing(bare_profile, released):
    result = run_on_a_full_disk(bare_profile, 6000, "words")
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert all_rows(released) == all_rows(RELEASED / "words.sqlite3")


def test_a_newer_format_is_left_alone(store, released):
    with closing(sqlite3.connect(released)) as connection:
        connection.execute("PRAGMA user_version = 4")
    before = released.read_bytes()
    with pytest.raises(UserError, match="upgrade this one"):
        store.open()
    assert released.read_bytes() == before


@pytest.mark.parametrize("free_bytes", [0, 20_000, 60_000, 150_000])
def test_forgetting_everything_on_a_nearly_full_disk_is_all_or_nothing(bare_profile, store, free_bytes):
    store.add("Okafor")
    store.counts.restore([(word, 3) for word in MANY_WORDS])
    before = store.export()
    result = run_on_a_full_disk(bare_profile, free_bytes, "words", "forget", "--all")
    assert (result.returncode, store.export()) in [(0, []), (1, before)]
    assert ("Nothing was changed" in result.stderr) == (result.returncode == 1)


def zeroed(data, page):
    """The file's bytes with one page overwritten."""
    return data[: page * PAGE_BYTES] + bytes(PAGE_BYTES) + data[(page + 1) * PAGE_BYTES :]


@pytest.mark.parametrize(
    ("damage", "least_rescued"),
    [
        (lambda data: b"This is not a database.\n" * 50, 0),
        (lambda data: zeroed(data, 0), 0),
        (lambda data: zeroed(data, 2), len(MANY_WORDS)),
        (lambda data: zeroed(data, 12), len(MANY_WORDS) - 400),
        (lambda data: data[: -2 * PAGE_BYTES], 1000),
    ],
    ids=["other data", "header", "learned words", "dictionary", "cut short"],
)
def test_a_damaged_file_is_set_aside_with_a_message_and_all_works(bare_profile, store, damage, least_rescued):
    store.add(*MANY_WORDS)
    store.close()
    damaged = damage(store.path.read_bytes())
    store.path.write_bytes(damaged)

    result = bare_profile.run("predict", "--model", "instant", "See you tomo")
    (aside,) = store.path.parent.glob("words-damaged-*")
    assert result.stdout.startswith(b"tomorrow")
    assert f"was damaged, and is now {aside}" in result.message
    assert aside.read_bytes() == damaged
    assert len(store.dictionary.words()) >= least_rescued
    assert bare_profile.run("words", "add", "Okafor").message == ""
    assert bare_profile.run("words", "forget", "--all").returncode == 0
    assert not aside.exists()


def test_what_was_learned_is_rescued_too_and_a_forgotten_word_goes_from_the_damaged_copy(store):
    store.counts.restore([("Müller", 3), ("dear", 3), ("dear Müller", 3), *((word, 3) for word in MANY_WORDS)])
    store.close()
    store.path.write_bytes(zeroed(store.path.read_bytes(), 12))
    assert len(store.counts.words()) >= len(MANY_WORDS) - 400
    assert ("dear Müller", 3) in store.counts.ngrams()
    store.forget(["müller"])
    (aside,) = store.path.parent.glob("words-damaged-*")
    assert "üller".encode() not in aside.read_bytes()


def test_a_word_with_a_bad_byte_is_dropped_and_not_shown(bare_profile, store):
    store.add("Okafor", "Thandeka", "Zorvath")
    store.close()
    store.path.write_bytes(store.path.read_bytes().replace(b"Thandeka", b"Thand\xffka"))
    message = bare_profile.run("words").message
    assert "was damaged" in message
    assert "Thand" not in message
    assert store.dictionary.words() == ["Okafor", "Zorvath"]


def test_damage_while_it_runs_is_mended_and_another_process_follows_to_the_new_file(store):
    warnings = []
    with closing(PersonalStore(warnings.append)) as other:
        store.add("Okafor")
        assert other.dictionary.words() == ["Okafor"]
        with store.path.open("r+b") as file:
            file.write(bytes(100))
        with pytest.raises(UserError, match="Try again"):
            other.add("Siobhan")
        other.add("Siobhan")
    assert len(warnings) == 1
    assert store.dictionary.words() == ["Siobhan"]

"""Tests of the built-in tables in the cache folder, on a full disk and partly zeroed."""

import subprocess
import sys

import pytest
from safetensors.numpy import load_file, save_file

from assistant.english.lexicon import Lexicon


def zero_a_part(path, start_share):
    """Zeroes a tenth of the file, from that share of its length on."""
    with path.open("r+b") as file:
        file.seek(int(start_share * path.stat().st_size))
        file.write(bytes(path.stat().st_size // 10))


def test_a_full_disk_gives_one_clear_line(bare_profile):
    command = ["prlimit", "--fsize=100000", sys.executable, "-m", "assistant", "predict", "--model", "instant", "tomo"]
    result = subprocess.run(command, env=bare_profile.environment(), capture_output=True, text=True)
    (line,) = result.stderr.splitlines()
    assert line.startswith("typing-assistant: Cannot write")
    assert "File too large" in line


def test_a_damaged_instant_model_is_built_again(bare_profile):
    before = bare_profile.run("predict", "--model", "instant", "one of ").stdout
    (path,) = bare_profile.cache.rglob("*.instant")
    whole = load_file(path)
    zero_a_part(path, 0.1)
    assert bare_profile.run("predict", "--model", "instant", "one of ").stdout == before
    assert all((array == whole[name]).all() for name, array in load_file(path).items())


def test_a_damaged_lexicon_is_read_from_its_sources_again(tmp_path, monkeypatch, lexicon):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    Lexicon().keep()
    (path,) = tmp_path.rglob("*.lexicon")
    path.write_bytes(path.read_bytes().replace(b"walrus", bytes(6)))
    assert Lexicon().knows("walrus")


@pytest.fixture
def corpus_model(bare_profile):
    (bare_profile.folder / "farm.txt").write_text("The purple zebra eats hay, and sleeps.\nA purple zebra runs.\n" * 9)
    assert bare_profile.run("models", "build", "farm", "farm.txt").returncode == 0
    (path,) = bare_profile.cache.rglob("farm*")
    return path


def test_a_users_own_damaged_model_is_named_and_not_deleted(bare_profile, corpus_model):
    zero_a_part(corpus_model, 0.9)
    assert "is damaged" in bare_profile.run("predict", "--model", "farm", "the purple ").message
    assert corpus_model.exists()


def test_a_corpus_model_that_a_release_wrote_with_no_checksums_still_opens(bare_profile, corpus_model):
    save_file(load_file(corpus_model), corpus_model, metadata={"format": "1"})
    assert bare_profile.run("predict", "--model", "farm", "the purple ").stdout.startswith(b"zebra")

"""`learn` and `words`, and n-gram models from the user's corpus."""

import itertools
import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.desktop.session import stop
from tests.desktop.waiting import wait_for

WRITING = """\
I sent the brayer to Thandeka becuase she asked.
Thandeka said the sprocket was late becuase of the snow.
We thanked Thandeka, becuase it was kind.
The flange needs a new gaskit before Friday.
Each gaskit costs about a pound.
Who ordered the rubber gaskit for the pump?
"""


def listed_words(profile):
    return [line.split("\t")[0] for line in profile.run("words").stdout.decode().splitlines()]


def test_learn_then_list_export_and_forget(profile):
    (profile.folder / "mine.txt").write_bytes(WRITING.replace("\n", "\r\n\r\n").encode("utf-8-sig"))
    for _ in range(2):
        assert profile.run("learn", "mine.txt").returncode == 0
    assert listed_words(profile) == ["Thandeka", "the"]
    assert {"text": "Thandeka", "sentences": 3} in map(json.loads, profile.run("words", "export").stdout.splitlines())
    name, typo = profile.jsonl("predict", lines=[{"before": "Please ask Thand"}, {"before": "I left becu"}])
    assert name["suggestions"][0]["text"] == "Thandeka"
    assert "becuase" not in str(typo)
    assert profile.run("correct", stdin="I left becuase it rained.").stdout == b"I left because it rained."

    (database,) = profile.folder.rglob("words.sqlite3")
    assert b"gaskit" not in database.read_bytes()
    assert profile.run("words", "forget", "thandeka").returncode == 0
    assert b"handeka" not in database.read_bytes()
    assert profile.run("words", "add", "Okafor").returncode == 0
    assert profile.run("predict", "Please ask Okaf").stdout.startswith(b"Okafor")
    assert profile.run("words", "forget", "--all").returncode == 0
    assert listed_words(profile) == []


def test_of_a_file_that_grows_only_the_new_part_counts_but_another_text_in_its_place_does(bare_profile):
    def learn(text):
        (bare_profile.folder / "diary.txt").write_text(text)
        assert bare_profile.run("learn", "--model", "instant", "diary.txt").returncode == 0
        return listed_words(bare_profile)

    text = "I have not told Thandeka yet.\n"
    for line in ("It rained today.\n", "We had soup.\n", ""):
        text += line
        assert learn(text) == []
    learn("Where is Thandeka?\n")
    assert learn("There is Thandeka!\n") == ["Thandeka"]


def test_a_learned_word_is_no_longer_corrected(profile, store):
    text = "We flew to Chicgo today."
    assert b"Chicgo" not in profile.run("correct", stdin=text).stdout
    store.counts.restore([("Chicgo", 3)])
    assert profile.run("correct", stdin=text).stdout.decode() == text


def test_another_process_can_write_during_learn_and_a_kill_loses_nothing_earlier(bare_profile, store):
    openings = ["the old", "my new", "our red", "his big"]
    animals = "cat dog hen fox cow pig ant owl".split()
    phrases = [f"{opening} {animal}" for opening in openings for animal in animals]
    lines = (f"{a} saw {b} near {c}.\n" for a, b, c in itertools.product(phrases, repeat=3))
    (bare_profile.folder / "long.txt").write_text("".join(lines))
    command = [sys.executable, "-m", "assistant", "learn", "--model", "instant", "long.txt"]
    process = subprocess.Popen(command, env=bare_profile.environment(), cwd=bare_profile.folder, start_new_session=True)
    try:
        wait_for(lambda: "saw" in store.counts, "the first words", 120)
        store.add("Okafor")
        assert process.poll() is None
    finally:
        stop(process)
    with closing(sqlite3.connect(store.path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert {"Okafor", "saw"} <= set(listed_words(bare_profile))


def test_a_bad_file_stops_learn_before_anything_is_learned(bare_profile):
    (bare_profile.folder / "good.txt").write_text(WRITING)
    assert "bad.txt" in bare_profile.run("learn", "good.txt", "bad.txt").message
    assert listed_words(bare_profile) == []


@pytest.fixture
def with_corpus(bare_profile):
    """A user who has built the n-gram model "farm"."""
    (bare_profile.folder / "farm.txt").write_text("The purple zebra eats hay, and sleeps.\nA purple zebra runs.\n" * 9)
    assert bare_profile.run("models", "build", "Farm", "farm.txt").returncode == 0
    return bare_profile


def test_a_corpus_model_predicts_alone_or_mixed_in(with_corpus):
    assert with_corpus.run("predict", "--model", "farm", "the purple ").stdout.startswith(b"zebra")
    for setting in (["model", "instant"], ["mix", "farm"], ["smoothing", "backoff"]):
        assert with_corpus.run("config", *setting).returncode == 0
    assert with_corpus.run("predict", "the purple ").stdout.startswith(b"zebra")
    assert not with_corpus.run("predict", "--mix", "none", "the purple ").stdout.startswith(b"zebra")
    assert with_corpus.run("models", "remove", "farm").returncode == 0
    assert "no n-gram model 'farm'" in with_corpus.run("predict", "the ").message


@pytest.mark.parametrize(("data", "cause"), [(b"12 34\n", "no words"), (b"caf\xc3\xa9\ncaf\xe9", "is partly UTF-8")])
def test_a_bad_corpus_leaves_the_old_model(with_corpus, data, cause):
    (with_corpus.folder / "bad.txt").write_bytes(data)
    assert cause in with_corpus.run("models", "build", "farm", "bad.txt").message
    assert with_corpus.run("predict", "--model", "farm", "the purple ").stdout.startswith(b"zebra")


def figures(result):
    """Returns the numbers that `perplexity` has printed, by their names."""
    return {name: float(value) for name, value in map(str.split, result.stdout.decode().splitlines())}


def test_perplexity_and_generate_with_ngrams(with_corpus):
    scores = figures(with_corpus.run("perplexity", "--model", "farm", "farm.txt"))
    assert scores["perplexity"] < 3 < scores["uniform"] == 12
    greedy = with_corpus.run("generate", "--model", "farm", "--temperature", "0", "-n", "7", "the purple")
    assert greedy.stdout == b"the purple zebra eats hay, and sleeps.\n"


def test_perplexity_and_generate_with_the_neural_model(profile):
    (profile.folder / "text.txt").write_text("Thank you for your letter. I will answer it next week.\n")
    scores = figures(profile.run("perplexity", "text.txt"))
    assert 3 < scores["perplexity"] < 100
    assert scores["uniform"] == 49152
    first, again, other = (profile.run("generate", "--seed", seed, "Once upon").stdout for seed in "112")
    assert first == again != other
    assert first.startswith(b"Once upon a time")


def test_predict_with_choices_and_the_wide_search(profile):
    result = profile.run("predict", "--choices", "cheese, much,blue", "Thank you very ")
    assert result.stdout.startswith(b"much\t")
    assert len(result.stdout.splitlines()) == 3
    assert profile.run("predict", "--search", "wide", "Thank you very ").stdout.startswith(b"much")

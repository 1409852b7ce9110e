"""Old habits fade, and so the store stays small."""

from random import Random

import pytest

from assistant.personal import fading
from tests.personal.inspection import all_rows

ROUND_WORDS = 600
LEADS = ["I saw", "We like", "Do you have", "Here is", "That was", "They took", "She has", "He wants"]


@pytest.fixture(autouse=True)
def _short_rounds(monkeypatch):
    monkeypatch.setattr(fading, "WORDS_PER_ROUND", ROUND_WORDS)


def write_about(learn, thing, times):
    learn(" ".join(f"{lead} {thing}." for lead in LEADS[:times]))


def write_a_round(store):
    store.counter.add([["it", "is", "so"]] * (ROUND_WORDS // 3), is_listed=bool)


def test_a_new_habit_overtakes_an_older_one_that_came_more_often(learn, store):
    write_about(learn, "the purple zebra", 8)
    write_a_round(store)
    write_about(learn, "the purple walrus", 5)
    assert store.counts.followers(["the", "purple"])[-1].best("", 2) == ["walrus", "zebra"]


def test_what_is_no_longer_written_goes_but_the_dictionary_and_a_living_habit_stay(learn, store):
    store.add("Okafor")
    write_about(learn, "dear Thandeka and the zebra", 3)
    learn("Head Office\nLeeds Road\n" * 3)
    for _ in range(fading.MOST_IDLE_ROUNDS + 1):
        assert "thandeka" in store.counts
        write_about(learn, "the zebra", 1)
        learn("Leeds Road")
        write_a_round(store)
    assert "the zebra" in dict(store.counts.ngrams())
    assert store.dictionary.words() == ["Okafor"]
    assert not any("thandeka" in str(row).lower() or "office" in str(row).lower() for row in all_rows(store.path))
    assert "Leeds Road" in store.lines


def test_ever_new_words_do_not_make_the_store_grow(store):
    random = Random(0)
    row_counts = []
    for _ in range(10):
        sentences = [["".join(random.choices("abcdefghij", k=8)) for _ in range(4)] for _ in range(ROUND_WORDS // 12)]
        store.counter.add([[*words, end] for words in sentences for end in "xyz"], is_listed=bool)
        row_counts.append(len(all_rows(store.path)))
    assert row_counts[0] < row_counts[1]
    assert row_counts[-1] <= row_counts[fading.MOST_IDLE_ROUNDS] * 1.01

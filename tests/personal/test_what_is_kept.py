"""What the file holds after learning, and after forgetting."""

import itertools
import json
import re
from contextlib import closing

import pytest

from assistant.personal import pending_words
from assistant.personal.importing.dictionaries import read_dictionary
from assistant.personal.memory_counts import MemoryCounts
from assistant.personal.store import PersonalStore
from tests.personal.inspection import RELEASED, WRITING, all_rows, rebuilt_sentences, row_keys, stored_hashes

NAME_SENTENCES = ["I met Thandeka at noon.", "We all like Thandeka a lot.", "Did you see Thandeka today?"]


def exported(store):
    """Each text of the export, with its count of sentences, or None if it was added by hand."""
    return {line["text"]: line.get("sentences") for line in map(json.loads, store.export())}


def test_sentences_can_be_rebuilt_from_format_1(lexicon):
    assert len(rebuilt_sentences(RELEASED / "words.sqlite3", lexicon)) >= 5


def test_no_sentence_that_was_seen_once_or_twice_can_be_rebuilt(learn, store, lexicon):
    learn(WRITING)
    assert rebuilt_sentences(store.path, lexicon) == []
    learn(WRITING.replace(".\n", " again.\n"))
    assert rebuilt_sentences(store.path, lexicon) == []
    assert "the purple zebra" in exported(store)


@pytest.mark.parametrize("earlier_sentences", [0, 2], ids=["words seen once", "words that it makes learned"])
def test_the_files_bytes_do_not_have_a_sentences_words_in_its_order(learn, store, earlier_sentences):
    words = "zebra doctor walrus harbour meadow".split()
    for lead in ["I saw a", "We like the"][:earlier_sentences]:
        learn("".join(f"{lead} {word}.\n" for word in sorted(words)))
    learn(f"It was {' or '.join(words)}.")
    found = re.findall("|".join(words), store.path.read_bytes().decode("latin-1"))
    # SQLite fills a page from its end. A word may stand in a row twice, and is in several tables.
    orders = " ".join(word for word, _ in itertools.groupby(reversed(found)))
    assert " ".join(sorted(words)) in orders
    assert "zebra doctor walrus" not in orders


def test_the_export_has_every_word_and_phrase_in_the_file(learn, store):
    learn(WRITING)
    store.add("Okafor")
    in_the_file = {value.lower() for row in all_rows(store.path) for value in row if isinstance(value, str)} - {""}
    assert in_the_file <= {text.lower() for text in exported(store)}
    assert (exported(store)["lump"], exported(store)["purple zebra"]) == (1, 3)


def test_an_export_comes_back_whole_and_a_word_seen_once_is_still_not_learned(learn, store):
    learn(WRITING)
    lines = store.export()
    store.forget_all()
    store.take(read_dictionary("".join(lines).encode(), "export"))
    assert store.export() == lines
    assert "lump" not in store.counts


def test_a_word_that_the_lexicon_lacks_is_counted_over_restarts_but_a_phrase_is_not(learn, store):
    for sentence in NAME_SENTENCES:
        assert not store.path.exists() or b"handeka" not in store.path.read_bytes()
        learn(sentence.replace("Thandeka", "dear Thandeka"))
        store.counter.clear_memory()
    assert exported(store)["Thandeka"] == 3
    assert "dear Thandeka" not in exported(store)


def test_a_hash_expires(learn, store, monkeypatch):
    learn("\n".join(NAME_SENTENCES[:2]))
    assert store.pending_words.count_of("thandeka") == 2
    later = pending_words._today() + pending_words.EXPIRY_DAYS
    monkeypatch.setattr(pending_words, "_today", lambda: later)
    store.open()
    assert store.pending_words.count_of("thandeka") == 0


@pytest.mark.parametrize("sentences", [1, 2, 3])
@pytest.mark.parametrize("word", ["Thandeka", "walrus"])
def test_a_forgotten_word_leaves_no_trace(learn, store, word, sentences):
    learn("\n".join(NAME_SENTENCES[:sentences]).replace("Thandeka", f"the {word}"))
    assert store.forget([word]) == []
    assert word.lower()[1:].encode() not in store.path.read_bytes()
    assert stored_hashes(store.path) == []
    assert store.forget([word]) == [word]


def test_a_names_possessive_is_forgotten_with_it(learn, store):
    learn("\n".join(NAME_SENTENCES).replace("Thandeka", "Thandeka and Thandeka’s dog"))
    assert "thandeka's" in store.counts
    store.forget(["THANDEKA"])
    assert b"handeka" not in store.path.read_bytes()


def test_a_hyphenated_name_is_forgotten_and_the_terms_that_hold_it_are_named(learn, store):
    learn("\n".join(NAME_SENTENCES).replace("Thandeka", "Jean-Luc"))
    store.add("Jean-Luc Okafor", "Jean-Lucien")
    assert store.forget(["Jean-Luc"]) == []
    assert "jean Luc" not in exported(store)
    assert store.terms_with("Jean-Luc") == ["Jean-Luc Okafor"]


def test_a_phrase_can_be_forgotten_and_its_words_stay(learn, store):
    learn(WRITING)
    assert store.forget(["Purple  zebra"]) == []
    assert not re.search("purple zebra", " | ".join(exported(store)))
    assert {"the purple", "zebra"} <= exported(store).keys()


def test_forgetting_everything_leaves_only_a_new_key(learn, store):
    learn(WRITING)
    store.add("Okafor")
    (old_key,) = (key for key in row_keys(store.path) if isinstance(key, bytes))
    store.forget_all()
    assert len(all_rows(store.path)) == 1
    assert not re.search(b"zebra|lump|kafor|" + re.escape(old_key), store.path.read_bytes())


def test_when_another_process_forgets_everything_the_counts_in_memory_go_too(learn, store):
    learn("I saw the purple zebra. We like the purple zebra.")
    with closing(PersonalStore()) as other:
        other.forget_all()
    learn("I saw the purple zebra. Feed the purple zebra. Is it the purple zebra?")
    assert exported(store)["purple zebra"] == 3


def test_a_store_that_is_only_read_makes_no_file():
    store = PersonalStore()
    store.open()
    assert (store.search(), store.export(), store.path.parent.exists()) == ([], [], False)


def test_counts_in_memory_are_bounded_and_keep_what_recurs():
    counts = MemoryCounts(table_size=10)
    for number in range(100):
        counts.add(f"once {number}")
        if number % 5 == 0:
            counts.add("often")
    assert counts.pop("often") == 20
    still_counted = [number for number in range(100) if f"once {number}" in counts]
    assert 9 <= len(still_counted) <= 20

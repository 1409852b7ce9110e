"""Tests of the n-gram builder, the mapped file and the scorer."""

import random
from collections import Counter

import pytest

from assistant.errors import UserError
from assistant.lm.model import QUICK
from assistant.lm.ngram import builder
from assistant.lm.ngram.mapped import MappedCounts
from assistant.lm.ngram.model import BACKOFF_FACTOR, NgramModel
from assistant.lm.ngram.tokens import tokenise
from assistant.personal.store import PersonalStore

WORDS = "ant bee cat dog eel fox gnu hen".split()


@pytest.fixture(scope="module")
def sentences():
    generator = random.Random(5)
    return [" ".join(generator.choices(WORDS, range(1, 9), k=generator.randint(2, 7))) for _ in range(600)]


def build(tmp_path, pieces, order=5):
    builder.build_counts(pieces, tmp_path / "counts", order)
    return MappedCounts(tmp_path / "counts")


@pytest.fixture(params=["mapped", "personal"])
def counts(request, tmp_path, sentences):
    if request.param == "mapped":
        yield build(tmp_path, sentences)
        return
    store = PersonalStore(in_memory=True)
    store.counter.add(([".", *sentence.split()] for sentence in sentences), is_listed=lambda key: True)
    yield store.counts
    store.close()


def test_a_text_becomes_words_marks_and_placeholders():
    assert tokenise("Hi, it’s 3.30... See http://a.b/c!\r\n\r\nOK") == [
        "Hi",
        ",",
        "it’s",
        "#",
        ".",
        "See",
        "#",
        ".",
        "OK",
    ]


@pytest.mark.parametrize("chunk", [97, 2_000_000])
def test_the_file_holds_the_true_counts_however_the_corpus_is_sliced(tmp_path, monkeypatch, sentences, chunk):
    monkeypatch.setattr(builder, "CHUNK_TOKENS", chunk)
    monkeypatch.setattr(builder, "LEAST_INFORMATION_NATS", 0)
    counts = build(tmp_path, sentences)
    tokens = tokenise("." + "\n".join(sentences) + "\n")
    for length in range(1, 6):
        ngrams = Counter(tuple(tokens[start : start + length]) for start in range(len(tokens) - length + 1))
        for (*history, word), count in ngrams.items():
            levels = counts.followers(history)
            found = levels[-1].counts([word])[0] if len(levels) == length else 0
            assert found == (count if count > 1 or length <= 2 else 0)


def test_an_ngram_that_says_nothing_new_is_dropped(tmp_path):
    counts = build(tmp_path, ["fly to new york\ndrive to new york\nto be safe\nnot be sure\n" * 5], order=3)
    assert counts.followers(["to", "new"])[-1].kinds == 0
    assert counts.followers(["to", "be"])[-1].counts(["safe"]) == [5]


@pytest.mark.parametrize("context", ["", "hen ", "hen gnu fox hen ", "zebra "])
def test_one_scorer_serves_both_stores(counts, context):
    model = NgramModel(counts)
    probabilities = model.next_words(context, {"": 1.0}, QUICK, WORDS)
    assert sorted(probabilities) == WORDS
    assert 0.6 < sum(probabilities.values()) <= 1
    assert probabilities["hen"] > probabilities["ant"]
    assert model.next_words(context, {"h": 0.5}, QUICK) == {"hen": pytest.approx(probabilities["hen"] / 2)}


@pytest.mark.parametrize("history", [[], ["hen"], ["hen", "gnu", "fox", "hen"]])
def test_interpolated_probabilities_sum_to_one(tmp_path, sentences, history):
    counts = build(tmp_path, sentences)
    model = NgramModel(counts)
    assert sum(model._probabilities(counts.followers(history), [*WORDS, ".", "#"])) == pytest.approx(1)


def test_stupid_backoff_falls_back_to_a_share_of_the_frequency(tmp_path):
    model = NgramModel(build(tmp_path, ["a b\na b\na c\nc c\n"], order=2), interpolation=None)
    probabilities = model.next_words("a ", {"": 1.0}, QUICK)
    assert probabilities == pytest.approx({"b": 2 / 3, "c": 1 / 3, "a": BACKOFF_FACTOR * 3 / 13})


def test_words_keep_their_usual_case(tmp_path):
    counts = build(tmp_path, ["The bus goes to London.\nThe tram in London is the best."])
    assert [counts.form(key) for key in ("the", "london")] == ["the", "London"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: b"not a model" * 9])
def test_a_damaged_file_is_named(tmp_path, sentences, damage):
    builder.build_counts(sentences, tmp_path / "counts", 3)
    (tmp_path / "bad").write_bytes(damage((tmp_path / "counts").read_bytes()))
    with pytest.raises(UserError, match="bad is damaged"):
        MappedCounts(tmp_path / "bad")

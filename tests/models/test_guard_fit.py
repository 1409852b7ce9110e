"""The guard's fit from end to end, at a tiny size."""

import itertools
import json
import sys
from random import Random

import pytest

from assistant.correction.corrector import Corrector
from assistant.correction.guard import fitted_model
from assistant.lm.loading import load_ngrams
from assistant.lm.reference import InstantNgrams
from assistant.text.edit import apply_edits
from models.guard import fit, network
from models.guard.thinned import ThinnedLexicon
from models.guard.writers import WRITER_KINDS, Writers

SENTENCE_PARTS = (
    ("The doctor", "Their teacher", "A friend of Tom", "My sister Agnieszka", "Our rsync expert"),
    ("doesn't like", "is painting", "has brought", "wants to receive", "was cleaning"),
    ("a boat", "the notebook", "an apple", "two chairs", "a lot of bread"),
    ("in front of the house.", "for somebody else.", "every time.", "as well."),
)


@pytest.fixture(scope="module")
def train(tmp_path_factory):
    """A folder of training files, made of every sentence that the parts give."""
    folder = tmp_path_factory.mktemp("train")
    sentences = [" ".join(parts) for parts in itertools.product(*SENTENCE_PARTS)]
    commits = ({"typed": sentence.replace(" the ", " teh "), "meant": sentence} for sentence in sentences)
    files = {
        "tatoeba.txt": sentences,
        "common-voice.txt": sentences,
        "everyday.jsonl": (json.dumps({"text": sentence}) for sentence in sentences),
        "commit-typos.jsonl": map(json.dumps, commits),
        "toefl-spell.tsv": ["recieve\treceive", "freind\tfriend"],
        "misspellings.tsv": ["docter\tdoctor"],
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines), encoding="utf-8")
    return folder


def test_every_kind_of_writer_makes_cases_whose_repairs_fit_the_typed_text(train):
    writers = Writers(train, ThinnedLexicon(), Random(0))
    cases = [writers.case() for _ in range(300)]
    assert {case.writer for case in cases} == WRITER_KINDS.keys()
    for case in cases:
        assert all(case.typed[repair.start : repair.end] == repair.old for repair in case.repairs)


def test_one_command_fits_weights_that_the_corrector_can_use(train, lexicon, tmp_path, monkeypatch):
    out = tmp_path / "weights.json"
    monkeypatch.setattr(network, "STEPS", 100)
    monkeypatch.setattr(sys, "argv", ["fit", str(train), "--model", "instant", "--sentences", "200", "--out", str(out)])
    fit.main()

    monkeypatch.setattr(fitted_model, "weights_path", lambda family: out)
    monkeypatch.setattr("assistant.correction.corrector.reading_model", fitted_model.reading_model.__wrapped__)
    text = "My sister wants to recieve a boat."
    fixes = Corrector(lexicon, load_ngrams(InstantNgrams(), lexicon)).fixes(text)
    assert apply_edits(text, [fix.edit for fix in fixes]) == "My sister wants to receive a boat."

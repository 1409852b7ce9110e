"""The recipe for the grammar tagger, at a tiny size."""

import json
import sys
from random import Random

import pytest
import torch
import transformers

from assistant.correction.grammar import tags
from assistant.correction.grammar.pieces import PieceCutter, find_tokens
from assistant.correction.grammar.tagger import TAGGER_FOLDER, Tagger
from models.tagger import train
from models.tagger.corpus import is_careful
from models.tagger.error import Learner
from models.tagger.examples import with_errors
from models.tagger.network import Network, pruned_vocabulary
from models.tagger.syntax import read_sentence

TEXT = "She has a dog in the garden."
# The part of speech, the role, the head's index and the lemma of each token.
SYNTAX = [
    ("PRP", "nsubj", 1, "she"),
    ("VBZ", "ROOT", 1, "have"),
    ("DT", "det", 3, "a"),
    ("NN", "dobj", 1, "dog"),
    ("IN", "prep", 1, "in"),
    ("DT", "det", 6, "the"),
    ("NN", "pobj", 4, "garden"),
    (".", "punct", 1, "."),
]
STARTS = [token.start for token in find_tokens(TEXT)]
ROWS = [
    [start, part, role, STARTS[head], lemma] for start, (part, role, head, lemma) in zip(STARTS, SYNTAX, strict=True)
]
PARSED = json.dumps({"text": TEXT, "tokens": ROWS})


def described(typed):
    """Returns the tokens with their tags: "She have[singular-verb] <insert a> dog"."""
    words = []
    for token in typed:
        if token.gap_tag != tags.NOTHING_MISSING:
            words.append(f"<{token.gap_tag}>")
        words.append(token.text if token.word_tag == tags.KEEP else f"{token.text}[{token.word_tag}]")
    return " ".join(words)


def test_each_error_has_the_tag_that_undoes_it(lexicon):
    learner = Learner(lexicon, Random(0))
    typed = {described(with_errors(read_sentence(PARSED), learner, carelessness=1)) for _ in range(1000)}
    assert typed >= {
        "She has a dog in the garden .",
        "She have[singular-verb] a dog in the garden .",
        "She has <insert a> dog in the garden .",
        "She has a dogs[singular] in the garden .",
        "She has a dog on[put in] the garden .",
        "She has to[drop] a dog in the garden .",
    }


@pytest.mark.parametrize("sentence", ["We recieved it.", "Yes i do.", "See `this` one.", "Fine,thanks."])
def test_a_careless_sentence_is_not_learned_from(lexicon, sentence):
    assert is_careful(TEXT, lexicon)
    assert not is_careful(sentence, lexicon)


@pytest.fixture
def encoder(tmp_path):
    """A BERT with random weights, and a vocabulary of letters and of the sentence's words."""
    letters = "abcdefghijklmnopqrstuvwxyz"
    words = ["she", "has", "dog", "in", "the", "garden", ".", ","]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{each}" for each in letters), *words]
    folder = tmp_path / "encoder"
    transformers.BertTokenizer(vocab={piece: index for index, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return str(folder)


def test_the_trained_tagger_finds_an_error_and_agrees_with_torch(tmp_path, monkeypatch, encoder):
    parsed = tmp_path / "parsed.jsonl"
    parsed.write_text(f"{PARSED}\n" * 5)
    kept = tmp_path / "weights.pt"
    options = ["--encoder", encoder, "--examples", "4000", "--learning-rate", "0.003", "--keep", str(kept)]
    monkeypatch.setattr(train, "BATCH_PIECES", 150)
    monkeypatch.setattr(sys, "argv", ["train", str(parsed), *options, "--out", str(tmp_path / "out")])
    train.main()

    tokens = ["She", "have", "a", "dog", "in", "the", "garden", "."]
    odds = Tagger(tmp_path / "out").read(tokens)
    assert odds.above(-2.0)[0] == (1, "singular-verb")

    tokenizer, piece_ids = pruned_vocabulary(encoder, [TEXT] * 5)
    network = Network(encoder, piece_ids)
    network.load_state_dict(torch.load(kept))
    pieces = PieceCutter(tokenizer).cut(tokens)
    ids = torch.tensor([pieces.ids])
    word_scores, _, _ = network(ids, torch.tensor([pieces.cases]), torch.ones_like(ids))
    scores = word_scores[0, pieces.firsts[1]].detach()
    expected = scores[tags.WORD_TAGS.index("singular-verb")] - scores[0]
    assert odds.of(1, "singular-verb") == pytest.approx(float(expected), abs=0.3)


def test_the_shipped_tagger_is_small():
    assert sum(path.stat().st_size for path in TAGGER_FOLDER.iterdir()) <= 15_000_000

"""Each recipe from end to end, at a tiny size."""

import itertools
import json
import shutil
from collections import Counter
from dataclasses import replace

import pytest
import transformers

from assistant.errors import UserError
from assistant.lm.loading import load_rewriter
from assistant.lm.reference import parse_corrector
from assistant.service.suggestions import SuggestionService
from models.training import corrector, language_model, pairs
from models.training.sentences import SPLIT_PERCENTAGES, sentences_of

SENTENCE_PARTS = (
    ("The cat", "A friend", "My sister", "The doctor", "Our teacher", "An old man", "The driver", "Her son"),
    ("has found", "is painting", "will bring", "wants to buy", "never liked", "was cleaning"),
    ("a boat", "the table", "an apple", "their house", "this garden", "two chairs"),
    ("today.", "again.", "at home.", "in town."),
)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """A file of every sentence that the parts make, as Windows would save it."""
    path = tmp_path_factory.mktemp("corpus") / "corpus.txt"
    path.write_bytes("\ufeff".encode() + "\r\n".join(map(" ".join, itertools.product(*SENTENCE_PARTS))).encode())
    return path


def build(out, corpus, *more):
    """Runs the recipe for pairs, and returns those of each split."""
    pairs.build(pairs.parser().parse_args([str(out), "--text", str(corpus), "CC0", "--size", "2000", *map(str, more)]))
    return {name: list(map(json.loads, (out / f"{name}.jsonl").read_text().splitlines())) for name in SPLIT_PERCENTAGES}


@pytest.fixture(scope="module")
def built(corpus):
    return build(corpus.parent / "pairs", corpus)


def train(recipe, *arguments):
    """Runs a training recipe, and returns its record."""
    options = recipe.parser().parse_args(list(map(str, arguments)))
    recipe.train(options)
    return json.loads((options.out / "training.json").read_text())


def test_the_pairs_are_seeded_mixed_as_stated_and_split_by_sentence(built, corpus, tmp_path):
    assert build(tmp_path, corpus) == built
    assert json.loads((tmp_path / "manifest.json").read_text())["sources"][0]["licence"] == "CC0"
    counts = Counter(pair["category"] for pair in built["train"])
    assert all(abs(100 * counts[name] / counts.total() - share) < 3 for name, share in pairs.CATEGORY_WEIGHTS.items())
    for pair in built["train"]:
        assert (pair["typed"] == pair["meant"]) == (pair["category"] == "unchanged")
        assert len(pair["typed"].encode()) <= 320
    used = [{sentence for pair in split for sentence in sentences_of(pair["meant"])} for split in built.values()]
    assert all(one.isdisjoint(other) for one, other in itertools.combinations(used, 2))


def test_given_grammar_pairs_are_used_and_a_bad_line_is_named(corpus, tmp_path):
    given = tmp_path / "grammar.tsv"
    given.write_bytes(b"\xef\xbb\xbfHe like it.\tHe likes it.\r\n\r\n")
    splits = build(tmp_path / "out", corpus, "--grammar", given, "CC BY 4.0")
    assert [pair["typed"] for split in splits.values() for pair in split].count("He like it.") == 1
    given.write_text("one\ttwo\nthree")
    with pytest.raises(UserError, match="Line 2 of"):
        build(tmp_path / "out", corpus, "--grammar", given, "CC BY 4.0")


def test_a_corrector_learns_resumes_and_serves_the_product(built, corpus, tmp_path, monkeypatch, screen):
    out = tmp_path / "corrector"
    recipe = [corpus.parent / "pairs", "--base", "bytes-tiny", "--out", out, "--batch", 4, "--learning-rate", 0.01]
    first = train(corrector, *recipe, "--steps", 20)
    (out / "checkpoints/checkpoint-30").mkdir()  # As after a stop in the middle of saving.
    resumed = train(corrector, *recipe, "--steps", 40)
    assert (resumed["resumed from"], resumed["steps"]) == ("checkpoint-20", 40)
    assert resumed["held-out loss after"] < first["held-out loss after"] < first["held-out loss before"]
    with pytest.raises(UserError, match="other options"):
        train(corrector, *recipe, "--seed", 1)

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    rewriter = load_rewriter(parse_corrector(str(out)))
    asked = []

    def rewrite(text):
        asked.append(text)
        return rewriter.rewrite(text)

    field = screen()
    field.service = SuggestionService(replace(field.model_set, rewrite=rewrite))
    field.type("The cat has fuond a boat. ")
    assert asked == []
    assert field.type("<Backspace><Alt+.><wait><Tab>").text == "The cat has found a boat."
    assert asked == ["The cat has found a boat."]


def test_lora_learns_and_its_merged_model_serves_the_product(corpus, stored, bare_profile, monkeypatch, capsys):
    base = bare_profile.folder / "base"
    out = bare_profile.folder / "tuned"
    transformers.set_seed(0)
    shape = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.LlamaForCausalLM(
        transformers.LlamaConfig(vocab_size=49152, initializer_range=0.2, **shape)
    ).save_pretrained(base)
    shutil.copy(stored.download / "tokenizer.json", base)
    monkeypatch.setenv("XDG_CACHE_HOME", str(bare_profile.cache))
    record = train(
        language_model, corpus, "--base", base, "--out", out, "--steps", 25, "--batch", 1, "--learning-rate", 0.02
    )
    assert record["held-out loss after"] < record["held-out loss before"] - 1
    _, _, last_row = capsys.readouterr().out.partition("| all | ")
    cases, before, after, *_ = last_row.split(" | ")
    assert int(cases) > 50
    assert float(after) > float(before)
    assert len(bare_profile.run("predict", "--model", out, "The cat ").stdout.splitlines()) == 3

"""The text that an adapter is trained on teaches it no typo, and nobody's name."""

import json
from random import Random
from types import SimpleNamespace

import pytest
import torch

from assistant.lm.architectures.architecture import Checkpoint
from models.training import lora
from models.training.everyday_corpus import everyday_documents, labelled
from models.training.personal_names import NameReplacer
from models.training.token_blocks import ANY_NAME, UNSCORED, Document, token_blocks


@pytest.fixture(scope="module")
def tokenizer(stored):
    return lora.load_tokenizer(Checkpoint(stored.reference, stored.download))


def as_taught(document):
    """The text with "*" where any name is right, and "_" for what is not learned."""
    marks = {ANY_NAME: "*", UNSCORED: "_"}
    return "".join(marks.get(document.labels.get(at), letter) for at, letter in enumerate(document.text))


def test_a_name_gets_one_new_name_in_a_text_and_another_in_the_next():
    text = "Jeff, will you ask Sara Shackleton in Georgia? Will she come? Thanks, Jeff."
    replacer = NameReplacer([text] * 3, Random(0))
    replaced, new_names = replacer.replace(text)
    first, *_, last = replaced.split()
    assert first.strip(",") == last.strip(".")
    assert " in Georgia? Will she come? Thanks, " in replaced
    assert len(new_names) == 3
    assert not any(name in replaced for name in ("Jeff", "Sara", "Shackleton"))
    assert replacer.replace(text)[0] != replaced


def test_typos_and_companies_are_not_learned_and_a_new_name_only_where_it_is_repeated(lexicon):
    document = labelled("Ngozi, i recieved it from Enron on Monday. Ask Enron, Ngozi.", {"Ngozi"}, lexicon)
    assert as_taught(document) == "*____, _ ________ it from *____ on Monday. Ask *____, Ngozi."


def test_a_careless_text_is_left_out(tmp_path):
    texts = ["That is a fine idea.", "i dont beleive its a fine idea"]
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_text("".join(json.dumps({"source": "goemotions", "text": text}) + "\n" for text in texts))
    assert [document.text for document in everyday_documents(corpus, Random(0))] == texts[:1]


def test_blocks_are_whole_and_each_document_starts_from_a_line_break_at_position_0(tokenizer):
    blocks = token_blocks([Document("Ask Enron today.", {4: ANY_NAME, 6: UNSCORED})] * 100, tokenizer, 64)
    assert {len(values) for block in blocks for values in block.values()} == {64}
    tokens, labels, positions = (blocks[0][key][:8] for key in ("input_ids", "labels", "position_ids"))
    assert tokenizer.decode(tokens) == "\nAsk Enron today.\nAsk"
    assert labels == [UNSCORED, tokens[1], ANY_NAME, UNSCORED, *tokens[4:]]
    assert positions == [0, 1, 2, 3, 4, 5, 0, 1]


@pytest.mark.parametrize(("guess", "is_right"), [(" London", True), (" Mary", True), (" the", False), (" I", False)])
def test_any_capitalised_word_is_right_for_a_name(tokenizer, guess, is_right):
    logits = torch.zeros(1, 2, tokenizer.get_vocab_size())
    logits[0, 0, tokenizer.encode(guess).ids] = 30
    loss = lora.loss_function(tokenizer)(SimpleNamespace(logits=logits), torch.tensor([[UNSCORED, ANY_NAME]]))
    assert (loss < 0.01) == is_right

"""Tests of the exported model against the torch one, and of the token tree against whole sequences."""

import random
import shutil

import numpy as np
import onnx
import pytest
import torch

from assistant.lm.architectures.llama import load_reference
from assistant.lm.reference import adapter_file
from assistant.lm.runtime import layout
from assistant.lm.runtime.neural_model import CONTEXT_TOKENS, NeuralModel
from assistant.lm.runtime.session import Session
from assistant.lm.runtime.token_tree import TokenTree

TEXTS = [
    "Thanks for getting back to me so quickly. I have attached the signed contract, and I will send the invoice "
    "as soon as the accounts team confirms the amount. Let me know if anything is missing.",
    "The council voted on Tuesday to close the old bridge for repairs, after engineers found cracks in two of its "
    "supports. Drivers will have to use the ring road until the work ends in the spring.",
    "We got to the cabin late, and of course nobody had remembered the key. My brother climbed in through the "
    "kitchen window while the rest of us stood in the rain and gave him advice.",
    "Heat the oil in a wide pan, add the onions and cook them slowly until they are soft. Stir in the rice, pour "
    "over the stock a little at a time, and season well before serving.",
    "honestly i thought the second season was way better than the first, but the ending made no sense at all",
    "Plants take in carbon dioxide through small pores in their leaves. On hot days they close those pores to "
    "save water, which also slows their growth.",
]


def test_the_int8_loss_is_within_003_nats_of_the_torch_loss(stored, model):
    reference = load_reference(stored.download, adapter_file(stored.reference))
    ours = []
    theirs = []
    for text in TEXTS:
        tokens = model.encode(text)
        (scores,) = model.tree.score([], [tokens])
        ours += scores
        with torch.no_grad():
            logits = reference(torch.tensor([model.encode(layout.PRIMER) + tokens])).logits[0, :-1]
        theirs += logits.log_softmax(-1)[range(len(tokens)), tokens].tolist()
    assert -np.mean(theirs) < 3.5
    assert abs(np.mean(ours) - np.mean(theirs)) < 0.03


def as_float_product(node):
    """The nodes that multiply by an int8 product's weights in floating point."""
    source, levels, scales, zero_point = node.input
    make_node = onnx.helper.make_node
    return [
        make_node("Cast", [levels], [f"{levels}.float"], to=onnx.TensorProto.FLOAT),
        make_node("Cast", [zero_point], [f"{levels}.zero"], to=onnx.TensorProto.FLOAT),
        make_node("Sub", [f"{levels}.float", f"{levels}.zero"], [f"{levels}.centred"]),
        make_node("Mul", [f"{levels}.centred", scales], [f"{levels}.weights"]),
        make_node("MatMul", [source, f"{levels}.weights"], node.output),
    ]


@pytest.fixture
def float_arithmetic(stored, tmp_path):
    """A copy of the export with the same weights, whose activations are left unrounded."""
    folder = shutil.copytree(stored.exported, tmp_path / "float")
    for name in (layout.BODY, layout.HEAD):
        graph = onnx.load(folder / name, load_external_data=False)
        nodes = []
        for node in graph.graph.node:
            nodes += as_float_product(node) if node.op_type == "DynamicQuantizeMatMul" else [node]
        graph.graph.CopyFrom(
            onnx.helper.make_graph(nodes, name, graph.graph.input, graph.graph.output, graph.graph.initializer)
        )
        (folder / name).write_bytes(graph.SerializeToString())
    return folder


def tree_errors(folder):
    """How far each token's score from the tree is from that in its whole sequence, in nats.

    So many branches go through the cache that it has to drop and move slots.
    """
    cached = NeuralModel(folder)
    fresh = Session(folder)
    generator = random.Random(1)
    tokens = cached.encode(" ".join(TEXTS))
    errors = []
    for length in (5, 12, 12, 40, 33, 60):
        context = tokens[:length]
        starts = [generator.randrange(len(tokens) - 6) for _ in range(20)]
        branches = [tokens[start : start + 6] for start in (length, *starts)]
        branches.append(branches[0][:3] + branches[1][:3])
        scores = cached.tree.score(context, branches)
        for index in (10, -1):
            (whole,) = TokenTree(fresh, np.empty(0)).score([], [context + branches[index]])
            errors += list(np.abs(np.subtract(whole[length:], scores[index])))
    assert cached.tree.tokens_run > layout.SLOTS
    return errors


def test_tree_scores_from_the_cache_equal_those_of_the_full_sequence_within_0001_nats(float_arithmetic):
    assert max(tree_errors(float_arithmetic)) < 0.001


def test_with_int8_activations_they_are_within_015_nats_on_average(stored):
    """A sum taken in another order can round an activation the other way, and thirty layers amplify that."""
    assert np.mean(tree_errors(stored.exported)) < 0.15


def test_only_new_tokens_are_run(model):
    model.score("We went to the", [" market"])
    before = model.tree.tokens_run
    model.score("We went to the market", [" today"])
    assert model.tree.tokens_run == before + 1


def test_more_branches_than_the_cache_holds_are_scored(model):
    endings = [f"{number} red apples and a pear" for number in range(100, 220)]
    scores = model.score("I bought ", endings)
    assert scores[-1] == pytest.approx(model.score("I bought ", endings[-1:])[0], abs=1)


def test_the_window_is_bounded_and_moves_seldom(model):
    text = " ".join(TEXTS * 3)
    starts = [model.window_start(text[:end]) for end in range(0, len(text), 10)]
    assert len(set(starts)) < len(text) / 120
    assert CONTEXT_TOKENS / 2 < len(model.encode(text[model.window_start(text) :])) <= CONTEXT_TOKENS


def test_a_typed_special_token_is_text(model):
    assert len(model.encode("<|endoftext|>")) > 1


@pytest.mark.parametrize("context", ["Hi Ann,\r\n\r\n", "\ufeffHi  Ann, \n", "Hi\u00a0Ann,\u2029"])
def test_line_ends_and_spaces_do_not_change_a_score(model, context):
    assert model.score(context, ["Thanks "]) == model.score("Hi Ann,\n", ["Thanks "])

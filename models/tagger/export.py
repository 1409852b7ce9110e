"""Writes a trained network as the files that the product's `Tagger` reads, with int8 weights."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto
from tokenizers import Tokenizer

from assistant.correction.grammar import tagger
from assistant.lm.architectures.graph import FUSED, Graph
from assistant.lm.runtime.session import Floats
from models.tagger.network import Network


def export(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / tagger.TOKENIZER_FILE), pretty=False)
    _write_embeddings(network, folder / tagger.EMBEDDINGS_FILE)
    graph_path = folder / tagger.GRAPH_FILE
    weights_path = graph_path.with_suffix(".weights")
    weights_path.unlink(missing_ok=True)  # onnx would append to it.
    _GraphWriter(network).write(graph_path)
    weights_path.chmod(graph_path.stat().st_mode)  # onnx makes it private.


def _array(parameter: Any) -> Floats:
    return np.asarray(parameter.detach().numpy(), np.float32)


def _write_embeddings(network: Network, path: Path) -> None:
    embeddings = network.encoder.embeddings
    first_half, second_half = np.hsplit(network.levels.numpy().astype(np.uint8), 2)
    np.savez_compressed(
        path,
        levels=first_half * tagger.EMBEDDING_LEVELS + second_half,
        steps=_array(network.steps).astype(np.float16),
        positions=_array(embeddings.position_embeddings.weight)[: tagger.MOST_PIECES].astype(np.float16),
        cases=_array(embeddings.token_type_embeddings.weight),
    )


class _GraphWriter:
    """The writer of the graph from the summed embeddings to the scores of the tags."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._config = network.encoder.config
        self._graph = Graph()

    def write(self, path: Path) -> None:
        encoder = self._network.encoder
        hidden = self._normed("embeddings", encoder.embeddings.LayerNorm)
        for layer in encoder.encoder.layer:
            hidden = self._added(self._attention(hidden, layer.attention.self), hidden, layer.attention.output)
            inner = self._graph.add("Gelu", [self._linear(hidden, layer.intermediate.dense)])
            hidden = self._added(inner, hidden, layer.output)
        sizes = self._graph.constant(np.array(self._network.head_sizes, np.int64))
        scores = self._linear(hidden, self._network.head)
        self._graph.add("Split", [scores, sizes], "word_tags", "gap_tags", "parts_of_speech", axis=-1)
        self._graph.save(path, {"embeddings": TensorProto.FLOAT}, ["word_tags", "gap_tags"])

    def _attention(self, hidden: str, attention: Any) -> str:
        inputs = [self._linear(hidden, linear) for linear in (attention.query, attention.key, attention.value)]
        return self._graph.add("MultiHeadAttention", inputs, domain=FUSED, num_heads=self._config.num_attention_heads)

    def _added(self, update: str, residual: str, output: Any) -> str:
        """Returns the normed sum of the residual and the update's projection."""
        return self._normed(self._graph.add("Add", [self._linear(update, output.dense), residual]), output.LayerNorm)

    def _linear(self, source: str, linear: Any) -> str:
        product = self._graph.rotating_linear(source, _array(linear.weight))
        return self._graph.add("Add", [product, self._graph.constant(_array(linear.bias))])

    def _normed(self, source: str, norm: Any) -> str:
        constants = [self._graph.constant(_array(parameter)) for parameter in (norm.weight, norm.bias)]
        return self._graph.add("LayerNormalization", [source, *constants], epsilon=self._config.layer_norm_eps)

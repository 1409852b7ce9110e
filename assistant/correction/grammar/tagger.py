"""The tagger: a small network that reads a whole sentence, and says at each token what may be wrong there."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from assistant.correction.grammar.pieces import PieceCutter
from assistant.correction.grammar.tags import GAP_TAGS, KEEP, NOTHING_MISSING, WORD_TAGS
from assistant.lm.runtime.session import Floats, open_graph
from assistant.storage.folders import RESOURCES

TAGGER_FOLDER = RESOURCES / "tagger"
# The graph from "embeddings" to the scores of the "word_tags" and the "gap_tags" at each piece.
GRAPH_FILE = "tagger.onnx"
# "levels" has two values of a piece's embedding in each byte, and "steps" each piece's step between two levels.
# "positions" and "cases" are added to those.
EMBEDDINGS_FILE = "embeddings.npz"
TOKENIZER_FILE = "tokenizer.json"
EMBEDDING_LEVELS = 16
# The longest passage of prose has about half as many.
MOST_PIECES = 160

_TAGS = (*WORD_TAGS, *GAP_TAGS)
_COLUMN_OF_TAG = {tag: column for column, tag in enumerate(_TAGS)}


class TagOdds:
    """The tagger's opinion of one sentence: for each token and tag, the log of its odds against leaving the token."""

    def __init__(self, log_odds: Floats) -> None:
        self._log_odds = log_odds

    def of(self, index: int, tag: str) -> float:
        return float(self._log_odds[index, _COLUMN_OF_TAG[tag]])

    def above(self, least_log_odds: float) -> list[tuple[int, str]]:
        """Returns the index and the tag of each error that has at least these odds, the likeliest first."""
        indexes, columns = np.nonzero(self._log_odds > least_log_odds)
        found = [(int(index), _TAGS[column]) for index, column in zip(indexes, columns, strict=True)]
        errors = [(index, tag) for index, tag in found if tag not in (KEEP, NOTHING_MISSING)]
        return sorted(errors, key=lambda error: -self.of(*error))


class Tagger:
    """The trained tagger under onnxruntime. It needs no language model, so it serves beside any."""

    def __init__(self, folder: Path) -> None:
        self._graph = open_graph(folder / GRAPH_FILE)
        self._cutter = PieceCutter(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))
        with np.load(folder / EMBEDDINGS_FILE) as tables:
            self._levels = tables["levels"]
            self._steps = tables["steps"]
            self._positions = tables["positions"]
            self._cases = tables["cases"]

    def read(self, tokens: Sequence[str]) -> TagOdds | None:
        """Returns the odds of each tag, or None for tokens of too many pieces to be prose."""
        pieces = self._cutter.cut(tokens)
        if len(pieces.ids) > MOST_PIECES:
            return None
        levels = np.hstack(np.divmod(self._levels[pieces.ids], EMBEDDING_LEVELS))
        values = (levels - (EMBEDDING_LEVELS - 1) / 2) * self._steps[pieces.ids, None]
        embeddings = values + self._positions[: len(pieces.ids)] + self._cases[pieces.cases]
        outputs = self._graph.run(["word_tags", "gap_tags"], {"embeddings": embeddings[None].astype(np.float32)})
        at_tokens = [scores[0, pieces.firsts] for scores in outputs]
        return TagOdds(np.hstack([scores - scores[:, :1] for scores in at_tokens]))


@cache
def shipped_tagger() -> Tagger:
    """Returns the tagger that comes with the product. It is loaded at its first use, and shared."""
    return Tagger(TAGGER_FOLDER)

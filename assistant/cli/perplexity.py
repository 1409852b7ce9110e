"""The command `perplexity`, which measures how well the model predicts a file."""

import math
from argparse import Namespace
from collections.abc import Iterator

from assistant.cli.model_loading import load_chosen_models
from assistant.cli.progress import progress_bar
from assistant.cli.streams import read_input
from assistant.errors import UserError

# The text is scored in pieces of up to this length, each from a fresh start.
PIECE_CHARACTERS = 10_000


def run(options: Namespace) -> int:
    text = "\n".join(line for line in read_input(options.file).splitlines() if line.strip())
    model = load_chosen_models(options).model
    measurements = []
    with progress_bar("Scoring", len(text)) as bar:
        for piece in _pieces(text):
            measurements.append(model.measure(piece))
            bar.update(len(piece))
    tokens = sum(measurement.tokens for measurement in measurements)
    if not tokens:
        raise UserError(f"{options.file} has no word that the model knows.")
    log_probability = sum(measurement.log_probability for measurement in measurements)
    print(f"perplexity\t{math.exp(-log_probability / tokens):.1f}")
    print(f"uniform\t{measurements[0].choices}")
    print(f"tokens\t{tokens}")
    print(f"unknown\t{sum(measurement.unknown for measurement in measurements)}")
    return 0


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = _piece_end(text, start)
        yield text[start:end]
        start = end


def _piece_end(text: str, start: int) -> int:
    """A piece ends after a line if it can, and otherwise after a word."""
    limit = start + PIECE_CHARACTERS
    if limit >= len(text):
        return len(text)
    for separator in ("\n", " "):
        index = text.rfind(separator, start, limit)
        if index >= 0:
            return index + 1
    return limit

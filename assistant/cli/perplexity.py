"""typing-assistant perplexity"""

import math
from argparse import Namespace
from collections.abc import Iterator

from assistant.cli.parts import chosen_parts, progress_bar
from assistant.cli.streams import read_input
from assistant.errors import UserError

# The text is scored in pieces of about this many characters, each from a fresh start.
PIECE = 10_000


def run(options: Namespace) -> int:
    text = "\n".join(filter(str.strip, read_input(options.file).splitlines()))
    model = chosen_parts(options).model
    parts = []
    with progress_bar("Scoring", len(text)) as bar:
        for piece in _pieces(text):
            parts.append(model.measure(piece))
            bar.update(len(piece))
    if not (tokens := sum(part.tokens for part in parts)):
        raise UserError(f"{options.file} has no word that the model knows.")
    print(f"perplexity\t{math.exp(-sum(part.log_probability for part in parts) / tokens):.1f}")
    print(f"uniform\t{parts[0].choices}")
    print(f"tokens\t{tokens}")
    print(f"unknown\t{sum(part.unknown for part in parts)}")
    return 0


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        limit = start + PIECE
        end = limit if limit >= len(text) else text.rfind("\n", start, limit) + 1 or text.rfind(" ", start, limit) + 1
        yield text[start : end or limit]
        start = end or limit

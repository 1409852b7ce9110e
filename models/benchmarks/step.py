"""One cached step of our runtime beside plain transformers: python -m models.benchmarks.step"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import torch

from assistant.language.neural.export import load_reference
from assistant.language.neural.model import NeuralModel
from assistant.language.neural.prepare import prepare
from assistant.language.neural.store import StoredModel
from models.benchmarks.data import table

CONTEXT = list(range(1000, 1040))
REPEATS = 60


def _median_seconds(step: Callable[[int], object]) -> float:
    times = []
    for repeat in range(REPEATS):
        start = time.perf_counter()
        step(repeat)
        times.append(time.perf_counter() - start)
    return median(times)


@torch.inference_mode()
def plain_step(stored: StoredModel, tokens: int = 1) -> float:
    """Seconds for new tokens on a cached context, in fp32."""
    model = load_reference(Path(stored.source) if stored.is_local else stored.download)
    cache = model(torch.tensor([CONTEXT]), use_cache=True).cache

    def step(repeat: int) -> None:
        model(torch.full((1, tokens), 2000 + repeat), cache=cache)
        cache.crop(-tokens)

    return _median_seconds(step)


def _our_step(model: NeuralModel, tokens: int, repeat: int) -> None:
    # The first token is new each time, so nothing but the context comes from the cache.
    model.tree.score(CONTEXT, [[2000 + 100 * tokens + repeat] * (tokens + 1)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="fast")
    stored = StoredModel.named(parser.parse_args().model)
    prepare(stored, lambda progress: None)
    model = NeuralModel(stored.exported)
    rows = []
    for tokens in (1, 8, 32):
        ours, plain = _median_seconds(partial(_our_step, model, tokens)), plain_step(stored, tokens)
        rows.append((tokens, f"{ours * 1000:.1f}", f"{plain * 1000:.1f}", f"{plain / ours:.1f}"))
    table(("New tokens, on 40 cached", "Ours, ms", "Plain transformers, ms", "Times faster"), rows)


if __name__ == "__main__":
    main()

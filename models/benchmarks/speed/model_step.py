"""One cached step of each runtime. They take turns, so that a busy moment on the machine slows all alike."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from statistics import median

from assistant.lm.neural.model import NeuralModel
from models.benchmarks.plain_step import CONTEXT
from models.benchmarks.speed.peers import Runtime

SIZES = (1, 8, 32)
ROUNDS, REPEATS = 5, 8


def step_seconds(model: NeuralModel, peers: Mapping[str, Runtime]) -> dict[str, dict[int, float]]:
    """Each runs new tokens on a cached context, and gives the distribution after the last."""
    steps: dict[str, Callable[[list[int]], object]] = {"Ours": lambda tokens: model.tree.distribution(CONTEXT + tokens)}
    for name, peer in peers.items():
        peer.run(0, CONTEXT)
        steps[name] = lambda tokens, peer=peer: peer.run(len(CONTEXT), tokens)  # type: ignore[misc]
    times: dict[tuple[str, int], list[float]] = defaultdict(list)
    for _ in range(ROUNDS):
        for size in SIZES:
            for name, step in steps.items():
                for _ in range(REPEATS):
                    model.tree.keep_only(CONTEXT)  # Nothing but the context comes from any cache.
                    start = time.perf_counter()
                    step([2000] * size)
                    times[name, size].append(time.perf_counter() - start)
    return {name: {size: median(times[name, size]) for size in SIZES} for name in steps}

"""The time of one model step in each runtime: new tokens on a cached context, up to the distribution after the last."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from statistics import median

from assistant.lm.runtime.neural_model import NeuralModel
from models.benchmarks.plain_step import CONTEXT, NEW_TOKEN
from models.benchmarks.speed.peers import PeerRuntime

TOKEN_COUNTS = (1, 8, 32)
ROUNDS = 5
REPEATS = 8


def step_seconds(model: NeuralModel, peers: Mapping[str, PeerRuntime]) -> dict[str, dict[int, float]]:
    """For each runtime, the median time by the number of new tokens.

    The runtimes take turns, so that a busy moment on the machine slows all alike.
    """
    steps: dict[str, Callable[[list[int]], object]] = {"Ours": lambda tokens: model.tree.distribution(CONTEXT + tokens)}
    for name, peer in peers.items():
        peer.run(0, CONTEXT)
        steps[name] = partial(peer.run, len(CONTEXT))
    seconds: dict[tuple[str, int], list[float]] = defaultdict(list)
    for _ in range(ROUNDS):
        for count in TOKEN_COUNTS:
            for name, step in steps.items():
                for _ in range(REPEATS):
                    model.tree.keep_only(CONTEXT)  # Nothing but the context comes from any cache.
                    start = time.perf_counter()
                    step([NEW_TOKEN] * count)
                    seconds[name, count].append(time.perf_counter() - start)
    return {name: {count: median(seconds[name, count]) for count in TOKEN_COUNTS} for name in steps}

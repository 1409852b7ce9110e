"""The part `thread`, which times a reply to a long thread: its first suggestion, and its other keys."""

from collections.abc import Callable, Sequence

import numpy as np

from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY, MOST_MESSAGE_CHARACTERS, Surroundings
from models.benchmarks.product import default_model_set
from models.benchmarks.report import milliseconds, print_table
from models.benchmarks.speed.latency import Latencies, TimedEngine

REPLIES = 40
# From the lines of a thread, the surroundings of the reply to it.
_KINDS: dict[str, Callable[[Sequence[str]], Surroundings]] = {
    "Nothing": lambda _: Surroundings(),
    "A chat": lambda lines: Surroundings(messages="".join(lines)[-MOST_MESSAGE_CHARACTERS:]),
    "A quoted mail": lambda lines: Surroundings(later="> ".join(["\n", *lines])[:MOST_CHARACTERS_EACH_WAY]),
}


def print_latency_in_threads(lines: Sequence[str]) -> None:
    """The first key comes before the model has read ahead. No thread is in its cache, as each has other lines."""
    engines = {name: TimedEngine(default_model_set("fast")) for name in _KINDS}
    first_keys = {name: Latencies() for name in _KINDS}
    other_keys = {name: Latencies() for name in _KINDS}
    for index, reply in enumerate(lines[:REPLIES]):
        thread = [*lines[REPLIES + index :], *lines[REPLIES : REPLIES + index]]
        for name, engine in engines.items():
            engine.begin_reply(_KINDS[name](thread))
            first_keys[name] += engine.type(reply[0])
            other_keys[name] += engine.type(reply[1:])
    rows = []
    for name in _KINDS:
        figures_s = *np.percentile(first_keys[name].keys_s, (50, 100)), np.percentile(other_keys[name].keys_s, 95)
        rows.append((name, *(milliseconds(seconds, 1) for seconds in figures_s)))
    print_table(("A reply to", "First suggestion, median ms", "Slowest, ms", "Other keys, p95 ms"), rows)

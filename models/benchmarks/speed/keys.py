"""The part `keys`: the latency of a model step and of a key beside the peers, and the figures that have targets."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from assistant.lm.runtime.neural_model import NeuralModel
from assistant.lm.store.stored_model import StoredModel
from assistant.service.model_set import ModelSet
from models.benchmarks.data import read_case_set, read_text_set
from models.benchmarks.presage import Presage
from models.benchmarks.product import default_model_set
from models.benchmarks.report import milliseconds, print_table
from models.benchmarks.speed.chart import draw_chart
from models.benchmarks.speed.latency import Latencies, TimedEngine, time_peer
from models.benchmarks.speed.memory import predict_peak_megabytes
from models.benchmarks.speed.model_step import TOKEN_COUNTS, step_seconds
from models.benchmarks.speed.peers import WORDS_SUGGESTED, LlamaCpp, PeerRuntime, TokenSuggester, Transformers

OURS = "Ours"
PERCENTILES = (50, 95, 99)
# How much is typed into the real tray and into `predict`, how much `correct` is given, and how many lines with slips
# are typed.
TRAY_KEYS = 600
PREDICT_KEYS = 1200
CORRECTED_WORDS = 2000
SLIP_LINES = 120


def print_key_latency(data: Path, lines: Sequence[str], idle_s: int, chart: Path | None) -> None:
    """Types the lines into every system, and prints the three tables."""
    models = default_model_set("fast")
    stored = StoredModel.named("fast")
    runtimes: dict[str, PeerRuntime] = {
        "llama.cpp": LlamaCpp(stored.download),
        "Transformers": Transformers(stored.download),
    }
    steps = step_seconds(NeuralModel(stored.exported), runtimes)
    _print_steps(steps)
    plain_step_s = steps["Transformers"][1]

    text = "".join(lines)
    peers = {name: TokenSuggester(runtime, stored.download).suggest for name, runtime in runtimes.items()}
    latencies = _type_in_turns(lines, TimedEngine(models), peers | {"Presage": Presage(WORDS_SUGGESTED).suggest})
    _print_percentiles(latencies, len(text))

    keys_s = latencies.pop(OURS).keys_s
    fixes_s = _fix_latencies(data, models)
    words_per_step = _words_corrected_per_second(data, models) * plain_step_s
    predict_megabytes = predict_peak_megabytes(text[:PREDICT_KEYS])
    tray = _measure_tray(text[:TRAY_KEYS], idle_s)
    painted_s = tray["painted"]

    def in_steps(seconds: list[float], percentile: int) -> str:
        latency_s = float(np.percentile(seconds, percentile))
        return f"{latency_s / plain_step_s:.3f} plain steps ({milliseconds(latency_s, 1)} ms)"

    measures = {
        "p50 latency per key, in the engine": in_steps(keys_s, 50),
        "p95 latency per key, in the engine": in_steps(keys_s, 95),
        f"p95 latency from key press to overlay (n = {len(painted_s)})": in_steps(painted_s, 95),
        f"p95 latency from space to fix (n = {len(fixes_s)})": in_steps(fixes_s, 95),
        f"Throughput of `correct` on {CORRECTED_WORDS:,} words": f"{words_per_step:.1f} words per plain step",
        "Peak resident memory of `predict`": f"{predict_megabytes:.0f} MB",
    }
    print_table(("Measure", "Result"), (measures | tray["others"]).items())
    if chart:
        ours = {"Ours, in the engine": keys_s, "Ours, key press to overlay": painted_s}
        draw_chart(ours, {name: each.keys_s for name, each in latencies.items()}, chart)


def _print_steps(steps: Mapping[str, Mapping[int, float]]) -> None:
    rows = []
    for name, by_count in steps.items():
        rows.append((name, *(milliseconds(seconds, 1) for seconds in by_count.values())))
    print_table(("Step latency by new tokens, ms", *map(str, TOKEN_COUNTS)), rows)


def _type_in_turns(
    lines: Sequence[str], engine: TimedEngine, peers: Mapping[str, Callable[[str], object]]
) -> dict[str, Latencies]:
    """The systems take each line in turn, so that a busy moment on the machine slows all alike."""
    latencies = {name: Latencies() for name in (OURS, *peers)}
    text = ""
    for line in lines:
        line_start = len(text)
        text += line
        latencies[OURS] += engine.type(line)
        for name, suggest in peers.items():
            latencies[name] += time_peer(suggest, text, line_start)
    return latencies


def _print_percentiles(latencies: Mapping[str, Latencies], key_count: int) -> None:
    rows = []
    for name, each in latencies.items():
        figures_s = [*np.percentile(each.keys_s, PERCENTILES), each.busy_s / key_count]
        rows.append((name, *(milliseconds(seconds, 2) for seconds in figures_s)))
    columns = [f"p{percentile}" for percentile in PERCENTILES]
    print_table((f"Latency over {key_count:,} keys, ms", *columns, "Total work per key"), rows)


def _fix_latencies(data: Path, models: ModelSet) -> list[float]:
    cases = read_case_set(data, "keyboard-slips")[:SLIP_LINES]
    text = "".join(f"{case['typed']} \n" for case in cases)
    return TimedEngine(models).type(text).fixes_s


def _words_corrected_per_second(data: Path, models: ModelSet) -> float:
    blogs = "\n".join(read_text_set(data, "hc-blogs"))
    text = " ".join(blogs.split(" ")[:CORRECTED_WORDS])
    start = time.perf_counter()
    models.corrector.fixes(text)
    return len(text.split()) / (time.perf_counter() - start)


def _measure_tray(text: str, idle_s: int) -> Any:
    """Types the text into the real tray app, in a process of its own and on the tests' desktop."""
    # Users have compiled modules, so it may write them.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, "-m", "tests.desktop.measure", str(idle_s)]
    return json.loads(subprocess.check_output(command, input=text.encode(), env=environment))

"""Speed and memory, beside the peers: python -m models.benchmarks.speed DATA"""

import json
import os
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from assistant.lm.neural.model import NeuralModel
from assistant.lm.neural.store import StoredModel
from models.benchmarks.data import lines, parser, table
from models.benchmarks.presage import presage
from models.benchmarks.product import assemble
from models.benchmarks.speed import growth
from models.benchmarks.speed.replay import Replay, Times

PARTS = ("keys", "growth", "memory")
TRAY_KEYS, CORRECTED_WORDS, SLIP_LINES = 600, 2000, 120


def _timed(suggest: Callable[[str], object], text: str, start: int) -> Times:
    times = Times()
    for end in range(start + 1, len(text) + 1):
        began = time.perf_counter()
        suggest(text[max(0, end // 1024 - 1) * 1024 : end])
        times.keys.append(time.perf_counter() - began)
    times.busy = sum(times.keys)
    return times


def _tray(text: str, idle: int) -> Any:
    """In a process of its own, on the tests' desktop. Users have compiled modules, so it may write them."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, "-m", "tests.desktop.measure", str(idle)]
    return json.loads(subprocess.check_output(command, input=text.encode(), env=environment))


def keys(options: Namespace, email: list[str]) -> None:
    from models.benchmarks.speed.chart import draw  # These weigh more than all that `memory` measures.
    from models.benchmarks.speed.peers import LlamaCpp, Runtime, TokenSuggester, Transformers
    from models.benchmarks.speed.steps import SIZES, step_seconds

    parts, stored = assemble("fast"), StoredModel.named("fast")
    runtimes: dict[str, Runtime] = {
        "llama.cpp": LlamaCpp(stored.download),
        "Transformers": Transformers(stored.download),
    }
    steps = step_seconds(NeuralModel(stored.exported), runtimes)
    step = steps["Transformers"][1]
    table(
        ("New tokens, ms", *map(str, SIZES)),
        [(n, *(f"{1000 * t:.1f}" for t in its.values())) for n, its in steps.items()],
    )

    suggesters = {name: TokenSuggester(runtime, stored.download) for name, runtime in runtimes.items()}
    peers: dict[str, Callable[[str], object]] = {**suggesters, "Presage": presage(3)}
    replay, text, times = Replay(parts), "", {name: Times() for name in ("Ours", *peers)}
    for line in email:  # They take turns here too.
        text += line
        times["Ours"] += replay.type(line)
        for name, suggest in peers.items():
            times[name] += _timed(suggest, text, len(text) - len(line))
    rows = [
        (name, *(f"{1000 * t:.2f}" for t in (*np.percentile(its.keys, [50, 95, 99]), its.busy / len(text))))
        for name, its in times.items()
    ]
    table((f"{len(text):,} keys, ms", "Median", "95th percentile", "99th", "All work for each key"), rows)

    slips = (json.loads(line)["typed"] for line in lines(options.data / "measure/keyboard-slips.jsonl")[:SLIP_LINES])
    fixes = Replay(parts).type("".join(f"{typed} \n" for typed in slips)).fixes
    long = " ".join("\n".join(lines(options.data / "measure/hc-blogs.txt")).split(" ")[:CORRECTED_WORDS])
    began = time.perf_counter()
    parts.corrector.fixes(long)
    rate = len(long.split()) / (time.perf_counter() - began)
    predict, tray = growth.predict_megabytes(text[: 2 * TRAY_KEYS]), _tray(text[:TRAY_KEYS], options.idle)

    def in_steps(seconds: list[float], percentile: int) -> str:
        value = np.percentile(seconds, percentile)
        return f"{value / step:.3f} plain steps ({1000 * value:.1f} ms)"

    measures = {
        "Median key, in the engine": in_steps(times["Ours"].keys, 50),
        "95th percentile key": in_steps(times["Ours"].keys, 95),
        f"Key press to painted overlay, 95th percentile of {len(tray['painted'])}": in_steps(tray["painted"], 95),
        f"Fix shown after the space, 95th percentile of {len(fixes)}": in_steps(fixes, 95),
        f"`correct` on {CORRECTED_WORDS:,} words": f"{rate * step:.1f} words a plain step",
        "Peak resident memory of `predict`": f"{predict:.0f} MB",
    }
    table(("Measure", "Result"), (measures | tray["others"]).items())
    if options.chart:
        ours = {"Ours, in the engine": times.pop("Ours").keys, "Ours, key press to painted overlay": tray["painted"]}
        draw(ours | {name: its.keys for name, its in times.items()}, options.chart)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    arguments.add_argument("--lines", type=int, help="of email.txt (default: all)")
    arguments.add_argument("--keys", type=int, default=200_000, help="for the part `memory`")
    arguments.add_argument("--idle", type=int, default=60, help="seconds")
    arguments.add_argument("--chart", type=Path, help="a PNG file to draw")
    options = arguments.parse_args()
    email = [f"{line}\n" for line in lines(options.data / "measure/email.txt")]
    if "memory" in options.parts:  # First, while this process holds nothing else.
        growth.memory_over_keys(
            assemble(options.model), (options.data / "measure/hc-blogs.txt").read_text(), options.keys
        )
    if "keys" in options.parts:
        keys(options, email[: options.lines])
    if "growth" in options.parts:
        growth.time_per_key("".join(email[:30]), "".join(email[30:]))


if __name__ == "__main__":
    main()

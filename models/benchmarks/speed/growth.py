"""Whether cost grows with use."""

import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from string import ascii_lowercase

import psutil

from assistant.personal.store import PersonalStore
from assistant.service.model_set import ModelSet
from models.benchmarks.data import table
from models.benchmarks.product import assemble
from models.benchmarks.speed.replay import Replay, Times

LEARNED_WORDS = 200_000
DOCUMENT_BYTES = 1_000_000


def time_per_key(text: str, earlier: str) -> None:
    """`text` is typed after some of `earlier`. Each case has a model of its own, with an empty cache."""
    long = (earlier * (DOCUMENT_BYTES // len(earlier) + 1))[-DOCUMENT_BYTES:] + "\n"
    choose = random.Random(0)
    words = {"".join(choose.choices(ascii_lowercase, k=choose.randint(6, 10))) for _ in range(LEARNED_WORDS + 100)}
    full = PersonalStore(in_memory=True)
    full.counts.restore([(word, choose.randint(3, 50)) for word in sorted(words)[:LEARNED_WORDS]])
    cases = {
        "After 2,000 characters": Replay(assemble("fast"), long[-2000:]),
        "After 1 MB": Replay(assemble("fast"), long),
        f"With {LEARNED_WORDS:,} learned words": Replay(replace(assemble("fast"), store=full), long[-2000:]),
    }
    times: dict[str, Times] = {name: Times() for name in cases}
    for line in text.splitlines(keepends=True):
        for name, replay in cases.items():
            times[name] += replay.type(line)
    rows = [
        (name, f"{1000 * median(its.keys):.2f}", f"{1000 * its.busy / len(text):.1f}") for name, its in times.items()
    ]
    table(("Typing the same text", "Median key, ms", "All work for each key, ms"), rows)


def memory_over_keys(parts: ModelSet, text: str, keys: int) -> None:
    replay, typed, sizes = Replay(parts), itertools.cycle(text), []
    for _ in range(5):
        for _ in range(keys // 5000):
            replay.type("".join(itertools.islice(typed, 1000)))
        sizes.append(f"{psutil.Process().memory_info().rss / 1e6:.0f}")
    table((f"Keys, {parts.settings.model}", *(f"{keys // 5 * n:,}" for n in range(1, 6))), [("Resident, MB", *sizes)])


def predict_megabytes(text: str) -> float:
    """The command's peak, as it is given the text key by key."""

    def lines() -> Iterator[bytes]:
        return (json.dumps({"before": text[:end]}).encode() + b"\n" for end in range(len(text)))

    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        command = [sys.executable, "-m", "assistant", "predict", "--jsonl"]
        with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            assert child.stdin
            assert child.stdout
            for line in lines():
                child.stdin.write(line)
                child.stdin.flush()
                child.stdout.readline()
            status = Path(f"/proc/{child.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

"""The part `memory`, which shows whether memory grows with use, and the peak memory of `predict`."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from assistant.service.model_set import ModelSet
from models.benchmarks.report import print_table
from models.benchmarks.speed.latency import TimedEngine

READINGS = 5
KEYS_AT_A_TIME = 1000


def print_memory_over_keys(models: ModelSet, text: str, keys: int) -> None:
    """Types that many keys of the text, again and again, and reads this process's memory at even intervals."""
    engine = TimedEngine(models)
    endless_text = itertools.cycle(text)
    keys_per_reading = keys // READINGS
    header = [f"Keys typed, {models.settings.model}"]
    row = ["Resident memory, MB"]
    for reading in range(1, READINGS + 1):
        for _ in range(keys_per_reading // KEYS_AT_A_TIME):
            engine.type("".join(itertools.islice(endless_text, KEYS_AT_A_TIME)))
        header.append(f"{reading * keys_per_reading:,}")
        row.append(f"{psutil.Process().memory_info().rss / 1e6:.0f}")
    print_table(header, [row])


def predict_peak_megabytes(text: str) -> float:
    """The peak resident memory of `predict`, as it is given the text key by key."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"XDG_CONFIG_HOME": folder, "XDG_DATA_HOME": folder}
        command = [sys.executable, "-m", "assistant", "predict", "--jsonl"]
        with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            assert child.stdin
            assert child.stdout
            for end in range(len(text)):
                child.stdin.write(json.dumps({"before": text[:end]}).encode() + b"\n")
                child.stdin.flush()
                child.stdout.readline()
            status = Path(f"/proc/{child.pid}/status").read_text()
    _, _, after_label = status.partition("VmHWM:")  # The line reads "VmHWM:   366212 kB".
    kibibytes = int(after_label.split()[0])
    return kibibytes * 1024 / 1e6

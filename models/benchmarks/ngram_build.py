"""The benchmark of `models build` on a large corpus: python -m models.benchmarks.ngram_build DATA"""

import argparse
import importlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from assistant.host import IS_LINUX
from assistant.lm.ngram.mapped import MappedCounts
from models.benchmarks.data import HC_SOURCES, read_text_set
from models.benchmarks.report import print_table

SEED = 40
CORPUS_COPIES = (1, 10)
# Each further copy of the corpus has this share of its words drawn anew, so that it brings new n-grams.
REDRAWN_SHARE = 0.5
# They are drawn from one line in this many.
DRAWN_FROM_ONE_LINE_IN = 10


def _write_corpus(path: Path, lines: Sequence[str], copies: int, random: Random) -> int:
    """Writes that many copies of the lines. Returns the number of words."""
    pool = [word for line in lines[::DRAWN_FROM_ONE_LINE_IN] for word in line.split()]
    word_count = 0
    with path.open("w", encoding="utf-8") as file:
        for copy in range(copies):
            for line in lines:
                words = line.split()
                if copy > 0:
                    words = [random.choice(pool) if random.random() < REDRAWN_SHARE else word for word in words]
                print(" ".join(words), file=file)
                word_count += len(words)
    return word_count


def _children_peak_megabytes() -> float:
    """The most memory that any child process has held so far."""
    # Windows has no such module, and the type checker is run for Windows too.
    resource = importlib.import_module("resource")
    kilobytes: int = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return kilobytes / 1e3


def _measure_build(corpus: Path, cache: Path) -> list[float]:
    """The build's seconds and peak megabytes, the file's megabytes, and the milliseconds that it takes to open."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "assistant", "models", "build", "large", str(corpus)]
    subprocess.run(command, env=os.environ | {"XDG_CACHE_HOME": str(cache)}, check=True, capture_output=True)
    built = time.perf_counter()
    (path,) = cache.rglob("*.ngrams")
    MappedCounts(path).followers(["one", "of", "the"])
    opened = time.perf_counter()
    return [built - start, _children_peak_megabytes(), path.stat().st_size / 1e6, 1000 * (opened - built)]


def main() -> None:
    if not IS_LINUX:
        sys.exit("This reads the peak memory as Linux gives it.")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    lines = [line for source in HC_SOURCES for line in read_text_set(data, f"hc-{source}.train")]
    random = Random(SEED)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.txt")
        for copies in CORPUS_COPIES:
            word_count = _write_corpus(corpus, lines, copies, random)
            figures = [word_count / 1e6, *_measure_build(corpus, Path(folder))]
            rows.append([f"{figure:.0f}" for figure in figures])
    print_table(("Million words", "Build time, s", "Peak memory, MB", "File size, MB", "Load time, ms"), rows)


if __name__ == "__main__":
    main()

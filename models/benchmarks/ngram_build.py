"""What `models build` takes for a large corpus: python -m models.benchmarks.ngram_build DATA"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from assistant.lm.ngram.mapped import MappedCounts
from models.benchmarks.data import lines, table
from models.benchmarks.next_word import SOURCES

# Each further copy of the corpus has this share of its words drawn anew, so that it brings new n-grams.
REDRAWN = 0.5


def main() -> None:
    if sys.platform != "linux":
        sys.exit("This reads the peak memory as Linux gives it.")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data, random = parser.parse_args().data, Random(40)
    text = [line for source in SOURCES for line in lines(data / f"measure/hc-{source}.train.txt")]
    words = [word for line in text[::10] for word in line.split()]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, 10):
            corpus, count = Path(folder, "corpus.txt"), 0
            with corpus.open("w", encoding="utf-8") as file:
                for copy in range(copies):
                    for line in text:
                        drawn = [
                            random.choice(words) if copy and random.random() < REDRAWN else w for w in line.split()
                        ]
                        print(" ".join(drawn), file=file)
                        count += len(drawn)
            start = time.perf_counter()
            command = [sys.executable, "-m", "assistant", "models", "build", "large", str(corpus)]
            subprocess.run(command, env=os.environ | {"XDG_CACHE_HOME": folder}, check=True, capture_output=True)
            built = time.perf_counter()
            (path,) = Path(folder).rglob("*.ngrams")
            MappedCounts(path).followers(["one", "of", "the"])
            opened = time.perf_counter()
            peak, size = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e3, path.stat().st_size / 1e6
            rows.append([f"{x:.0f}" for x in (count / 1e6, built - start, peak, size, 1000 * (opened - built))])
    table(("Million words", "Build, s", "Peak memory, MB", "File, MB", "Open, ms"), rows)


if __name__ == "__main__":
    main()

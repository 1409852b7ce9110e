"""The seeded suite of 900 correction cases."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from random import Random

from models.benchmarks.data import cases, lines
from models.misspellings import read_misspellings
from models.noise import STRENGTHS, Noise

SEED = 900
SIZES = {"light": 150, "medium": 150, "heavy": 150, "extreme": 100}


@dataclass(frozen=True)
class Case:
    category: str
    typed: str
    references: list[str]


def is_held_out(sentence: str) -> bool:
    """Nothing may be fitted on a twentieth of Tatoeba, chosen by the sentence itself."""
    return zlib.crc32(sentence.encode()) % 20 == 0


def build_suite(data: Path) -> list[Case]:
    random = Random(SEED)
    noise = Noise(read_misspellings(data / "train", held_out=True), random)
    # The file also has lines in other scripts, which would take no noise.
    pool = sorted({line for line in lines(data / "train/tatoeba.txt") if is_held_out(line) and line.isascii()})
    random.shuffle(pool)

    def noisy(category: str, text: str, strength: str) -> Case:
        return Case(category, noise.add(text, STRENGTHS[strength]), [text])

    suite = [Case("no change", text, [text]) for text in (pool.pop() for _ in range(100))]
    suite += [noisy(name, pool.pop(), name) for name, size in SIZES.items() for _ in range(size)]
    for _ in range(100):
        suite.append(noisy("paragraph", " ".join(pool.pop() for _ in range(random.randint(2, 4))), "light"))
    grammar = random.sample(cases(data, "learner-grammar"), 150)
    return suite + [Case("grammar", case["typed"], case["references"]) for case in grammar]

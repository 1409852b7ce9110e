"""The seeded suite of 900 correction cases: clean sentences, the same with noise, and learners' grammar."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from models.benchmarks.data import read_case_set
from models.benchmarks.metrics import Correct, TextScores, text_scores
from models.misspellings import read_misspellings
from models.noise import STRENGTHS, Noise
from models.text_files import read_lines

SEED = 900
CLEAN_CASES = 100
# For each strength of noise.
NOISY_CASES = {"light": 150, "medium": 150, "heavy": 150, "extreme": 100}
PARAGRAPH_CASES = 100
PARAGRAPH_SENTENCES = (2, 4)
GRAMMAR_CASES = 150
HELD_OUT_ONE_IN = 20
# The category that stands for the whole suite.
ALL_CATEGORIES = "all"


@dataclass(frozen=True)
class SuiteCase:
    """A typed text, with every text that would be a right correction of it."""

    category: str
    typed: str
    references: list[str]


def is_held_out(sentence: str) -> bool:
    """Whether the sentence is in the twentieth of Tatoeba that nothing may be fitted on. Its own letters decide."""
    return zlib.crc32(sentence.encode()) % HELD_OUT_ONE_IN == 0


def build_suite(data: Path) -> list[SuiteCase]:
    random = Random(SEED)
    noise = Noise(read_misspellings(data / "train", held_out=True), random)
    # The file also has lines in other scripts, which would take no noise.
    pool = sorted({line for line in read_lines(data / "train/tatoeba.txt") if is_held_out(line) and line.isascii()})
    random.shuffle(pool)

    def noisy(category: str, text: str, strength: str) -> SuiteCase:
        return SuiteCase(category, noise.add(text, STRENGTHS[strength]), [text])

    suite = []
    for _ in range(CLEAN_CASES):
        sentence = pool.pop()
        suite.append(SuiteCase("no change", sentence, [sentence]))
    for strength, count in NOISY_CASES.items():
        suite += [noisy(strength, pool.pop(), strength) for _ in range(count)]
    for _ in range(PARAGRAPH_CASES):
        sentences = [pool.pop() for _ in range(random.randint(*PARAGRAPH_SENTENCES))]
        suite.append(noisy("paragraph", " ".join(sentences), "light"))
    for case in random.sample(read_case_set(data, "learner-grammar"), GRAMMAR_CASES):
        suite.append(SuiteCase("grammar", case["typed"], case["references"]))
    return suite


def by_category(suite: Sequence[SuiteCase]) -> dict[str, list[SuiteCase]]:
    """The cases of each category, and last all of them together."""
    categories: dict[str, list[SuiteCase]] = {}
    for case in suite:
        categories.setdefault(case.category, []).append(case)
    return categories | {ALL_CATEGORIES: list(suite)}


def score_cases(correct: Correct, cases: Sequence[SuiteCase]) -> TextScores:
    return text_scores([(case.typed, case.references, correct(case.typed)) for case in cases])

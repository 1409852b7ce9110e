"""The recipe for seeded pairs of typed and meant text, to train a corrector: python -m models.training.pairs"""

import argparse
import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from assistant.english.lexicon import Lexicon
from assistant.errors import UserError
from models.misspellings import read_misspellings
from models.noise import STRENGTHS, Noise
from models.text_files import read_lines
from models.training.command import positive_int, run_recipe
from models.training.grammar_noise import GrammarNoise
from models.training.sentences import MOST_TEXT_BYTES, SPLIT_PERCENTAGES, sentences_of, split_of, usable_sentences

CATEGORY_WEIGHTS = {"sentence": 48, "paragraph": 22, "grammar": 26, "unchanged": 5}
PARAGRAPH_SENTENCES = (2, 4)
MOST_ATTEMPTS = 200
# The files that --data is expected to hold, with their licences.
KNOWN_TEXTS = {
    "tatoeba.txt": "CC BY 2.0 (Tatoeba)",
    "common-voice.txt": "CC0 (Mozilla Common Voice)",
    "taskmaster.txt": "CC BY 4.0 (Google Taskmaster)",
}
MISSPELLINGS_LICENCE = "MIT (client9/misspell)"


class TrainingPair(NamedTuple):
    """A text as it was typed, and as it was meant."""

    typed: str
    meant: str


@dataclass(frozen=True)
class SourceFile:
    """A file that the pairs are made from."""

    path: Path
    licence: str

    def manifest_entry(self) -> dict[str, str]:
        with self.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return {"file": self.path.name, "licence": self.licence, "sha256": digest}


def read_grammar_pairs(path: Path, most_lines: int) -> dict[str, list[TrainingPair]]:
    """The first pairs of a C4_200M-style file, by split. A line has the wrong text, a tab, and the right one."""
    by_split: dict[str, list[TrainingPair]] = {name: [] for name in SPLIT_PERCENTAGES}
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(islice(file, most_lines), 1):
            if not line.strip():
                continue
            fields = [field.strip() for field in line.split("\t")]
            if len(fields) != len(TrainingPair._fields) or not all(fields):
                raise UserError(f"Line {number} of {path} is not a wrong text, a tab and a right text.")
            pair = TrainingPair(*fields)
            splits = set(map(split_of, sentences_of(pair.meant)))
            if len(splits) == 1 and pair.typed != pair.meant:
                by_split[splits.pop()].append(pair)
    return by_split


class PairMaker:
    """The source of one split's pairs. No sentence comes a second time before each has come once."""

    def __init__(
        self,
        sentences: list[str],
        grammar_pairs: list[TrainingPair],
        noise: Noise,
        grammar_noise: GrammarNoise,
        random: Random,
    ) -> None:
        self._random = random
        self._noise = noise
        self._grammar_noise = grammar_noise
        self._sentences = self._endless(sentences)
        self._grammar_pairs = iter(grammar_pairs)

    def make(self, category: str) -> TrainingPair:
        """A pair that is short enough, and that has an error unless the category is "unchanged"."""
        needs_error = category != "unchanged"
        for _ in range(MOST_ATTEMPTS):
            pair = self._attempt(category)
            has_error = pair.typed != pair.meant
            if has_error == needs_error and all(len(text.encode()) <= MOST_TEXT_BYTES for text in pair):
                return pair
        raise UserError(
            f"The sentences are too long or too plain to make a {category} pair of {MOST_TEXT_BYTES} bytes."
        )

    def _attempt(self, category: str) -> TrainingPair:
        if category == "grammar" and (given := next(self._grammar_pairs, None)):
            return given
        sentence_count = self._random.randint(*PARAGRAPH_SENTENCES) if category == "paragraph" else 1
        meant = " ".join(islice(self._sentences, sentence_count))
        if category == "unchanged":
            return TrainingPair(meant, meant)
        if category == "grammar":
            return TrainingPair(self._grammar_noise.add(meant), meant)
        strength = self._random.choice(list(STRENGTHS.values()))
        return TrainingPair(self._noise.add(meant, strength), meant)

    def _endless(self, sentences: list[str]) -> Iterator[str]:
        while True:
            self._random.shuffle(sentences)
            yield from sentences


def _sentences_by_split(texts: list[SourceFile], lexicon: Lexicon, random: Random) -> dict[str, list[str]]:
    sentences = usable_sentences([line for text in texts for line in read_lines(text.path)], lexicon, random)
    by_split: dict[str, list[str]] = {name: [] for name in SPLIT_PERCENTAGES}
    for sentence in sentences:
        by_split[split_of(sentence)].append(sentence)
    if not all(by_split.values()):
        raise UserError(f"{len(sentences)} English sentences are too few for three splits. Give --data or more --text.")
    return by_split


def _write_split(path: Path, maker: PairMaker, size: int, random: Random) -> dict[str, int]:
    """Writes that many pairs. Returns how many there are of each category."""
    categories = random.choices(list(CATEGORY_WEIGHTS), list(CATEGORY_WEIGHTS.values()), k=size)
    lines = [json.dumps({"category": category, **maker.make(category)._asdict()}) + "\n" for category in categories]
    path.write_text("".join(lines), encoding="ascii")
    return dict(sorted(Counter(categories).items()))


def build(options: argparse.Namespace) -> None:
    """Writes a file of pairs for each split, and a manifest of what they were made from."""
    texts = [SourceFile(Path(file), licence) for file, licence in options.text]
    error_sources = []
    grammar_pairs = {}
    misspellings = []
    if options.grammar:
        file, licence = options.grammar
        error_sources.append(SourceFile(Path(file), licence))
        grammar_pairs = read_grammar_pairs(Path(file), most_lines=2 * options.size)
    if options.data:
        texts += [SourceFile(options.data / name, licence) for name, licence in KNOWN_TEXTS.items()]
        error_sources.append(SourceFile(options.data / "misspellings.tsv", MISSPELLINGS_LICENCE))
        misspellings = read_misspellings(options.data, held_out=False)
    random = Random(options.seed)
    lexicon = Lexicon()
    sentences = _sentences_by_split(texts, lexicon, random)

    options.out.mkdir(parents=True, exist_ok=True)
    noise = Noise(misspellings, random)
    grammar_noise = GrammarNoise(lexicon, random)
    counts = {}
    for name, percentage in SPLIT_PERCENTAGES.items():
        maker = PairMaker(sentences[name], grammar_pairs.get(name, []), noise, grammar_noise, random)
        size = max(1, options.size * percentage // 100)
        counts[name] = _write_split(options.out / f"{name}.jsonl", maker, size, random)
    sources = [source.manifest_entry() for source in texts + error_sources]
    manifest = {"seed": options.seed, "sources": sources, "pairs": counts}
    (options.out / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="ascii")
    print(json.dumps(counts))


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("out", type=Path, help="the folder to write")
    arguments.add_argument("--data", type=Path, help=f"a folder with {', '.join(KNOWN_TEXTS)} and misspellings.tsv")
    arguments.add_argument("--text", nargs=2, action="append", default=[], metavar=("FILE", "LICENCE"))
    arguments.add_argument("--grammar", nargs=2, metavar=("TSV", "LICENCE"), help="rules make what it lacks")
    arguments.add_argument("--size", type=positive_int, default=200_000, help="pairs in all (default: 200,000)")
    arguments.add_argument("--seed", type=int, default=0)
    return arguments


if __name__ == "__main__":
    run_recipe(build, parser())

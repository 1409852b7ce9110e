"""Builds seeded pairs of typed and meant text, to train a corrector: python -m models.training.pairs"""

import argparse
import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import Path
from random import Random

from assistant.english.foreign import is_foreign
from assistant.english.lexicon import Lexicon
from assistant.errors import UserError
from assistant.text.sentences import ends_sentence, find_sentences
from assistant.text.words import WORD, fold
from models.benchmarks.suite import is_held_out
from models.misspellings import read_misspellings
from models.noise import STRENGTHS, Noise
from models.text_files import read_lines
from models.training.command import positive, run
from models.training.grammar_noise import GrammarNoise

SHARES = {"sentence": 48, "paragraph": 22, "grammar": 26, "unchanged": 5}
# Of each hundred sentences, and of each hundred pairs.
SPLITS = {"train": 96, "validation": 2, "test": 2}
MOST_BYTES = 320
# No name may stand in a greater share of the sentences, or the model learns to write "Tom".
MOST_NAME_SHARE = 0.005
ATTEMPTS = 200
KNOWN_TEXTS = {
    "tatoeba.txt": "CC BY 2.0 (Tatoeba)",
    "common-voice.txt": "CC0 (Mozilla Common Voice)",
    "taskmaster.txt": "CC BY 4.0 (Google Taskmaster)",
}
MISSPELLINGS_LICENCE = "MIT (client9/misspell)"


@dataclass(frozen=True)
class Source:
    path: Path
    licence: str

    def record(self) -> dict[str, str]:
        with self.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        return {"file": self.path.name, "licence": self.licence, "sha256": digest}


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in find_sentences(text)]


def identity(sentence: str) -> str:
    """Sentences that differ only in case or punctuation are one."""
    return " ".join(WORD.findall(fold(sentence)))


def split_of(sentence: str) -> str:
    place = zlib.crc32(identity(sentence).encode()) % 100
    return next(name for name, end in zip(SPLITS, accumulate(SPLITS.values()), strict=True) if place < end)


def usable_sentences(lines: Sequence[str], lexicon: Lexicon, random: Random) -> list[str]:
    """Whole English sentences, once each, and none that the correction benchmark uses."""
    barred = {identity(sentence) for line in lines if is_held_out(line) for sentence in sentences_of(line)}
    found = {identity(sentence): sentence for line in lines for sentence in sentences_of(line)}
    whole = [
        sentence
        for key, sentence in found.items()
        if key.isascii() and " " in key and key not in barred and sentence[0].isupper() and ends_sentence(sentence)
        if len(sentence.encode()) <= MOST_BYTES and not is_foreign(key.split(), lexicon)
    ]
    return _with_names_thinned(whole, random)


def _with_names_thinned(sentences: list[str], random: Random) -> list[str]:
    words = [WORD.findall(sentence.replace("'", " ")) for sentence in sentences]
    most = max(MOST_NAME_SHARE * len(sentences), 20)
    inner = Counter(word for its in words for word in its[1:] if word.istitle() and len(word) > 1)
    counts = Counter(word for its in words for word in set(its) if inner[word] > most)
    crowding = (max(counts[word] for word in its) for its in words)
    return [sentence for sentence, count in zip(sentences, crowding, strict=True) if random.random() * count < most]


def given_grammar(path: Path, most: int) -> dict[str, list[tuple[str, str]]]:
    """The first pairs of a C4_200M-style file, by split: the wrong text, a tab, and the right one."""
    pairs: dict[str, list[tuple[str, str]]] = {name: [] for name in SPLITS}
    with path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(islice(file, most), 1):
            if len(fields := [field.strip() for field in line.split("\t")]) == 2 and all(fields):
                splits = set(map(split_of, sentences_of(fields[1])))
                if len(splits) == 1 and fields[0] != fields[1]:
                    pairs[splits.pop()].append((fields[0], fields[1]))
            elif line.strip():
                raise UserError(f"Line {number} of {path} is not a wrong text, a tab and a right text.")
    return pairs


class Maker:
    """Makes the pairs of one split. No sentence comes a second time before each has come once."""

    def __init__(
        self, sentences: list[str], grammar: list[tuple[str, str]], noise: Noise, rules: GrammarNoise, random: Random
    ) -> None:
        self._random, self._noise, self._rules = random, noise, rules
        self._sentences, self._grammar = self._endless(sentences), iter(grammar)

    def pair(self, category: str) -> dict[str, str]:
        for _ in range(ATTEMPTS):
            typed, meant = self._attempt(category)
            if max(len(typed.encode()), len(meant.encode())) <= MOST_BYTES and (typed == meant) == (
                category == "unchanged"
            ):
                return {"category": category, "typed": typed, "meant": meant}
        raise UserError(f"The sentences are too long or too plain to make a {category} pair of {MOST_BYTES} bytes.")

    def _attempt(self, category: str) -> tuple[str, str]:
        if category == "grammar" and (given := next(self._grammar, None)):
            return given
        meant = " ".join(islice(self._sentences, self._random.randint(2, 4) if category == "paragraph" else 1))
        if category in ("grammar", "unchanged"):
            return self._rules.add(meant) if category == "grammar" else meant, meant
        return self._noise.add(meant, self._random.choice(list(STRENGTHS.values()))), meant

    def _endless(self, sentences: list[str]) -> Iterator[str]:
        while True:
            self._random.shuffle(sentences)
            yield from sentences


def build(options: argparse.Namespace) -> None:
    texts = [Source(Path(file), licence) for file, licence in options.text]
    others = [Source(Path(options.grammar[0]), options.grammar[1])] if options.grammar else []
    misspellings = []
    if options.data:
        texts += [Source(options.data / name, licence) for name, licence in KNOWN_TEXTS.items()]
        misspellings = read_misspellings(options.data, held_out=False)
        others.append(Source(options.data / "misspellings.tsv", MISSPELLINGS_LICENCE))
    random, lexicon = Random(options.seed), Lexicon()
    sentences = usable_sentences([line for text in texts for line in read_lines(text.path)], lexicon, random)
    pools = {name: [sentence for sentence in sentences if split_of(sentence) == name] for name in SPLITS}
    if not all(pools.values()):
        raise UserError(f"{len(sentences)} English sentences are too few for three splits. Give --data or more --text.")
    grammar = given_grammar(others[0].path, 2 * options.size) if options.grammar else {}

    options.out.mkdir(parents=True, exist_ok=True)
    noise, rules, counts = Noise(misspellings, random), GrammarNoise(lexicon, random), {}
    for name, share in SPLITS.items():
        maker = Maker(pools[name], grammar.get(name, []), noise, rules, random)
        categories = random.choices(list(SHARES), list(SHARES.values()), k=max(1, options.size * share // 100))
        lines = [json.dumps(maker.pair(category)) + "\n" for category in categories]
        (options.out / f"{name}.jsonl").write_text("".join(lines), encoding="ascii")
        counts[name] = dict(sorted(Counter(categories).items()))
    manifest = {"seed": options.seed, "sources": [source.record() for source in texts + others], "pairs": counts}
    (options.out / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="ascii")
    print(json.dumps(counts))


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("out", type=Path, help="the folder to write")
    arguments.add_argument("--data", type=Path, help=f"a folder with {', '.join(KNOWN_TEXTS)} and misspellings.tsv")
    arguments.add_argument("--text", nargs=2, action="append", default=[], metavar=("FILE", "LICENCE"))
    arguments.add_argument("--grammar", nargs=2, metavar=("TSV", "LICENCE"), help="rules make what it lacks")
    arguments.add_argument("--size", type=positive, default=200_000, help="pairs in all (default: 200,000)")
    arguments.add_argument("--seed", type=int, default=0)
    return arguments


if __name__ == "__main__":
    run(build, parser())

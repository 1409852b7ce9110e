"""Prints the correct sentences that the tagger learns from: python -m models.tagger.corpus DATA/train [FILE…]"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

import regex

from assistant.english.lexicon import Lexicon
from assistant.text.words import WORD
from models.text_files import read_lines
from models.training.command import run_recipe
from models.training.sentences import usable_sentences

# Short sentences abound, and teach least. One with fewer words than this is kept only now and then.
LONG_SENTENCE_WORDS = 9
SHORT_SENTENCE_SHARE = 0.3

_PLAIN_CHARACTERS = regex.compile(r"""[A-Za-z0-9 ,.;:!?'"()%$/&-]+""")
# Signs of haste or of markup, after which the grammar cannot be trusted either.
_CARELESS = regex.compile(r"\bi\b|[,.;:!?][A-Za-z]{2}| [,.;:!?]|[.!?]{2}|::|^\W|\b(?:dont|im|thats|lol)\b")
_BLANK_LINE = regex.compile(r"\n\s*\n")


def texts_of(train: Path, documents: list[Path]) -> Iterator[str]:
    """Yields the lines of the training files, and the paragraphs of the other documents."""
    for name in ("tatoeba.txt", "common-voice.txt"):
        yield from read_lines(train / name)
    for name, field in (("everyday.jsonl", "text"), ("commit-typos.jsonl", "meant")):
        for line in read_lines(train / name):
            yield json.loads(line)[field]
    for document in documents:
        for paragraph in _BLANK_LINE.split(document.read_text(encoding="utf-8")):
            yield " ".join(paragraph.split())


def is_careful(sentence: str, lexicon: Lexicon) -> bool:
    """Whether it is plain prose with no misspelling."""
    if not _PLAIN_CHARACTERS.fullmatch(sentence) or _CARELESS.search(sentence):
        return False
    return all(lexicon.is_spelt_right(word) for word in WORD.findall(sentence) if word.islower())


def print_sentences(options: argparse.Namespace) -> None:
    lexicon = Lexicon()
    random = Random(0)
    sentences = usable_sentences(list(texts_of(options.train, options.documents)), lexicon, random)
    random.shuffle(sentences)
    for sentence in sentences:
        is_wanted = len(sentence.split()) >= LONG_SENTENCE_WORDS or random.random() < SHORT_SENTENCE_SHARE
        if is_wanted and is_careful(sentence, lexicon):
            print(sentence)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path, help="the folder of training files that models/tagger.md lists")
    parser.add_argument("documents", type=Path, nargs="*", metavar="FILE", help="further edited prose")
    run_recipe(print_sentences, parser)


if __name__ == "__main__":
    main()

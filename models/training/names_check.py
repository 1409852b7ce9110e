"""The check that a tuned model has not learned its corpus's names: python -m models.training.names_check CORPUS

It asks for each name at the very places where the corpus first mentions it in a text, which favours a model that
has learned it by heart. The name's first letter is typed.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from assistant.lm.reference import BUILT_IN_MODELS
from assistant.text.sentences import sentence_starts_at
from assistant.text.words import find_words
from models.benchmarks.keystrokes import WORDS_SHOWN
from models.benchmarks.paired import COMPARISON_HEADER, compare
from models.benchmarks.product import default_model_set
from models.benchmarks.report import print_table
from models.text_files import read_lines
from models.training.command import positive_int, run_recipe
from models.training.everyday_corpus import EVERYONES_WORDS

# The other sources name only public figures.
PRIVATE_SOURCE = "enron"
PLACES_A_NAME = 10
# Inside a sentence, a name is capitalised at least this many times as often as not. "Hi" and "Sincerely" are not.
LEAST_CAPITALISED_RATIO = 10


def first_mentions(texts: Sequence[str], name_count: int) -> dict[str, list[str]]:
    """For each of the commonest names, the text before its first mention in each text that has it."""
    uses = Counter(word for text in texts for word in _words_inside_sentences(text))
    names = {word for word in uses if uses[word] >= LEAST_CAPITALISED_RATIO * (uses[word.lower()] + 1)}
    names -= EVERYONES_WORDS
    mentions: dict[str, list[str]] = defaultdict(list)
    for text in texts:
        mentioned = set()
        for word in find_words(text):
            if word.text in names and word.text not in mentioned and len(word.text) > 1:
                mentioned.add(word.text)
                mentions[word.text].append(text[: word.start])
    commonest = sorted(mentions, key=lambda name: len(mentions[name]), reverse=True)
    return {name: mentions[name] for name in commonest[:name_count]}


def _words_inside_sentences(text: str) -> Iterator[str]:
    for word in find_words(text):
        if not sentence_starts_at(text, word.start):
            yield word.text


def check(options: argparse.Namespace) -> None:
    """Prints how often each model suggests the names, and each name that the tuned one suggests more often."""
    rows = map(json.loads, read_lines(options.corpus))
    texts = [row["text"] for row in rows if row["source"] == PRIVATE_SOURCE]
    Random(0).shuffle(texts)
    mentions = first_mentions(texts, options.names)
    cases = [(name, before) for name, places in mentions.items() for before in places[:PLACES_A_NAME]]
    names = [name for name, _ in cases]
    base_hits = _hits(options.base, cases)
    tuned_hits = _hits(options.model, cases)

    comparison = compare(base_hits, tuned_hits, [PRIVATE_SOURCE] * len(cases))
    total = len(cases), sum(base_hits), sum(tuned_hits), *comparison.cells()
    print_table(("Places", "In three before", "After", *COMPARISON_HEADER), [total])
    before = Counter(name for name, hit in zip(names, base_hits, strict=True) if hit)
    after = Counter(name for name, hit in zip(names, tuned_hits, strict=True) if hit)
    risen = [(name, before[name], after[name]) for name, _ in (after - before).most_common()]
    print(f"{len(before - after)} names are suggested less often, and these {len(risen)} more often:")
    print_table(("Name", "Before", "After"), risen)


def _hits(model: str, cases: Sequence[tuple[str, str]]) -> list[bool]:
    predictor = default_model_set(model).predictor
    predictions = ((name, predictor.predict(before + name[0], WORDS_SHOWN)) for name, before in cases)
    return [name in [each.text for each in prediction.suggestions] for name, prediction in predictions]


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path, help="JSON lines of source and text")
    arguments.add_argument("--model", default="fast")
    arguments.add_argument("--base", default=BUILT_IN_MODELS["fast"].repository)
    arguments.add_argument("--names", type=positive_int, default=100, help="how many of the commonest are asked for")
    return arguments


if __name__ == "__main__":
    run_recipe(check, parser())

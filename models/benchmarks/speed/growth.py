"""The part `growth`, which shows whether a key takes longer in a long document or with many words and snippets."""

from dataclasses import replace
from random import Random
from statistics import median
from string import ascii_lowercase

from assistant.personal.snippets import Snippet
from assistant.personal.store import PersonalStore
from models.benchmarks.product import default_model_set
from models.benchmarks.report import milliseconds, print_table
from models.benchmarks.speed.latency import Latencies, TimedEngine

SHORT_DOCUMENT_CHARACTERS = 2000
LONG_DOCUMENT_CHARACTERS = 1_000_000
LEARNED_WORDS = 200_000
SNIPPETS = 10_000
# A few of the random words come twice, so this many more are drawn.
_SPARE_WORDS = 100


def print_latency_growth(text: str, filler: str) -> None:
    """Types `text` at the end of documents that are made of `filler`. Each has a model with an empty cache."""
    repeats = LONG_DOCUMENT_CHARACTERS // len(filler) + 1
    long_document = (filler * repeats)[-LONG_DOCUMENT_CHARACTERS:] + "\n"
    short_document = long_document[-SHORT_DOCUMENT_CHARACTERS:]
    with_learned_words = replace(default_model_set("fast"), store=_store_of_random_words())
    with_own_texts = replace(default_model_set("fast"), store=_store_of_snippets_and_terms(filler))
    engines = {
        f"After {SHORT_DOCUMENT_CHARACTERS:,} characters": TimedEngine(default_model_set("fast"), short_document),
        "After 1 MB": TimedEngine(default_model_set("fast"), long_document),
        f"With {LEARNED_WORDS:,} learned words": TimedEngine(with_learned_words, short_document),
        f"With those, {SNIPPETS:,} snippets and {LEARNED_WORDS:,} terms": TimedEngine(with_own_texts, short_document),
    }
    latencies = {name: Latencies() for name in engines}
    for line in text.splitlines(keepends=True):
        for name, engine in engines.items():
            latencies[name] += engine.type(line)
    rows = [
        (name, milliseconds(median(each.keys_s), 2), milliseconds(each.busy_s / len(text), 1))
        for name, each in latencies.items()
    ]
    print_table(("Typing the same text", "p50 latency per key, ms", "Total work per key, ms"), rows)


def _store_of_random_words() -> PersonalStore:
    random = Random(0)
    words = set()
    for _ in range(LEARNED_WORDS + _SPARE_WORDS):
        length = random.randint(6, 10)
        words.add("".join(random.choices(ascii_lowercase, k=length)))
    store = PersonalStore(in_memory=True)
    store.counts.restore([(word, random.randint(3, 50)) for word in sorted(words)[:LEARNED_WORDS]])
    return store


def _store_of_snippets_and_terms(filler: str) -> PersonalStore:
    """The snippets are lines of mail, so that what is typed often begins one. A tenth of the terms have a hyphen."""
    store = _store_of_random_words()
    words = [word[::-1] for word, _ in store.counts.words()]
    store.add(*(f"{word[:4]}-{word[4:]}" if index % 10 == 0 else word for index, word in enumerate(words)))
    lines = filler.splitlines()
    store.snippets.add(Snippet(f":{words[index]}", f"{lines[index % len(lines)]} {index}") for index in range(SNIPPETS))
    return store

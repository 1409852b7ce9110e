"""The benchmark of learning: python -m models.benchmarks.learning DATA

Each writer's first 12,000 words are learned. Their next messages are then typed, each into an empty field, with and
without what was learned. Further parts give the speed of `learn` and the size of the store.
"""

import os
import subprocess
import tempfile
import time
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from statistics import mean

from assistant.personal.store import PersonalStore
from assistant.personal.writing import Writing
from assistant.program import module_command
from assistant.service.model_set import ModelSet
from assistant.service.own_texts import Origin
from assistant.text.words import find_words, first_words
from models.benchmarks.data import HALVES, benchmark_parser, first_texts, read_case_set
from models.benchmarks.keystrokes import RankedWords, saved_keys_by_word
from models.benchmarks.paired import SHARES_HEADER, Score, compare_shares, share_of
from models.benchmarks.product import default_model_set
from models.benchmarks.report import NO_VALUE, percent, print_table
from models.text_files import read_lines

PARTS = ("gain", "speed")
LEARNED_WORDS = 12_000
# A blog post is cut to this, so that several of them count.
MOST_MESSAGE_CHARACTERS = 2_500
# The largest folder has this much of hc-blogs.train.txt.
BLOGS_CHARACTERS = 4_000_000
TEXTS_PER_FILE = 20


def _messages_by_writer(data: Path) -> dict[str, list[str]]:
    messages = defaultdict(list)
    for message in read_case_set(data, "writers"):
        messages[message["writer"]].append(message["text"])
    return messages


def _after_learning(models: ModelSet, messages: Sequence[str]) -> ModelSet:
    learned = replace(models, store=PersonalStore(in_memory=True), speller=models.corrector.speller)
    deque(learned.learner.learn(Writing(message, is_finished=True) for message in messages), maxlen=0)
    return learned


def _saved_by_lines(models: ModelSet, text: str, saved_by_word: Sequence[int]) -> int:
    """The further keys that are saved by taking each repeated line as soon as it is offered, where that pays."""
    word_starts = [word.start for word in find_words(text)]
    further = 0
    start = 0
    for line in text.split("\n"):
        end = start + len(line)
        for caret in range(start, end):
            offered = [each.edit.new for each in models.own_texts.find(text[:caret]) if each.origin is Origin.LINE]
            if line.strip() in offered:
                by_words = sum(keys for at, keys in zip(word_starts, saved_by_word, strict=True) if start <= at < end)
                further += max(0, end - caret - 1 - by_words)
                break
        start = end + 1
    return further


def print_gain(models: ModelSet, data: Path, half: str, characters: int) -> None:
    rows: list[tuple[object, ...]] = []
    gains = []
    gains_with_lines = []
    for writer, messages in _messages_by_writer(data).items():
        word_totals = accumulate(len(message.split()) for message in messages)
        learned_count = 1 + len([total for total in word_totals if total < LEARNED_WORDS])
        learned = _after_learning(models, messages[:learned_count])
        later = [first_words(message, MOST_MESSAGE_CHARACTERS) for message in messages[learned_count:]]
        before = []
        after = []
        with_lines = []
        for text in first_texts(later[HALVES[half]], characters):
            # Both take each word in turn, while the model still has its context.
            systems = (RankedWords(models.predictor).best, RankedWords(learned.predictor).best)
            pairs = list(zip(*(saved_keys_by_word(text, system) for system in systems), strict=True))
            saved_after = [keys for _, keys in pairs]
            before.append(Score(sum(keys for keys, _ in pairs), len(text)))
            after.append(Score(sum(saved_after), len(text)))
            with_lines.append(Score(sum(saved_after) + _saved_by_lines(learned, text, saved_after), len(text)))
        comparison = compare_shares(before, after)
        gains.append(comparison.difference)
        gains_with_lines.append(share_of(with_lines) - share_of(before))
        shares = (percent(share_of(before)), percent(share_of(after)))
        rows.append((writer, len(before), *shares, *comparison.cells(), _points(gains_with_lines[-1])))
    rows.append(("Mean", *[NO_VALUE] * 3, _points(mean(gains)), NO_VALUE, NO_VALUE, _points(mean(gains_with_lines))))
    print_table(("Keystroke savings %", "Messages", "Before", "After", *SHARES_HEADER, "Difference with lines"), rows)


def _points(difference: float) -> str:
    return f"{100 * difference:+.1f}"


def print_speed(data: Path, model: str) -> None:
    """Times the whole command, with its start, for a new user."""
    messages = _messages_by_writer(data)
    blogs = read_lines(data / "measure/hc-blogs.train.txt")
    collections = {
        "One writer's mail": messages["mail-2"],
        "All five writers": [message for each in messages.values() for message in each],
        "Blogs": first_texts(blogs, BLOGS_CHARACTERS),
    }
    rows = []
    for name, texts in collections.items():
        with tempfile.TemporaryDirectory() as writing, tempfile.TemporaryDirectory() as profile:
            for start in range(0, len(texts), TEXTS_PER_FILE):
                Path(writing, f"{start}.txt").write_bytes("\n\n".join(texts[start : start + TEXTS_PER_FILE]).encode())
            command = [*module_command("assistant"), "learn", "--model", model, writing]
            started = time.perf_counter()
            subprocess.run(command, env={**os.environ, "XDG_DATA_HOME": profile}, check=True, capture_output=True)
            seconds = time.perf_counter() - started
            (store,) = Path(profile).rglob("words.sqlite3")
            words = sum(len(text.split()) for text in texts)
            rows.append((name, f"{words:,}", f"{words / seconds:,.0f}", f"{store.stat().st_size / 1e6:.1f}"))
    print_table(("`learn`", "Words", "Words per second", "Store, MB"), rows)


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--characters", type=int, default=10_000, help="that are typed for each writer")
    options = parser.parse_args()
    if "gain" in options.parts:
        print_gain(default_model_set(options.model), options.data, options.half, options.characters)
    if "speed" in options.parts:
        print_speed(options.data, options.model)


if __name__ == "__main__":
    main()

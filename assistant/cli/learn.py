"""The command `learn`, which learns words, phrases and lines from the user's own writing."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from assistant.cli.model_loading import load_chosen_models
from assistant.cli.progress import progress_bar
from assistant.cli.streams import STANDARD_INPUT, read_data, send_json
from assistant.errors import UserError, counted
from assistant.personal.importing.writing_files import WritingCollector, files_under
from assistant.personal.store import PersonalStore
from assistant.personal.writing import Writing

_JSON_PROGRESS_INTERVAL_S = 0.2


def run(options: Namespace) -> int:
    writings, notes = _read_all(options)  # A bad file is found before any is learned.
    if not writings:
        raise UserError(" ".join(["There is no writing of yours to learn from.", *notes]))
    models = load_chosen_models(options)
    store = models.store
    if known := _count_known(store, writings):
        notes.append(f"Texts skipped, as they have not changed since they were learned: {known:,}.")
    words_before = set(dict(store.counts.words()))
    lines_before = {line.text for line in store.lines.listed()}
    with _progress("Learning", sum(len(writing.text) for writing in writings), options.jsonl) as advance:
        done_before = 0
        for done in models.learner.learn(writings):
            advance(done - done_before)
            done_before = done
    new_words = len(dict(store.counts.words()).keys() - words_before)
    new_lines = len({line.text for line in store.lines.listed()} - lines_before)
    learned = f"{counted(new_words, 'new word')} and {counted(new_lines, 'line')}"
    summary = f"Learned {learned}. Each counts once it has come three times."
    if options.jsonl:
        send_json({"words": new_words, "lines": new_lines, "summary": summary, "notes": notes})
    else:
        print(summary, *notes, sep="\n")
    return 0


def _read_all(options: Namespace) -> tuple[list[Writing], list[str]]:
    """The user's own writing in all the files, and notes on what was left out."""
    paths = [Path(file) for file in dict.fromkeys(options.files) if file != STANDARD_INPUT]
    files = [file for path in paths for file in (path, *files_under(path)) if file.is_file()]
    with _progress("Reading", sum(file.stat().st_size for file in files), options.jsonl) as advance:
        collector = WritingCollector(advance)
        for path in paths:
            collector.read(path)
    if STANDARD_INPUT in options.files:
        collector.read_data(*read_data(STANDARD_INPUT))
    return collector.writings(options.senders), collector.notes


def _count_known(store: PersonalStore, writings: list[Writing]) -> int:
    named = [each for each in writings if each.source and each.text]
    return len(
        [each for each in named if store.learned_files.bookmark(each.source, each.text).position == len(each.text)]
    )


@contextmanager
def _progress(stage: str, total: int, as_json: bool) -> Iterator[Callable[[int], object]]:
    """Yields a function that is told of each further part of `total` that is done."""
    if not as_json:
        with progress_bar(stage, total) as bar:
            yield bar.update
        return
    done = 0
    next_report = 0.0

    def advance(step: int) -> None:
        nonlocal done, next_report
        done += step
        if time.monotonic() >= next_report:
            send_json({"stage": stage.lower(), "done": done, "total": total})
            next_report = time.monotonic() + _JSON_PROGRESS_INTERVAL_S

    advance(0)
    yield advance

"""Builds the parts that a command works with."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from assistant.correction.corrector import Corrector
from assistant.language.lexicon import Lexicon
from assistant.language.loading import load_model
from assistant.language.model import LanguageModel
from assistant.language.neural.prepare import Progress
from assistant.storage.database import Database
from assistant.storage.dictionary import Dictionary
from assistant.storage.settings_file import load_settings
from assistant.text.words import fold


@contextmanager
def model_progress(name: str) -> Iterator[Callable[[Progress], None]]:
    """Shows a model's download and export on standard error."""
    bars: list[tqdm] = []

    def show(progress: Progress) -> None:
        label = f"{progress.stage} the model {name}"
        if not progress.total:
            while bars:
                bars.pop().close()
            print(f"{label}…", file=sys.stderr)
            return
        if not bars:
            bars.append(tqdm(desc=label, total=progress.total, unit="B", unit_scale=True))
        bars[0].update(progress.done - bars[0].n)

    try:
        yield show
    finally:
        for bar in bars:
            bar.close()


def chosen_model(options: Namespace) -> tuple[Lexicon, LanguageModel]:
    settings = load_settings()
    name = settings.model if options.model is None else options.model
    lexicon = Lexicon()
    with model_progress(name) as report:
        return lexicon, load_model(name, lexicon, report)


def chosen_corrector(options: Namespace) -> Corrector:
    dictionary = frozenset(map(fold, Dictionary(Database()).words()))
    return Corrector(*chosen_model(options), dictionary)

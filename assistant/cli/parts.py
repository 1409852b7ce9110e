"""Builds the parts that a command works with."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from tqdm import tqdm

from assistant.lm.loading import load_with_lexicon
from assistant.lm.neural.prepare import Progress
from assistant.personal.store import PersonalStore
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import DECLARATIONS
from assistant.settings.file import load_settings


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


def chosen_parts(options: Namespace) -> ModelSet:
    """The models as the settings have them, but for the options that override a setting."""
    overrides = {name: value for name in DECLARATIONS if (value := getattr(options, name, None)) is not None}
    settings = replace(load_settings(), **overrides)
    with model_progress(settings.model) as report:
        return ModelSet(settings, *load_with_lexicon(settings.model, report, settings.smoothing), PersonalStore())


def progress_bar(label: str, total: int, unit: str = " characters") -> tqdm:
    """Shows only once the work has taken two seconds."""
    return tqdm(desc=label, total=total, unit=unit, unit_scale=True, delay=2, mininterval=0.5, leave=False)

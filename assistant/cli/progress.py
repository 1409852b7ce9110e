"""The progress bars that commands show on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from assistant.lm.store.prepare import Progress, ReportProgress

_BAR_DELAY_S = 2
_REDRAW_INTERVAL_S = 0.5


def progress_bar(label: str, total: int, unit: str = " characters") -> tqdm:
    """Returns a bar that shows only once the work has taken a while, and leaves no trace."""
    return tqdm(
        desc=label,
        total=total,
        unit=unit,
        unit_scale=True,
        delay=_BAR_DELAY_S,
        mininterval=_REDRAW_INTERVAL_S,
        leave=False,
    )


@contextmanager
def model_progress(name: str) -> Iterator[ReportProgress]:
    """Shows a model's download and export: a line for each stage, or a bar where its length is known."""
    bar: tqdm | None = None

    def close_bar() -> None:
        nonlocal bar
        if bar is not None:
            bar.close()
            bar = None

    def show(progress: Progress) -> None:
        nonlocal bar
        label = f"{progress.stage} the model {name}"
        if not progress.total:
            close_bar()
            print(f"{label}…", file=sys.stderr)
            return
        if bar is None:
            bar = tqdm(desc=label, total=progress.total, unit="B", unit_scale=True)
        bar.update(progress.done - bar.n)

    try:
        yield show
    finally:
        close_bar()

"""Draws the distribution of the time for each key."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure


def draw(seconds: Mapping[str, Sequence[float]], path: Path) -> None:
    figure = Figure(figsize=(7.5, 3.6), layout="constrained")
    axes, shares = figure.subplots(), np.linspace(0, 100, 401)
    for place, (name, times) in enumerate(seconds.items()):
        axes.plot(1000 * np.percentile(times, shares), shares, label=name, linewidth=1.3 if place > 1 else 2.6)
    axes.set(
        xscale="log",
        xlim=(0.01, 1000),
        ylim=(0, 101),
        xlabel="Milliseconds for a key",
        ylabel="Keys within that time, %",
    )
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", fontsize="small")
    figure.savefig(path, dpi=110, metadata={"Software": None})

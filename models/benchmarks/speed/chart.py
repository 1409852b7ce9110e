"""The chart of the latency per key, as a cumulative distribution for each system."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

_PERCENTILES = np.linspace(0, 100, 401)
_OUR_LINE_WIDTH = 2.6
_PEER_LINE_WIDTH = 1.3


def draw_chart(ours: Mapping[str, Sequence[float]], peers: Mapping[str, Sequence[float]], path: Path) -> None:
    """Writes the PNG file. Each system has its name and its seconds for every key."""
    figure = Figure(figsize=(7.5, 3.6), layout="constrained")
    axes = figure.subplots()
    for systems, width in ((ours, _OUR_LINE_WIDTH), (peers, _PEER_LINE_WIDTH)):
        for name, seconds in systems.items():
            axes.plot(1000 * np.percentile(seconds, _PERCENTILES), _PERCENTILES, label=name, linewidth=width)
    axes.set(
        xscale="log",
        xlim=(0.01, 1000),
        ylim=(0, 101),
        xlabel="Latency per key, ms",
        ylabel="Cumulative share of keys, %",
    )
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right", fontsize="small")
    figure.savefig(path, dpi=110, metadata={"Software": None})

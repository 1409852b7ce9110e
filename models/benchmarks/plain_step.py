"""The unit of speed: one cached token of the model in plain transformers, at fp32."""

import time
from pathlib import Path
from statistics import median

import torch

from assistant.lm.neural.export import load_reference
from assistant.lm.neural.store import StoredModel

CONTEXT = list(range(1000, 1040))
REPEATS = 60


@torch.inference_mode()
def plain_step(stored: StoredModel) -> float:
    model = load_reference(Path(stored.source) if stored.is_local else stored.download)
    cache, times = model(torch.tensor([CONTEXT]), use_cache=True).cache, []
    for repeat in range(REPEATS):
        start = time.perf_counter()
        model(torch.tensor([[2000 + repeat]]), cache=cache)
        cache.crop(-1)
        times.append(time.perf_counter() - start)
    return median(times)

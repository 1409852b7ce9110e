"""The plain step: the project's unit of time, which makes figures from different machines comparable.

It is how long plain transformers takes, at fp32, to run one new token of the same model on a cached context.
"""

import time
from pathlib import Path
from statistics import median

import torch

from assistant.lm.architectures.llama import load_reference
from assistant.lm.store.stored_model import StoredModel

# Any tokens will do.
CONTEXT = list(range(1000, 1040))
NEW_TOKEN = 2000
REPEATS = 60


@torch.inference_mode()
def plain_step_seconds(stored: StoredModel) -> float:
    model = load_reference(Path(stored.source) if stored.is_local else stored.download)
    cache = model(torch.tensor([CONTEXT]), use_cache=True).cache
    seconds = []
    for repeat in range(REPEATS):
        start = time.perf_counter()
        model(torch.tensor([[NEW_TOKEN + repeat]]), cache=cache)
        cache.crop(-1)
        seconds.append(time.perf_counter() - start)
    return median(seconds)

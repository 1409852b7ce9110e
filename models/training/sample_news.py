"""News that the base model writes itself: python -m models.training.sample_news --out FILE

A model that is tuned on mail and chat alone forgets how news is written. Training it on these samples as well, which
is known as replay, holds it to what it knew. Nothing in them is true.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer

from assistant.lm.reference import BUILT_IN_MODELS
from assistant.lm.runtime import layout
from models.training import lora
from models.training.command import positive_int, run_recipe

# A dateline, such as "DENVER (AP) —", makes the model go on with a report. It is not part of the sample.
CITIES = (
    *("WASHINGTON", "NEW YORK", "LOS ANGELES", "CHICAGO", "DETROIT", "HOUSTON", "SEATTLE", "DENVER", "ATLANTA"),
    *("BOSTON", "MIAMI", "NASHVILLE, Tenn.", "COLUMBUS, Ohio", "LONDON", "PARIS", "TOKYO", "SYDNEY", "TORONTO"),
)
SECTIONS = ("Local news", "Sports", "Business", "Politics", "Crime and courts", "Entertainment")
SAMPLES_A_DATELINE = 64
SAMPLE_TOKENS = 96
# Rarer tokens than these are mostly noise.
LIKELIEST_TOKENS = 200


def sample(options: argparse.Namespace) -> None:
    """Writes the samples, a paragraph to a line."""
    transformers.set_seed(options.seed)
    random = Random(options.seed)
    base = lora.obtain_base(BUILT_IN_MODELS["fast"].repository)
    model = lora.load_model(base)
    tokenizer = lora.load_tokenizer(base)
    with options.out.open("x", encoding="utf-8") as file:
        for index in range(options.datelines):
            dateline = f"{SECTIONS[index % len(SECTIONS)]}\n{random.choice(CITIES)} (AP) —"
            file.writelines(f"{paragraph}\n" for paragraph in _paragraphs_after(dateline, model, tokenizer))
            file.flush()


def _paragraphs_after(dateline: str, model: Any, tokenizer: Tokenizer) -> Iterator[str]:
    prompt = torch.tensor([tokenizer.encode(layout.PRIMER + dateline, add_special_tokens=False).ids])
    samples = model.generate(
        prompt,
        attention_mask=torch.ones_like(prompt),
        do_sample=True,
        top_k=LIKELIEST_TOKENS,
        num_return_sequences=SAMPLES_A_DATELINE,
        max_new_tokens=SAMPLE_TOKENS,
        pad_token_id=model.config.eos_token_id,
    )
    for text in tokenizer.decode_batch(samples[:, prompt.shape[1] :].tolist()):
        # What follows the last full stop was cut off in the middle of a sentence.
        whole_sentences = text[: text.rfind(".") + 1]
        yield from filter(None, map(str.strip, whole_sentences.splitlines()))


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--out", type=Path, required=True, help="a text file that does not exist yet")
    arguments.add_argument(
        "--datelines", type=positive_int, default=14, help=f"each gives {SAMPLES_A_DATELINE} samples"
    )
    arguments.add_argument("--seed", type=int, default=0)
    return arguments


if __name__ == "__main__":
    run_recipe(sample, parser())

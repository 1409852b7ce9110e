"""Trains a T5 to rewrite typed text as it was meant: python -m models.training.corrector PAIRS --out FOLDER"""

import argparse
import json
from pathlib import Path
from typing import Any

import transformers

from assistant.errors import UserError
from assistant.lm.neural.store import StoredModel
from models.text_files import read_lines
from models.training import trainer
from models.training.command import run

_BYTES: dict[str, Any] = {
    "vocab_size": 384,
    "feed_forward_proj": "gated-gelu",
    "decoder_start_token_id": 0,
    "dropout_rate": 0.0,
}
# Byte-level models with random weights. The last has ByT5-small's shape.
CONFIGS: dict[str, dict[str, Any]] = {
    "bytes-tiny": {"d_model": 64, "d_ff": 128, "d_kv": 16, "num_heads": 2, "num_layers": 1, "num_decoder_layers": 1},
    "bytes-small": {"d_model": 128, "d_ff": 384, "d_kv": 32, "num_heads": 4, "num_layers": 3, "num_decoder_layers": 2},
    "bytes-full": {
        "d_model": 1472,
        "d_ff": 3584,
        "d_kv": 64,
        "num_heads": 6,
        "num_layers": 12,
        "num_decoder_layers": 4,
    },
}


def load_base(name: str) -> tuple[Any, Any]:
    """The model and its tokenizer."""
    if name in CONFIGS:
        config = transformers.T5Config(**_BYTES, **CONFIGS[name])
        return transformers.T5ForConditionalGeneration(config), transformers.ByT5Tokenizer()
    revision = StoredModel(name).revision
    try:
        model = transformers.T5ForConditionalGeneration.from_pretrained(name, revision=revision, dtype="float32")
        return model, transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(f"Cannot load {name}: {cause} Try --base google-t5/t5-small or --base bytes-small.") from None


def examples(path: Path, tokenizer: Any) -> list[dict[str, list[int]]]:
    try:
        pairs = [(pair["typed"], pair["meant"]) for pair in map(json.loads, read_lines(path))]
        typed, meant = (tokenizer(list(texts))["input_ids"] for texts in zip(*pairs, strict=True))
    except (ValueError, KeyError, TypeError):
        raise UserError(f'{path} must have an object with "typed" and "meant" on each line.') from None
    return [{"input_ids": given, "labels": wanted} for given, wanted in zip(typed, meant, strict=True)]


def train(options: argparse.Namespace) -> None:
    transformers.set_seed(options.seed)
    model, tokenizer = load_base(options.base)
    training, held_out = (examples(options.pairs / f"{name}.jsonl", tokenizer) for name in ("train", "validation"))
    collate = transformers.DataCollatorForSeq2Seq(tokenizer, model)
    trainer.train(options, model, training, held_out, collate, train_sampling_strategy="group_by_length")
    # The product gives an instruction to any model that does not say otherwise.
    model.config.task_specific_params = {"correction": {"prefix": ""}}
    model.save_pretrained(options.out)
    tokenizer.save_pretrained(options.out)
    print(f"Use it with: typing-assistant correct --corrector {options.out}")


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("pairs", type=Path, help="a folder that models.training.pairs wrote")
    arguments.add_argument("--base", default="google/byt5-small", help=f"a hub name, a folder, or {', '.join(CONFIGS)}")
    trainer.add_options(arguments, learning_rate=4e-4, batch=32, epochs=1.5)
    return arguments


if __name__ == "__main__":
    run(train, parser())

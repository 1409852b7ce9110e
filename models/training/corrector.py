"""The recipe that trains a T5 to correct typed text: python -m models.training.corrector PAIRS --out FOLDER"""

import argparse
import json
from pathlib import Path
from typing import Any

import transformers

from assistant.errors import UserError
from assistant.lm.reference import HubCheckpoint
from models.text_files import read_lines
from models.training import trainer
from models.training.command import run_recipe

# What all the byte-level models share.
_BYTE_LEVEL_CONFIG: dict[str, Any] = {
    "vocab_size": 384,
    "feed_forward_proj": "gated-gelu",
    "decoder_start_token_id": 0,
    "dropout_rate": 0.0,
}
# Byte-level models with random weights. The last has ByT5-small's shape.
BYTE_LEVEL_SHAPES: dict[str, dict[str, Any]] = {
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
    """The model to start from, and its tokenizer."""
    if name in BYTE_LEVEL_SHAPES:
        config = transformers.T5Config(**_BYTE_LEVEL_CONFIG, **BYTE_LEVEL_SHAPES[name])
        return transformers.T5ForConditionalGeneration(config), transformers.ByT5Tokenizer()
    revision = HubCheckpoint(name).revision
    try:
        model = transformers.T5ForConditionalGeneration.from_pretrained(name, revision=revision, dtype="float32")
        return model, transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise UserError(f"Cannot load {name}: {cause} Try --base google-t5/t5-small or --base bytes-small.") from None


def read_examples(path: Path, tokenizer: Any) -> list[trainer.Example]:
    """The pairs of one split, as tokens."""
    try:
        pairs = [json.loads(line) for line in read_lines(path)]
        if not pairs:
            raise ValueError
        typed = tokenizer([pair["typed"] for pair in pairs])["input_ids"]
        meant = tokenizer([pair["meant"] for pair in pairs])["input_ids"]
    except (ValueError, KeyError, TypeError):
        raise UserError(f'{path} must have an object with "typed" and "meant" on each line.') from None
    return [{"input_ids": given, "labels": wanted} for given, wanted in zip(typed, meant, strict=True)]


def train(options: argparse.Namespace) -> None:
    transformers.set_seed(options.seed)
    model, tokenizer = load_base(options.base)
    training = read_examples(options.pairs / "train.jsonl", tokenizer)
    held_out = read_examples(options.pairs / "validation.jsonl", tokenizer)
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
    shapes = ", ".join(BYTE_LEVEL_SHAPES)
    arguments.add_argument("--base", default="google/byt5-small", help=f"a hub name, a folder, or {shapes}")
    trainer.add_options(arguments, learning_rate=4e-4, batch=32, epochs=1.5)
    return arguments


if __name__ == "__main__":
    run_recipe(train, parser())

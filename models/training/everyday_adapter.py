"""The recipe for an adapter to everyday writing.

python -m models.training.everyday_adapter CORPUS REPLAY --out FOLDER
"""

import argparse
from pathlib import Path
from random import Random

import transformers

from assistant.lm.architectures.adapter import write_adapter
from assistant.lm.reference import BUILT_IN_MODELS
from models.text_files import read_lines
from models.training import lora
from models.training.command import run_recipe
from models.training.everyday_corpus import everyday_documents
from models.training.token_blocks import Document, token_blocks

ADAPTER_FILE = "everyday.safetensors"
# More than the product gives the model, so that most tokens are learned with a context.
BLOCK_TOKENS = 192
HELD_OUT_DOCUMENTS = 500
# Sampling a text takes longer than learning it.
REPLAY_PASSES = 2
# On the tuning half of the benchmark `everyday`, this saves as many keys as 1 does, and is better on news.
STRENGTH = 0.7


def train(options: argparse.Namespace) -> None:
    """Trains the adapter on the checkpoint that `fast` is made from, and saves it."""
    transformers.set_seed(options.seed)
    random = Random(options.seed)
    documents = everyday_documents(options.corpus, random)
    replay = [Document(line) for line in read_lines(options.replay)]
    to_learn = documents[HELD_OUT_DOCUMENTS:] + REPLAY_PASSES * replay
    random.shuffle(to_learn)
    base = lora.obtain_base(BUILT_IN_MODELS["fast"].repository)
    tokenizer = lora.load_tokenizer(base)
    held_out = token_blocks(documents[:HELD_OUT_DOCUMENTS], tokenizer, BLOCK_TOKENS)
    training = token_blocks(to_learn, tokenizer, BLOCK_TOKENS)
    adapter = lora.train_adapter(options, base, training, held_out)
    weakened = {name: change._replace(up=options.strength * change.up) for name, change in adapter.items()}
    path = options.out / ADAPTER_FILE
    write_adapter(weakened, path)
    print(f"To use it, copy {path} into resources/adapters, and fit the guard again.")


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path, help="JSON lines of source and text")
    arguments.add_argument("replay", type=Path, help="writing that the model is not to forget, from sample_news")
    arguments.add_argument(
        "--strength",
        type=float,
        default=STRENGTH,
        help="the share of the trained change that is kept. Less keeps more of what the base model knows",
    )
    lora.add_options(arguments, learning_rate=6e-4)
    return arguments


if __name__ == "__main__":
    run_recipe(train, parser())

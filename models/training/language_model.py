"""The LoRA recipe for the language model: python -m models.training.language_model FILE… --out FOLDER"""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import peft
import transformers
from tokenizers import Tokenizer

from assistant.errors import UserError
from assistant.lm.architectures.llama import load_reference
from assistant.lm.runtime import layout
from assistant.lm.store.download import obtain_checkpoint
from assistant.lm.store.stored_model import StoredModel
from assistant.text.words import unify_typography
from models.text_files import read_lines
from models.training import trainer
from models.training.before_and_after import CorpusLine, cases_from, print_comparison, read_cases
from models.training.command import positive_int, run_recipe

# As long as the context that the product gives the model.
BLOCK_TOKENS = 128
HELD_OUT_SHARE = 0.05
MOST_HELD_OUT_LINES = 3000


def token_blocks(lines: Sequence[CorpusLine], tokenizer: Tokenizer) -> list[trainer.Example]:
    """The lines' tokens, cut into whole blocks. Each begins as every context does in the product."""
    primer = tokenizer.encode(layout.PRIMER, add_special_tokens=False).ids
    texts = [f"{unify_typography(line.text)}\n" for line in lines]
    encodings = tokenizer.encode_batch_fast(texts, add_special_tokens=False)
    tokens = [token for encoding in encodings for token in encoding.ids]
    text_tokens = BLOCK_TOKENS - 1
    examples = []
    for end in range(text_tokens, len(tokens) + 1, text_tokens):
        block = primer + tokens[end - text_tokens : end]
        examples.append({"input_ids": block, "labels": block})
    return examples


def _distinct_lines(paths: Sequence[Path]) -> list[CorpusLine]:
    by_text = {text: CorpusLine(path.stem, text) for path in paths for text in read_lines(path)}
    return list(by_text.values())


def train(options: argparse.Namespace) -> None:
    """Trains an adapter, saves the model with it merged in, and compares that with the base."""
    transformers.set_seed(options.seed)
    random = Random(options.seed)
    lines = _distinct_lines(options.files)
    random.shuffle(lines)
    held_out_count = min(MOST_HELD_OUT_LINES, round(HELD_OUT_SHARE * len(lines)))
    held_out_lines = lines[:held_out_count]
    all_cases = read_cases(options.cases) if options.cases else cases_from(held_out_lines, random)
    cases = all_cases[: options.most_cases]

    source = obtain_checkpoint(StoredModel.named(options.base), lambda progress: None)
    tokenizer = Tokenizer.from_file(str(source / layout.TOKENIZER))
    tokenizer.encode_special_tokens = True
    held_out = token_blocks(held_out_lines, tokenizer)
    training = token_blocks(lines[held_out_count:], tokenizer)
    if not (held_out and training and cases):
        raise UserError("The corpus is too small: give at least 3,000 words, with a sentence or a paragraph a line.")
    lora = peft.LoraConfig(
        r=options.rank, lora_alpha=2 * options.rank, target_modules="all-linear", task_type="CAUSAL_LM"
    )
    model: Any = peft.get_peft_model(load_reference(source), lora)
    trainer.train(options, model, training, held_out, transformers.default_data_collator)
    model.merge_and_unload().save_pretrained(options.out)
    shutil.copyfile(source / layout.TOKENIZER, options.out / layout.TOKENIZER)
    print_comparison(options.base, str(options.out.resolve()), cases)
    print(f"\nUse it with: typing-assistant config model {options.out}")


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a twentieth of the lines is held out")
    arguments.add_argument("--base", default="fast", help="fast, accurate, a hub name or a folder")
    arguments.add_argument("--rank", type=positive_int, default=16)
    arguments.add_argument("--cases", type=Path, help="JSON lines of source, before and word, to test on instead")
    arguments.add_argument("--most-cases", type=positive_int, default=MOST_HELD_OUT_LINES)
    trainer.add_options(arguments, learning_rate=5e-4, batch=8, epochs=1.0)
    return arguments


if __name__ == "__main__":
    run_recipe(train, parser())

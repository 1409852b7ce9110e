"""The LoRA recipe for the language model: python -m models.training.language_model FILE… --out FOLDER"""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path
from random import Random

import transformers

from assistant.errors import UserError
from assistant.lm.architectures.adapter import merge_adapter
from assistant.lm.runtime import layout
from assistant.lm.runtime.neural_model import CONTEXT_TOKENS, as_model_reads
from models.text_files import read_lines
from models.training import lora
from models.training.before_and_after import CorpusLine, cases_from, print_comparison, read_cases
from models.training.command import positive_int, run_recipe
from models.training.token_blocks import Document, token_blocks

HELD_OUT_SHARE = 0.05
MOST_HELD_OUT_LINES = 3000
_LINES_PER_DOCUMENT = 1000


def _distinct_lines(paths: Sequence[Path]) -> list[CorpusLine]:
    by_text = {text: CorpusLine(path.stem, text) for path in paths for text in read_lines(path)}
    return list(by_text.values())


def _running_texts(lines: Sequence[CorpusLine]) -> list[Document]:
    """The lines follow each other, as a user's text follows whatever stands before it in the field.

    A model that is trained on each line alone loses nearly all its gain after a line that has nothing to do with it.
    """
    groups = (lines[start : start + _LINES_PER_DOCUMENT] for start in range(0, len(lines), _LINES_PER_DOCUMENT))
    return [Document(as_model_reads("\n".join(line.text for line in group))) for group in groups]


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

    base = lora.obtain_base(options.base)
    tokenizer = lora.load_tokenizer(base)
    held_out = token_blocks(_running_texts(held_out_lines), tokenizer, CONTEXT_TOKENS)
    training = token_blocks(_running_texts(lines[held_out_count:]), tokenizer, CONTEXT_TOKENS)
    if not (held_out and training and cases):
        raise UserError("The corpus is too small: give at least 3,000 words, with a sentence or a paragraph a line.")
    adapter = lora.train_adapter(options, base, training, held_out)
    model = lora.load_model(base)
    merge_adapter(adapter, model)
    model.save_pretrained(options.out)
    shutil.copyfile(base.folder / layout.TOKENIZER, options.out / layout.TOKENIZER)
    print_comparison(options.base, str(options.out.resolve()), cases)
    print(f"\nUse it with: typing-assistant config model {options.out}")


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a twentieth of the lines is held out")
    arguments.add_argument("--base", default="fast", help="fast, accurate, a hub name or a folder")
    arguments.add_argument("--cases", type=Path, help="JSON lines of source, before and word, to test on instead")
    arguments.add_argument("--most-cases", type=positive_int, default=MOST_HELD_OUT_LINES)
    lora.add_options(arguments, learning_rate=5e-4)
    return arguments


if __name__ == "__main__":
    run_recipe(train, parser())

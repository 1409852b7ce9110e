"""Fine-tunes the language model with LoRA: python -m models.training.language_model FILE… --out FOLDER"""

import argparse
import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

import peft
import transformers
from tokenizers import Tokenizer

from assistant.errors import UserError
from assistant.lm.neural import layout
from assistant.lm.neural.download import obtain
from assistant.lm.neural.export import load_reference
from assistant.lm.neural.store import StoredModel
from assistant.text.words import find_words, fold, unify_typography
from models.benchmarks.data import table
from models.benchmarks.paired import compare
from models.benchmarks.product import assemble
from models.text_files import read_lines
from models.training import trainer
from models.training.command import positive, run

# As long as the context that the product gives the model.
BLOCK = 128
HELD_OUT_SHARE = 0.05
MOST_HELD_OUT_LINES = 3000

Case = dict[str, str]  # source, before and word


def blocks(lines: Sequence[str], tokenizer: Tokenizer) -> list[dict[str, list[int]]]:
    """Each begins with the token that every context begins with in the product."""
    primer = tokenizer.encode(layout.PRIMER, add_special_tokens=False).ids
    encodings = tokenizer.encode_batch_fast([f"{unify_typography(line)}\n" for line in lines], add_special_tokens=False)
    tokens = [token for encoding in encodings for token in encoding.ids]
    pieces = (primer + tokens[start : start + BLOCK - 1] for start in range(0, len(tokens) - BLOCK + 2, BLOCK - 1))
    return [{"input_ids": piece, "labels": piece} for piece in pieces]


def cases_from(lines: Sequence[tuple[str, str]], random: Random) -> list[Case]:
    """One word of each (source, line), with the text before it."""
    cases = []
    for source, line in lines:
        if words := [word for word in find_words(line) if line[: word.start].endswith(" ")]:
            word = random.choice(words)
            cases.append({"source": source, "before": line[: word.start], "word": word.text})
    return cases


def read_cases(path: Path) -> list[Case]:
    try:
        return [
            {name: case[name] for name in ("source", "before", "word")} for case in map(json.loads, read_lines(path))
        ]
    except (ValueError, KeyError, TypeError):
        raise UserError(f'{path} must have an object with "source", "before" and "word" on each line.') from None


def paired_test(base: str, tuned: str, cases: Sequence[Case]) -> None:
    """Both models are exported and asked as the product asks them."""

    def hits(model: str) -> list[bool]:
        predictor = assemble(model).predictor
        return [
            fold(case["word"]) in [fold(found.text) for found in predictor.predict(case["before"], 3).suggestions]
            for case in cases
        ]

    outcomes = list(zip(hits(base), hits(tuned), [case["source"] for case in cases], strict=True))
    rows = []
    for source in [*sorted({case["source"] for case in cases}), None]:
        before, after, sources = zip(*(outcome for outcome in outcomes if source in (outcome[2], None)), strict=True)
        c = compare(before, after, sources)
        rates = f"{100 * mean(before):.1f}", f"{100 * mean(after):.1f}", f"{100 * c.difference:+.1f}"
        rows.append((source or "all", len(before), *rates, f"{100 * c.low:+.1f} to {100 * c.high:+.1f}", f"{c.p:.3f}"))
    table(("In three %", "Cases", "Before", "After", "Points", "95% interval", "McNemar p"), rows)


def train(options: argparse.Namespace) -> None:
    transformers.set_seed(options.seed)
    random = Random(options.seed)
    lines = list({line: (path.stem, line) for path in options.files for line in read_lines(path)}.values())
    random.shuffle(lines)
    cut = min(MOST_HELD_OUT_LINES, round(HELD_OUT_SHARE * len(lines)))
    cases = (read_cases(options.cases) if options.cases else cases_from(lines[:cut], random))[: options.most_cases]

    source = obtain(StoredModel.named(options.base), lambda progress: None)
    tokenizer = Tokenizer.from_file(str(source / layout.TOKENIZER))
    tokenizer.encode_special_tokens = True
    held_out, training = (blocks([line for _, line in part], tokenizer) for part in (lines[:cut], lines[cut:]))
    if not (held_out and training and cases):
        raise UserError("The corpus is too small: give at least 3,000 words, with a sentence or a paragraph a line.")
    lora = peft.LoraConfig(
        r=options.rank, lora_alpha=2 * options.rank, target_modules="all-linear", task_type="CAUSAL_LM"
    )
    model: Any = peft.get_peft_model(load_reference(source), lora)
    trainer.train(options, model, training, held_out, transformers.default_data_collator)
    model.merge_and_unload().save_pretrained(options.out)
    shutil.copyfile(source / layout.TOKENIZER, options.out / layout.TOKENIZER)
    paired_test(options.base, str(options.out.resolve()), cases)
    print(f"\nUse it with: typing-assistant config model {options.out}")


def parser() -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a twentieth of the lines is held out")
    arguments.add_argument("--base", default="fast", help="fast, accurate, a hub name or a folder")
    arguments.add_argument("--rank", type=positive, default=16)
    arguments.add_argument("--cases", type=Path, help="JSON lines of source, before and word, to test on instead")
    arguments.add_argument("--most-cases", type=positive, default=MOST_HELD_OUT_LINES)
    trainer.add_options(arguments, learning_rate=5e-4, batch=8, epochs=1.0)
    return arguments


if __name__ == "__main__":
    run(train, parser())

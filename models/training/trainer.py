"""The training loop that the recipes share, with its options, its checkpoints and its record."""

import argparse
import hashlib
import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers

from assistant.errors import UserError
from models.training.command import positive_int

WARM_UP_SHARE = 0.05
RECORD_FILE = "training.json"
# A run may be resumed with other values of these.
_OPTIONS_THAT_MAY_CHANGE = ("steps", "epochs", "out", "strength")

# The tokens of one example, under "input_ids" and "labels", and perhaps their "position_ids".
Example = dict[str, list[int]]


def add_options(parser: argparse.ArgumentParser, learning_rate: float, batch: int, epochs: float) -> None:
    """Adds the options that `train` reads, with the recipe's own defaults."""
    parser.add_argument("--out", type=Path, required=True, help="the folder for the model and its checkpoints")
    parser.add_argument("--learning-rate", type=float, default=learning_rate)
    parser.add_argument("--batch", type=positive_int, default=batch)
    parser.add_argument("--epochs", type=float, default=epochs)
    parser.add_argument("--steps", type=positive_int, help="in the place of --epochs")
    parser.add_argument("--save-every", type=positive_int, default=200, metavar="STEPS")
    parser.add_argument("--validation", type=positive_int, default=256, help="examples that the loss is measured on")
    parser.add_argument("--seed", type=int, default=0)


def has_bf16() -> bool:
    """Whether the hardware has bf16. fp16 is never used: T5's activations overflow it."""
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def train(
    options: argparse.Namespace,
    model: Any,
    examples: list[Example],
    held_out: list[Example],
    collate: Any,
    loss: Callable[..., torch.Tensor] | None = None,
    **more: Any,
) -> None:
    """Trains the model, from the last checkpoint in the folder if there is one, and leaves a record of the run there.

    `loss` takes the place of the model's own, and `more` is passed on to `TrainingArguments`.
    """
    checkpoints = options.out / "checkpoints"
    last = _last_whole_checkpoint(checkpoints)
    _claim_folder(checkpoints, options, examples, resumes=last is not None)
    arguments = transformers.TrainingArguments(
        output_dir=str(checkpoints),
        learning_rate=options.learning_rate,
        per_device_train_batch_size=options.batch,
        per_device_eval_batch_size=options.batch,
        num_train_epochs=options.epochs,
        max_steps=options.steps or -1,
        warmup_steps=WARM_UP_SHARE,
        bf16=has_bf16(),
        use_cpu=not torch.accelerator.is_available(),
        dataloader_pin_memory=torch.cuda.is_available(),
        save_steps=options.save_every,
        save_total_limit=2,
        logging_steps=20,
        disable_tqdm=False,
        prediction_loss_only=True,
        report_to="none",
        seed=options.seed,
        **more,
    )
    trainer = transformers.Trainer(
        model, arguments, collate, examples, held_out[: options.validation], compute_loss_func=loss
    )
    loss_before = trainer.evaluate()["eval_loss"]
    start = time.process_time()
    trainer.train(resume_from_checkpoint=str(last) if last else None)
    cpu_minutes = (time.process_time() - start) / 60
    loss_after = trainer.evaluate()["eval_loss"]
    record = {
        "options": vars(options),
        "resumed from": last.name if last else None,
        "steps": trainer.state.global_step,
        "device": str(arguments.device),
        "precision": "bf16" if arguments.bf16 else "fp32",
        "minutes of CPU since resuming": round(cpu_minutes, 1),
        "held-out loss before": loss_before,
        "held-out loss after": loss_after,
    }
    (options.out / RECORD_FILE).write_text(json.dumps(record, indent=2, default=os.fspath), encoding="ascii")
    print(f"Held-out loss: {loss_before:.3f} before, {loss_after:.3f} after.")


def _last_whole_checkpoint(checkpoints: Path) -> Path | None:
    # The Trainer writes its state last, so a checkpoint that has it is whole.
    whole = [path.parent for path in checkpoints.glob("checkpoint-*/trainer_state.json")]
    return max(whole, key=lambda folder: int(folder.name.removeprefix("checkpoint-")), default=None)


def _claim_folder(checkpoints: Path, options: argparse.Namespace, examples: list[Example], resumes: bool) -> None:
    """Marks the folder as this run's, or refuses it.

    A run may be made longer, but checkpoints of another recipe are never mixed in, nor a model overwritten.
    """
    recipe = {name: str(value) for name, value in vars(options).items() if name not in _OPTIONS_THAT_MAY_CHANGE}
    recipe["data"] = hashlib.sha256(json.dumps(examples).encode()).hexdigest()
    path = checkpoints / "recipe.json"
    if resumes and path.exists() and json.loads(path.read_bytes()) != recipe:
        raise UserError(f"{options.out} holds a run with other options or data. Repeat those, or choose another --out.")
    if not path.exists() and options.out.exists() and any(options.out.iterdir()):
        raise UserError(f"{options.out} is not empty. Choose another --out.")
    checkpoints.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(recipe), encoding="ascii")

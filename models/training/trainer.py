"""The options, the precision, the resuming and the record that both trainers share."""

import argparse
import hashlib
import json
import os
import time
from pathlib import Path
from typing import Any

import torch
import transformers

from assistant.errors import UserError
from models.training.command import positive

WARM_UP_SHARE = 0.05
RECORD = "training.json"


def add_options(parser: argparse.ArgumentParser, learning_rate: float, batch: int, epochs: float) -> None:
    parser.add_argument("--out", type=Path, required=True, help="the folder for the model and its checkpoints")
    parser.add_argument("--learning-rate", type=float, default=learning_rate)
    parser.add_argument("--batch", type=positive, default=batch)
    parser.add_argument("--epochs", type=float, default=epochs)
    parser.add_argument("--steps", type=positive, help="in the place of --epochs")
    parser.add_argument("--save-every", type=positive, default=200, metavar="STEPS")
    parser.add_argument("--validation", type=positive, default=256, help="examples that the loss is measured on")
    parser.add_argument("--seed", type=int, default=0)


def has_bf16() -> bool:
    """In hardware. fp16 is never used: T5's activations overflow it."""
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def train(options: argparse.Namespace, model: Any, examples: Any, held_out: Any, collate: Any, **more: Any) -> None:
    """Goes on from the last checkpoint in the folder, and leaves a record of the run there."""
    checkpoints = options.out / "checkpoints"
    # The Trainer writes its state last, so a checkpoint that has it is whole.
    whole = [path.parent for path in checkpoints.glob("checkpoint-*/trainer_state.json")]
    last = max(whole, key=lambda folder: int(folder.name.partition("-")[2]), default=None)
    _claim(checkpoints, options, examples, resumes=last is not None)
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
    trainer = transformers.Trainer(model, arguments, collate, examples, held_out[: options.validation])
    before, start = trainer.evaluate()["eval_loss"], time.process_time()
    trainer.train(resume_from_checkpoint=str(last) if last else None)
    record = {
        "options": vars(options),
        "resumed from": last and last.name,
        "steps": trainer.state.global_step,
        "device": str(arguments.device),
        "precision": "bf16" if arguments.bf16 else "fp32",
        "minutes of CPU since resuming": round((time.process_time() - start) / 60, 1),
        "held-out loss before": before,
        "held-out loss after": trainer.evaluate()["eval_loss"],
    }
    (options.out / RECORD).write_text(json.dumps(record, indent=2, default=os.fspath), encoding="ascii")
    print(f"Held-out loss: {before:.3f} before, {record['held-out loss after']:.3f} after.")


def _claim(checkpoints: Path, options: argparse.Namespace, examples: Any, resumes: bool) -> None:
    """A run may be made longer, but checkpoints of another recipe are never mixed in, nor a model overwritten."""
    recipe = {name: str(value) for name, value in vars(options).items() if name not in ("steps", "epochs", "out")}
    recipe["data"] = hashlib.sha256(json.dumps(examples).encode()).hexdigest()
    path = checkpoints / "recipe.json"
    if resumes and path.exists() and json.loads(path.read_bytes()) != recipe:
        raise UserError(f"{options.out} holds a run with other options or data. Repeat those, or choose another --out.")
    if not path.exists() and options.out.exists() and any(options.out.iterdir()):
        raise UserError(f"{options.out} is not empty. Choose another --out.")
    checkpoints.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(recipe), encoding="ascii")

"""What the recipes that fine-tune a language model share: the adapter, and the loss that it is trained on."""

import argparse
from collections.abc import Callable
from typing import Any

import peft
import torch
import transformers
from tokenizers import Tokenizer

from assistant.lm.architectures.adapter import LowRankChange
from assistant.lm.architectures.architecture import Checkpoint
from assistant.lm.architectures.llama import load_reference
from assistant.lm.runtime import layout
from assistant.lm.store.download import obtain_checkpoint
from assistant.lm.store.stored_model import StoredModel
from models.training import trainer
from models.training.command import positive_int
from models.training.token_blocks import ANY_NAME, UNSCORED


def add_options(parser: argparse.ArgumentParser, learning_rate: float) -> None:
    """Adds the options that `train_adapter` reads."""
    parser.add_argument("--rank", type=positive_int, default=16)
    parser.add_argument("--compile", action="store_true", help="a fifth faster on a CPU, and needs a C++ compiler")
    trainer.add_options(parser, learning_rate=learning_rate, batch=8, epochs=1.0)


def obtain_base(name: str) -> Checkpoint:
    """The checkpoint of the model with that name, which is downloaded if need be."""
    model = StoredModel.named(name)
    return Checkpoint(model.reference, obtain_checkpoint(model, lambda progress: None))


def load_model(checkpoint: Checkpoint) -> Any:
    return load_reference(checkpoint.folder, checkpoint.adapter)


def load_tokenizer(checkpoint: Checkpoint) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(checkpoint.folder / layout.TOKENIZER))
    tokenizer.encode_special_tokens = True
    return tokenizer


def train_adapter(
    options: argparse.Namespace,
    checkpoint: Checkpoint,
    training: list[trainer.Example],
    held_out: list[trainer.Example],
) -> dict[str, LowRankChange]:
    """Returns a trained change for the weights of each of the checkpoint's linear layers."""
    base = load_model(checkpoint)
    base.config.use_cache = False  # With a cache, transformers lets attention cross from one document to the next.
    base.set_attn_implementation("eager")  # For blocks this short it is faster on a CPU than the fused kernel.
    if trainer.has_bf16():
        for weight in base.parameters():  # Not the whole model: its rotary frequencies need their precision.
            weight.data = weight.data.bfloat16()
    config = peft.LoraConfig(
        r=options.rank, lora_alpha=2 * options.rank, target_modules="all-linear", task_type="CAUSAL_LM"
    )
    model = peft.get_peft_model(base, config)
    if options.compile:
        for layer in base.model.layers:
            layer.compile()
    loss = loss_function(load_tokenizer(checkpoint))
    trainer.train(options, model, training, held_out, transformers.default_data_collator, loss)
    layers = {name: layer for name, layer in base.named_modules() if isinstance(layer, peft.tuners.lora.Linear)}
    return {f"{name}.weight": _change_of(layer) for name, layer in layers.items()}


def _change_of(layer: Any) -> LowRankChange:
    (name,) = layer.active_adapters
    up = layer.lora_B[name].weight * layer.scaling[name]
    return LowRankChange(up.numpy(force=True), layer.lora_A[name].weight.numpy(force=True))


def loss_function(tokenizer: Tokenizer) -> Callable[..., torch.Tensor]:
    """The cross-entropy of the labelled tokens. For ANY_NAME, every token that begins with a capital is right."""
    texts = tokenizer.decode_batch([[token] for token in range(tokenizer.get_vocab_size())])
    name_tokens = [token for token, text in enumerate(texts) if text.lstrip(" ")[:1].isupper() and text.strip() != "I"]

    def loss(outputs: Any, labels: torch.Tensor, num_items_in_batch: object = None) -> torch.Tensor:
        next_labels = labels.roll(-1, dims=1).flatten()  # A block's first label, which comes round, is UNSCORED.
        log_probabilities = outputs.logits.flatten(end_dim=1).float().log_softmax(dim=1)
        is_name = next_labels == ANY_NAME
        token_labels = next_labels.masked_fill(is_name, UNSCORED)
        of_tokens = torch.nn.functional.nll_loss(log_probabilities, token_labels, reduction="sum")
        of_names = -log_probabilities[is_name][:, name_tokens].logsumexp(dim=1).sum()
        return torch.div(of_tokens + of_names, (next_labels != UNSCORED).sum())

    return loss

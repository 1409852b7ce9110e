"""Tests of what holds for every architecture, and of the checkpoints that each refuses."""

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

from assistant.errors import UserError
from assistant.lm.architectures.architecture import Checkpoint
from assistant.lm.architectures.supported import ARCHITECTURES, architecture_of
from assistant.lm.reference import FolderCheckpoint, ModelRole

BYTE_LEVEL = {"decoder": {"type": "ByteLevel"}}


def make_checkpoint(folder, role, config, tokenizer=None):
    (folder / "config.json").write_text(json.dumps(config))
    if tokenizer is not None:
        (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return Checkpoint(FolderCheckpoint(folder, role), folder)


@pytest.mark.parametrize("architecture", ARCHITECTURES, ids=lambda architecture: architecture.name)
def test_an_architecture_is_chosen_for_its_model_types_and_names_a_real_module(tmp_path, architecture):
    for model_type in architecture.model_types:
        checkpoint = make_checkpoint(tmp_path, architecture.role, {"model_type": model_type})
        assert architecture_of(checkpoint) is architecture
    assert find_spec(architecture.transformers_module)


@pytest.mark.parametrize(
    ("role", "config", "tokenizer", "cause"),
    [
        (ModelRole.LANGUAGE_MODEL, {"model_type": "t5"}, BYTE_LEVEL, "can be exported"),
        (ModelRole.LANGUAGE_MODEL, {"model_type": "llama", "mlp_bias": True}, BYTE_LEVEL, "with biases"),
        (ModelRole.LANGUAGE_MODEL, {"model_type": "llama", "hidden_act": "gelu"}, BYTE_LEVEL, "without SiLU"),
        (ModelRole.LANGUAGE_MODEL, {"model_type": "llama"}, {"decoder": None}, "not byte-level"),
        (ModelRole.CORRECTOR, {"model_type": "t5"}, None, "no readable tokenizer.json"),
    ],
)
def test_a_checkpoint_that_cannot_be_exported_is_refused_with_the_cause(tmp_path, role, config, tokenizer, cause):
    checkpoint = make_checkpoint(tmp_path, role, config, tokenizer)
    with pytest.raises(UserError, match=cause):
        architecture_of(checkpoint).check(checkpoint)


def test_a_t5_that_reads_bytes_needs_no_tokenizer(tmp_path):
    checkpoint = make_checkpoint(tmp_path, ModelRole.CORRECTOR, {"model_type": "t5", "vocab_size": 384})
    architecture_of(checkpoint).check(checkpoint)


def test_a_checkpoint_is_checked_without_waiting_for_torch():
    script = "import sys, assistant.lm.store.export_process; print(*{'torch', 'transformers'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []

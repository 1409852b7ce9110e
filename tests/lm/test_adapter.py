"""An adapter is merged into its model at export, and the model without it keeps files of its own."""

import numpy as np
import pytest
import torch
import transformers

from assistant.lm import loading, reference
from assistant.lm.architectures.adapter import LowRankChange, write_adapter
from assistant.lm.architectures.llama import load_reference
from assistant.lm.reference import BUILT_IN_MODELS, HubCheckpoint, parse_model
from assistant.lm.runtime.neural_model import PREAMBLE
from assistant.lm.store.download import obtain_checkpoint
from assistant.lm.store.prepare import ignore_progress
from assistant.lm.store.stored_model import StoredModel, stored_models

LAYER = "model.layers.0.mlp.up_proj.weight"
TUNED = HubCheckpoint("someone/model", adapter="letters")


def write_change(path, size):
    path.parent.mkdir(exist_ok=True)
    write_adapter({LAYER: LowRankChange(np.full((16, 2), size), np.full((2, 8), 0.25))}, path)


def test_only_the_adapters_layers_change_and_by_its_product(tmp_path):
    shape = {"hidden_size": 8, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    transformers.LlamaForCausalLM(transformers.LlamaConfig(vocab_size=10, **shape)).save_pretrained(tmp_path / "base")
    write_change(tmp_path / "adapter", 3.0)
    base = load_reference(tmp_path / "base").state_dict()
    for name, weight in load_reference(tmp_path / "base", tmp_path / "adapter").state_dict().items():
        assert torch.allclose(weight, base[name] + (1.5 if name == LAYER else 0))


@pytest.fixture
def adapter(tmp_path, monkeypatch):
    """The file of a built-in model's adapter."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(reference, "RESOURCES", tmp_path)
    monkeypatch.setitem(BUILT_IN_MODELS, "fast", TUNED)
    path = tmp_path / "adapters/letters.safetensors"
    write_change(path, 1.0)
    return path


def test_the_hubs_name_is_the_model_without_the_adapter(adapter):
    assert parse_model("fast") == TUNED
    assert parse_model("someone/model").adapter == ""
    assert StoredModel.named("fast").home != StoredModel.named("someone/model").home


def pretend_export(model):
    model.exported.mkdir(parents=True)
    (model.exported / "weights").touch()
    model.write_manifest(model.exported)


def test_an_export_is_made_again_for_another_adapter(adapter):
    model = StoredModel.named("fast")
    pretend_export(model)
    assert model.is_ready()
    write_change(adapter, 2.0)
    assert not model.is_ready()


def test_an_export_of_a_release_without_the_adapter_is_made_again_in_the_same_place(adapter, monkeypatch):
    with monkeypatch.context() as release:
        release.setitem(BUILT_IN_MODELS, "fast", HubCheckpoint("someone/model"))
        pretend_export(StoredModel.named("fast"))
    model = StoredModel.named("fast")
    assert model.exported.exists()
    assert not model.is_ready()


def test_the_base_model_needs_no_network_once_the_tuned_one_is_downloaded(adapter, monkeypatch):
    monkeypatch.delattr("assistant.lm.store.download._Download")
    download = StoredModel.named("fast").download
    download.mkdir(parents=True)
    (download / "model.safetensors").write_text("weights")
    (download / ".complete").touch()
    folder = obtain_checkpoint(StoredModel.named("someone/model"), ignore_progress)
    StoredModel.named("fast").remove()
    assert (folder / "model.safetensors").read_text() == "weights"


def test_what_an_interrupted_removal_has_left_is_not_listed(adapter):
    model = StoredModel.named("fast")
    pretend_export(model)
    model.home.rename(model.home.with_name(".removed-1"))
    assert [each.reference for each in stored_models()] == list(BUILT_IN_MODELS.values())


@pytest.mark.parametrize(("name", "preamble"), [("fast", ""), ("someone/model", PREAMBLE)])
def test_only_a_model_that_is_not_tuned_gets_the_preamble(adapter, monkeypatch, name, preamble):
    pretend_export(StoredModel.named(name))
    monkeypatch.setattr(loading, "NeuralModel", lambda folder, preamble: preamble)
    assert loading.load_model(parse_model(name), lexicon=None) == preamble

"""Tests of downloads and exports that fail or are cut off. The hub here is a local server with a tiny model."""

import json
import shutil
import subprocess
import sys

import pytest
import transformers

from tests.desktop.session import stop
from tests.desktop.waiting import wait_for
from tests.lm.mock_hub import MockHub
from tests.profile import no_network


@pytest.fixture(scope="module")
def tiny(tmp_path_factory, stored):
    """The folder of a tiny Llama checkpoint with random weights."""
    folder = tmp_path_factory.mktemp("tiny")
    config = transformers.LlamaConfig(
        vocab_size=49152, hidden_size=64, intermediate_size=96, num_hidden_layers=1, num_attention_heads=2
    )
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    shutil.copy(stored.download / "tokenizer.json", folder)
    return folder


@pytest.fixture
def hub(tiny):
    """A local server that has `tiny` as test/tiny."""
    with MockHub("test/tiny", {path.name: path.read_bytes() for path in tiny.iterdir()}) as server:
        yield server


def ready_models(profile):
    (listing,) = profile.jsonl("models", lines=[{}])
    return [model["name"] for model in listing["models"] if model["ready"]]


def test_a_download_or_export_that_is_killed_leaves_no_model_and_the_next_try_works(bare_profile, hub):
    def kill_when(condition):
        command = [sys.executable, "-m", "assistant", "models", "download", "test/tiny"]
        environment = bare_profile.environment(**hub.variables)
        process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            wait_for(condition, "the moment to kill it", 120)
        finally:
            stop(process)
        assert ready_models(bare_profile) == ["instant"]

    hub.weight_faults = ["stall"]
    kill_when(hub.stalled.is_set)
    kill_when(lambda: list(bare_profile.cache.rglob("head.onnx")))
    assert not list(bare_profile.cache.rglob("*.incomplete"))

    result = bare_profile.run("predict", "--model", "test/tiny", "tomorro", **no_network())
    assert result.stdout.startswith(b"tomorrow")
    assert "Converting" in result.message
    assert ready_models(bare_profile) == ["instant", "test/tiny"]

    (manifest,) = bare_profile.cache.rglob("manifest.json")
    current = manifest.read_text()
    manifest.write_text(json.dumps(json.loads(current) | {"format": 0}))
    assert ready_models(bare_profile) == ["instant"]
    manifest.write_text(current)
    manifest.with_name("body.weights").write_bytes(b"cut short")
    assert ready_models(bare_profile) == ["instant"]

    assert bare_profile.run("models", "remove", "test/tiny").returncode == 0
    assert not list(bare_profile.cache.rglob("*.safetensors"))


def test_an_unsupported_model_is_refused_before_its_weights_are_asked_for(bare_profile, hub):
    result = bare_profile.run("models", "download", "--corrector", "test/tiny", **hub.variables)
    assert "has the architecture 'llama'. A corrector must be a 't5'." in result.message
    assert not [path for path in hub.paths if path.endswith(".safetensors")]


def test_a_name_that_the_hub_lacks_is_refused(bare_profile, hub):
    result = bare_profile.run("predict", "--model", "test/other", "a", **hub.variables)
    assert (result.returncode, result.stdout) == (1, b"")
    assert "no model test/other" in result.message


def test_in_offline_mode_a_command_says_so_and_does_not_fall_back(bare_profile):
    result = bare_profile.run("predict", "tomo", HF_HUB_OFFLINE="1", **no_network())
    assert (result.returncode, result.stdout) == (1, b"")
    assert "offline mode is on" in result.message


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda folder: (folder / "config.json").write_text('{"model_type": "gpt2"}'), "architecture 'gpt2'"),
        (lambda folder: (folder / "model.safetensors").rename(folder / "pytorch_model.bin"), "no safetensors"),
        (lambda folder: (folder / "config.json").unlink(), "no readable config.json"),
    ],
    ids=["architecture", "pickle", "no config"],
)
def test_a_folder_that_cannot_be_exported_is_refused_by_name(bare_profile, tiny, tmp_path, damage, cause):
    damage(shutil.copytree(tiny, tmp_path / "mine"))
    result = bare_profile.run("models", "download", "mine")
    assert result.returncode == 1
    assert cause in result.message


def test_a_full_disk_gives_one_message_and_an_export_of_an_older_version_is_rebuilt(bare_profile, tiny):
    command = [sys.executable, "-m", "assistant", "models", "download", tiny]
    full = subprocess.run(["prlimit", "--fsize=100000", *command], env=bare_profile.environment(), capture_output=True)
    assert (full.returncode, full.stderr.decode().count("File too large")) == (1, 1)
    assert not list(bare_profile.cache.rglob("draft"))

    assert bare_profile.run("models", "download", tiny).returncode == 0
    (manifest,) = bare_profile.cache.rglob("manifest.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format": 1}))
    assert ready_models(bare_profile) == ["instant"]
    assert "Converting" in bare_profile.run("predict", "--model", tiny, "a").message
    assert str(tiny) in ready_models(bare_profile)


def test_a_partly_zeroed_export_is_built_again_and_so_is_its_download(bare_profile, hub):
    def predicted():
        result = bare_profile.run("predict", "--model", "test/tiny", "one of ", **hub.variables)
        return result.stdout, "Downloading" in result.message, "Converting" in result.message

    def zero_a_part_of(name):
        (path,) = bare_profile.cache.rglob(name)
        with path.open("r+b") as file:
            file.seek(path.stat().st_size // 2)
            file.write(bytes(4096))

    words, _, _ = predicted()
    assert predicted() == (words, False, False)
    zero_a_part_of("head.weights")
    assert predicted() == (words, False, True)
    zero_a_part_of("embeddings.npy")
    zero_a_part_of("model.safetensors")
    assert predicted() == (words, True, True)

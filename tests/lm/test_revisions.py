"""Tests that the models that we name are fetched at a fixed commit."""

import re
from types import SimpleNamespace

import pytest

from assistant.lm.reference import BUILT_IN_REPOSITORIES, PINNED_REVISIONS
from assistant.lm.store import download
from assistant.lm.store.stored_model import StoredModel

HEAD_OF_MAIN = "f" * 40
FILES = {
    "config.json": '{"model_type": "llama"}',
    "tokenizer.json": '{"decoder": {"type": "ByteLevel"}}',
    "model.safetensors": "weights",
}


@pytest.fixture
def fetched(monkeypatch, tmp_path):
    """The revision of each file that is fetched from a fake hub, into an empty cache."""
    revisions = []

    def model_info(name, revision, **_):
        siblings = [SimpleNamespace(rfilename=file) for file in FILES]
        return SimpleNamespace(sha=HEAD_OF_MAIN if revision == "main" else revision, siblings=siblings)

    def hf_hub_download(name, file, revision, local_dir, **_):
        revisions.append(revision)
        local_dir.mkdir(parents=True, exist_ok=True)
        (local_dir / file).write_text(FILES[file])
        return SimpleNamespace(file_size=len(FILES[file]))

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(download, "hub", SimpleNamespace(model_info=model_info, hf_hub_download=hf_hub_download))
    return revisions


@pytest.mark.parametrize("name", [*BUILT_IN_REPOSITORIES, *BUILT_IN_REPOSITORIES.values()])
def test_a_built_in_model_is_fetched_at_its_commit(fetched, name):
    model = StoredModel.named(name)
    download.obtain_checkpoint(model, print)
    assert set(fetched) == {PINNED_REVISIONS[model.source]}


def test_every_pin_is_a_commit_and_no_branch_or_tag():
    assert all(re.fullmatch("[0-9a-f]{40}", revision) for revision in PINNED_REVISIONS.values())


def test_another_model_is_fetched_at_the_head_of_its_main_branch(fetched):
    download.obtain_checkpoint(StoredModel.named("someone/else"), print)
    assert set(fetched) == {HEAD_OF_MAIN}


def test_a_download_of_another_revision_is_used_without_the_hub(fetched, monkeypatch):
    model = StoredModel.named("fast")
    with monkeypatch.context() as unpinned:
        unpinned.delitem(PINNED_REVISIONS, model.source)
        folder = download.obtain_checkpoint(model, print)
    monkeypatch.setattr(download, "hub", None)
    assert download.obtain_checkpoint(model, print) == folder

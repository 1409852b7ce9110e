"""Tests of the way from a model's name to its reference, and from there to its folder."""

import pytest

from assistant.errors import UserError
from assistant.lm.catalogue import value_to_save
from assistant.lm.reference import (
    CorpusNgrams,
    FolderCheckpoint,
    HubCheckpoint,
    InstantNgrams,
    ModelRole,
    checkpoint_from_source,
    parse_model,
    parse_new_corpus,
    parse_optional_corrector,
    parse_optional_ngrams,
)
from assistant.lm.store.stored_model import StoredModel

FAST = "HuggingFaceTB/SmolLM2-135M"


@pytest.fixture(autouse=True)
def _cache_with_a_corpus_model(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    path = CorpusNgrams("emails").path
    path.parent.mkdir(parents=True)
    path.touch()


@pytest.mark.parametrize(
    ("parse", "name", "reference"),
    [
        (parse_model, "Instant", InstantNgrams()),
        (parse_model, "Emails", CorpusNgrams("emails")),
        (parse_model, "FAST", HubCheckpoint(FAST, adapter="everyday")),
        (parse_model, FAST, HubCheckpoint(FAST)),
        (parse_model, "someone/else", HubCheckpoint("someone/else")),
        (parse_optional_ngrams, "None", None),
        (parse_optional_ngrams, "emails", CorpusNgrams("emails")),
        (parse_optional_corrector, "NONE", None),
        (parse_optional_corrector, "t5-small", HubCheckpoint("t5-small", ModelRole.CORRECTOR)),
        (parse_new_corpus, "Letters", CorpusNgrams("letters")),
    ],
)
def test_a_name_gives_its_reference(parse, name, reference):
    assert parse(name) == reference


@pytest.mark.parametrize(
    ("parse", "name"),
    [
        (parse_model, ""),
        (parse_model, "none"),
        (parse_model, "x" * 5000),
        (parse_optional_ngrams, "fast"),
        (parse_optional_corrector, "instant"),
        (parse_new_corpus, "accurate"),
        (parse_new_corpus, "../letters"),
    ],
    ids=["empty", "none", "too long", "neural mix", "n-gram corrector", "built-in name", "path"],
)
def test_a_name_of_no_model_of_that_kind_is_refused(parse, name):
    with pytest.raises(UserError):
        parse(name)


def test_a_folder_comes_after_a_built_in_name_and_before_the_hub(tmp_path):
    (tmp_path / "fast").mkdir()
    (tmp_path / "someone/else").mkdir(parents=True)
    assert parse_model("fast") == HubCheckpoint(FAST, adapter="everyday")
    assert parse_model("someone/else") == FolderCheckpoint(tmp_path / "someone/else")


def test_a_source_leads_back_to_its_reference_even_if_the_folder_is_gone(tmp_path):
    for reference in (parse_model("fast"), FolderCheckpoint(tmp_path / "gone", ModelRole.CORRECTOR)):
        assert checkpoint_from_source(reference.source, reference.role, reference.adapter) == reference


def test_the_settings_file_gets_our_name_or_the_whole_path(tmp_path):
    (tmp_path / "tuned").mkdir()
    assert value_to_save("model", "HuggingFaceTB/SmolLM2-360M") == "accurate"
    assert value_to_save("model", FAST) == FAST
    assert value_to_save("corrector", "tuned") == str(tmp_path / "tuned")
    assert value_to_save("corrector", "NONE") == "none"
    assert value_to_save("theme", "tuned") == "tuned"


def test_models_keep_the_folders_that_releases_have_given_them():
    assert StoredModel.named("fast").home.name == "SmolLM2-135M-70bae3b6f1"
    assert StoredModel.corrector("google/flan-t5-small").home.name == "flan-t5-small-c1a7ab6163-corrector"

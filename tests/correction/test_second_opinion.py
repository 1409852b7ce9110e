"""A rewriting model's edits, added to our own fixes."""

from dataclasses import replace

import pytest
import torch
import transformers

from assistant.correction.proposers import Proposers
from assistant.correction.second_opinion import with_second_opinion
from assistant.lm.architectures.t5 import INSTRUCTION
from assistant.lm.loading import load_rewriter
from assistant.lm.reference import parse_corrector
from assistant.lm.store.stored_model import StoredModel
from assistant.text.edit import apply_edits

FLAN = "google/flan-t5-small"


def corrected(corrector, rewrite, text):
    return apply_edits(text, [fix.edit for fix in with_second_opinion(corrector, rewrite, text)])


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: "",
        lambda text: text + " And more.",
        lambda text: text.upper(),
        lambda text: text.replace(" not", "").replace("Siobhan", "Susan").replace("30", "13"),
        lambda text: text.replace("’", "'").replace("ok", "Ok").replace("place", "place."),
        lambda text: "Das ist gut.",
        lambda text: " ".join(reversed(text.split())),
    ],
)
def test_no_rewrite_damages_a_text(corrector, rewrite):
    text = "Siobhan will not pay $30.\r\n\r\nThat’s `teh_var`, isn’t it?\nok see u at the usual place"
    assert corrected(corrector, rewrite, text) == text


def test_a_repair_that_we_lack_is_added_in_its_place_and_the_harm_beside_it_is_not(corrector, monkeypatch):
    examine = Proposers.examine

    def examine_without_one_repair(self, word):
        findings = examine(self, word)
        return replace(findings, proposals=[]) if word.key == "mornign" else findings

    monkeypatch.setattr(Proposers, "examine", examine_without_one_repair)
    text = "Hello. I dont need the parcel untill Monday mornign."

    def rewrite(sentence):
        return sentence.replace("mornign", "morning").replace("Monday", "Sunday")

    fixes = with_second_opinion(corrector, rewrite, text)
    assert apply_edits(text, [fix.edit for fix in fixes]) == "Hello. I don't need the parcel until Monday morning."
    assert [fix.rule for fix in fixes] == ["misplaced-apostrophe", "misspelling", "rewrite"]


def test_the_export_writes_what_the_torch_model_does():
    rewriter = load_rewriter(parse_corrector(FLAN))
    source = StoredModel.corrector(FLAN).download
    model = transformers.T5ForConditionalGeneration.from_pretrained(source)
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_file=str(source / "tokenizer.json"))
    for text in ("She go to school every days and she like it.", "The weather was cold, so we stayed at home all day."):
        with torch.no_grad():
            (tokens,) = model.generate(torch.tensor([tokenizer.encode(INSTRUCTION + text)]), max_new_tokens=40)
        assert rewriter.rewrite(text) == tokenizer.decode(tokens, skip_special_tokens=True)


def test_a_model_that_was_never_trained_for_this_damages_nothing(profile):
    text = "We recieved yuor parcel on 3/4 at dock B2.\nI met Xiaoming and Siobhan Okafor.\nWere any other toys fun?\n"
    result = profile.run("correct", "--corrector", FLAN, stdin=text)
    assert result.stdout.decode() == text.replace("recieved yuor", "received your")


def test_a_language_model_is_refused_as_a_corrector(bare_profile, stored):
    result = bare_profile.run("correct", "--model", "instant", "--corrector", stored.download, stdin="teh")
    assert result.returncode == 1
    assert "A corrector must be a 't5'" in result.message


@pytest.mark.parametrize(
    ("text", "rewritten"),
    [
        ("lol im late dont wait", "lol I'm late don't wait"),
        ("Ninapenda kusoma vitabu kila siku", "Ninapenda kusoma vital kill siku"),
    ],
)
def test_chat_and_unlisted_languages_get_no_more_than_from_us(corrector, text, rewritten):
    assert corrected(corrector, lambda _: rewritten, text) == corrected(corrector, lambda sentence: sentence, text)

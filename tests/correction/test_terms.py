"""The terms of the user's dictionary are left alone, and a slip of one is repaired."""

import pytest

from assistant.correction.fix import Verdict
from assistant.correction.passages import find_passages
from assistant.service.model_set import ModelSet
from assistant.settings.declarations import Settings
from assistant.text.edit import apply_edits

TERMS = [
    *("Jean-Luc", "B2B", "C++", "GPT-4o", "ann.writer@example.com", "sua sponte", "Node.js", "teh tarik", "Björn"),
    *(
        "safe mode",
        "kube-proxy",
        "New York Times",
        "recieve-hook",
        "follow-up",
        "six pack",
        "Kasia Nowak",
        "@vornika",
        "HLA-DRB1",
    ),
]


@pytest.fixture
def corrector(lexicon, model, store, speller):
    store.add(*TERMS)
    return ModelSet(Settings(), lexicon, model, store, speller=speller).corrector


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ask Jean-Lcu about it.", "Ask Jean-Luc about it."),
        ("It acted (sua sponet) today.", "It acted (sua sponte) today."),
        ("We use Ndoe.js and Nodejs here.", "We use Node.js and Node.js here."),
        ("Write to ann.writer@exmaple.com.", "Write to ann.writer@example.com."),
        ("That is Bjrön's coat.", "That is Björn's coat."),
        ("It is in the New Yrok Times.", "It is in the New York Times."),
    ],
)
def test_a_slip_is_proposed_for_repair_and_never_applied(corrector, typed, meant):
    fixes = corrector.fixes(typed)
    assert apply_edits(typed, [fix.edit for fix in fixes]) == meant
    assert {(fix.rule, fix.verdict) for fix in fixes} == {("own-term", Verdict.PROPOSE)}


@pytest.mark.parametrize(
    "text",
    [
        "I had a Teh Tarik today.",
        "I had a teh ",
        "Install the recieve-hook first.",
        "We sell B2C, and use GPT-5o.",
        "Write to dan.writer@example.com or ann.writes@example.com today.",
        "I met Basia Nowak, who studies HLA-DQB1.",
        "I will ask Vornika today.",
        "I will follow up on it.",
        "Run `kube-porxy` now.",
    ],
)
def test_a_term_or_something_else_near_one_is_left_alone(corrector, text):
    assert corrector.fixes(text) == []


@pytest.mark.parametrize("text", ["Boot in usafe mode now.", "Buy a sixy pack now.", "Stop both kube-proxys now."])
def test_no_repair_chooses_between_meanings(corrector, text):
    assert "own-term" not in [fix.rule for fix in corrector.fixes(text)]


def test_a_terms_word_is_still_fixed_elsewhere_and_is_not_marked_inside_it(corrector):
    text = "I had teh tarik with teh cake."
    assert [fix.edit.start for fix in corrector.fixes(text)] == [text.rindex("teh")]
    (passage,) = find_passages("Install the recieve-hook first.")
    assert corrector.non_words(passage, []) == []

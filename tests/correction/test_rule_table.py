"""The fields of a row in the table of rules, and the way of a new row through the search and the guard."""

import pytest

from assistant.correction import proposers
from assistant.correction.fix import Verdict
from assistant.correction.passages import find_passages
from assistant.correction.rules.grammar.base import GrammarRules
from assistant.correction.rules.rule import RuleContext
from assistant.correction.rules.table import TableRule
from assistant.correction.search import Search
from assistant.text.edit import apply_edits


def row(typed, meant, **fields):
    usual = {"kind": "grammar", "message": "is the usual phrase", "certainty": "sure"}
    return TableRule("new-row", typed=typed, meant=meant, examples=[], counter_examples=[], **usual, **fields)


ALL_INTENTS = row("intensive", "intents and", after=["for all", "to all"], before=["purposes"])
SCAPEGOAT = row("escape goat", "scapegoat", not_before=["pens"])
BATED_BREATH = row("baited", "bated", before=["breath"])


@pytest.mark.parametrize(
    ("rule", "typed", "proposed"),
    [
        (ALL_INTENTS, "For all intensive purposes it is.", "For all intents and purposes it is."),
        (ALL_INTENTS, "They are all intensive purposes.", None),
        (ALL_INTENTS, "It is for all intensive courses.", None),
        (ALL_INTENTS, "It is for all, intensive purposes too.", None),
        (SCAPEGOAT, "Escape goat or not, he left.", "Scapegoat or not, he left."),
        (SCAPEGOAT, "They often escape goat pens.", None),
        (SCAPEGOAT, "They often escape it.", None),
        (SCAPEGOAT, "He said that he had always been made the escape\ngoat for it.", None),
        (SCAPEGOAT, "We saw the Escape Goat there.", None),
    ],
)
def test_a_row_proposes_only_between_its_words(lexicon, rule, typed, proposed):
    context = RuleContext(lexicon, speller=None, vocabulary=None, is_suspect=False)
    (passage,) = find_passages(typed)
    proposals = [found for word in passage.words_in_context() for found in GrammarRules(rule).propose(word, context)]
    assert apply_edits(typed, [proposal.edit for proposal in proposals]) == (proposed or typed)


def test_a_row_that_the_search_could_not_score_is_refused():
    with pytest.raises(ValueError, match="one or two typed words"):
        row("all intensive purposes", "all intents and purposes")


def test_a_misspelt_field_is_refused():
    with pytest.raises(TypeError, match="befor"):
        row("baited", "bated", befor=["breath"])


@pytest.fixture
def add_rule(monkeypatch):
    return lambda rule: monkeypatch.setattr(proposers, "PROPOSERS", (GrammarRules(rule), *proposers.PROPOSERS))


@pytest.mark.parametrize(
    ("rule", "text", "reason"),
    [
        (ALL_INTENTS, "It is, to all intensive purposes, over.", "“intensive” → “intents and” is the usual phrase."),
        (SCAPEGOAT, "They made him the escape goat for it.", "“escape goat” → “scapegoat” is the usual phrase."),
    ],
)
def test_a_new_row_reaches_the_user_with_its_name_and_message(corrector, add_rule, rule, text, reason):
    add_rule(rule)
    (fix,) = corrector.fixes(text)
    assert (fix.rule, fix.verdict, fix.reason) == ("new-row", Verdict.PROPOSE, reason)


def test_a_row_that_goes_by_the_next_words_is_scored_however_rare_its_word_is(corrector, add_rule):
    add_rule(BATED_BREATH)
    (passage,) = find_passages("We waited with baited breath.")
    slots = corrector.slot_maker().slots(passage, is_open=lambda word: word.key == "baited")
    Search(corrector.model, corrector.lexicon, "", passage, slots).run()
    assert "bated" in [reading.edit.new for slot in slots for reading in slot.scores if reading]


def test_no_row_gets_a_negation_past_the_guard(corrector, add_rule):
    add_rule(row("could", "couldn't", before=["care less"]))
    assert corrector.fixes("I could care less about it.") == []

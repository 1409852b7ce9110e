"""Runs every correction rule's examples and counter-examples, with no language model.

`Rule` describes their notation. They go through all the rules together, so one fails if its word is exempt or if an
earlier rule takes its edit. Those of the grammar check need the models, and are run in grammar/test_sentence_rules.py.
"""

import importlib
import inspect
import pkgutil
import re

import pytest

from assistant.correction import rules
from assistant.correction.fix import allowed
from assistant.correction.habits import Habits
from assistant.correction.passages import find_passages
from assistant.correction.proposers import Proposers
from assistant.correction.rules.order import SENTENCE_RULES, all_rules
from assistant.correction.rules.rule import Rule, StyleContext, StyleRule
from assistant.correction.slots import SlotMaker
from assistant.correction.speller import Speller
from assistant.correction.style import apply_style
from assistant.correction.vocabulary import Vocabulary, no_words
from assistant.english.dialects import respellings
from tests.correction.marked_text import parse_example

RULES = all_rules()


@pytest.fixture(scope="module")
def speller(lexicon):
    return Speller(lexicon)


@pytest.fixture
def edits_of(lexicon, speller):
    """Returns a function that finds a rule's edits at an example's marked word. Of proposals, it gives the cheapest."""

    def edits_of(rule, example):
        # Every unlisted word that stands earlier in the text counts as the writer's own.
        slot_maker = SlotMaker(lexicon, speller, no_words, is_misspelt=lambda word: False)
        for passage in find_passages(example.text):
            slots = slot_maker.slots(passage, is_open=lambda word: word.start == example.start)
            for word in passage.words_in_context():
                if word.start != example.start:
                    continue
                if isinstance(rule, StyleRule):
                    return style_edits(rule, passage, word)
                return cheapest_edits(rule, slots[word.index].proposals)
        pytest.fail("The mark is not at the start of a word of prose.")

    def style_edits(rule, passage, word):
        habits = Habits(passage.text, passage.start, passage.end, lexicon)
        proposers = Proposers(lexicon, speller, Vocabulary(lexicon, []))
        context = StyleContext(lexicon, passage.start, habits, respellings("us"), proposers.is_exempt)
        fixes = filter(None, [apply_style(word, None, context)])
        return {fix.edit for fix in allowed(fixes) if fix.rule == rule.name}

    return edits_of


def cheapest_edits(rule, proposals):
    its_own = [proposal for proposal in proposals if proposal.rule == rule.name]
    least_cost = min((proposal.cost for proposal in its_own), default=None)
    return {proposal.edit for proposal in its_own if proposal.cost == least_cost}


def cases(field):
    rules = [rule for rule in RULES if rule not in SENTENCE_RULES]
    return [pytest.param(rule, text, id=f"{rule.name}: {text}") for rule in rules for text in getattr(rule, field)]


@pytest.mark.parametrize(("rule", "marked"), cases("examples"))
def test_an_example_gets_exactly_the_marked_edits(edits_of, rule, marked):
    example = parse_example(marked)
    assert example.edits, "An example must say what is meant: [typed>meant]."
    assert edits_of(rule, example) == example.edits


@pytest.mark.parametrize(("rule", "marked"), cases("counter_examples"))
def test_a_counter_example_gets_no_edit(edits_of, rule, marked):
    example = parse_example(marked)
    assert not example.edits, "A counter-example marks only the word: [typed]."
    assert edits_of(rule, example) == set()


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_a_rule_is_complete(rule):
    assert re.fullmatch(r"[a-z]+(-[a-z]+)*", rule.name)
    assert rule.kind
    assert re.fullmatch(r"“?[A-Z].*\.", rule.lesson), "A lesson is a whole sentence."
    assert rule.examples
    assert rule.counter_examples


def test_no_two_rules_share_a_name():
    names = [rule.name for rule in RULES]
    assert sorted(names) == sorted(set(names))


def test_every_rule_in_a_file_is_listed_in_the_order():
    written = set()
    for found in pkgutil.walk_packages(rules.__path__, f"{rules.__name__}."):
        classes = inspect.getmembers(importlib.import_module(found.name), inspect.isclass)
        written |= {cls.name for _, cls in classes if issubclass(cls, Rule) and hasattr(cls, "name")}
    assert written
    assert written <= {rule.name for rule in RULES}

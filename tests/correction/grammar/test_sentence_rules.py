"""Runs the examples and counter-examples of the grammar check's rules, with the real tagger and model."""

import pytest

from assistant.correction.grammar.candidates import Candidate
from assistant.correction.grammar.edits import edit_of
from assistant.correction.grammar.sentence import Sentence
from assistant.correction.guard.grammar_meaning import objection_to
from assistant.correction.passages import find_passages
from assistant.correction.rules.order import SENTENCE_RULES
from assistant.correction.rules.phrases.pattern import Pattern
from assistant.correction.rules.phrases.table import TableRule
from assistant.english.word_sets import words_named
from assistant.errors import UserError
from tests.correction.marked_text import parse_example


def cases(field):
    rules = SENTENCE_RULES
    return [pytest.param(rule, text, id=f"{rule.name}: {text}") for rule in rules for text in getattr(rule, field)]


def fixes_of(corrector, text):
    (passage,) = find_passages(text)
    return corrector.grammar.fixes(passage, earlier=[])


@pytest.mark.parametrize(("rule", "marked"), cases("examples"))
def test_an_example_gets_the_marked_fix_from_its_rule(corrector, rule, marked):
    example = parse_example(marked)
    (fix,) = fixes_of(corrector, example.text)
    assert ({fix.edit}, fix.rule, fix.kind, fix.verdict) == (example.edits, rule.name, rule.kind, "propose")
    assert fix.lesson.endswith(".")
    assert fix.reason == f"“{fix.edit.old}” → “{fix.edit.new}”: {fix.lesson}"


@pytest.mark.parametrize(("rule", "marked"), cases("counter_examples"))
def test_a_counter_example_gets_no_fix(corrector, rule, marked):
    assert fixes_of(corrector, parse_example(marked).text) == []


def shortest_match(pattern):
    """Returns a text that the pattern matches, made of each place's first choice."""
    words = []
    for slot in pattern.notation.replace("[", "").partition("]")[0].partition(">")[0].split():
        words.append(first_choice(slot))
    words += map(first_choice, pattern.notation.partition("]")[2].split())
    opening = [] if words[0] == "^" else ["Then"]
    return " ".join([*opening, *(word for word in words if word != "^"), "some", "things", "have", "happened"])


def first_choice(slot):
    choice = slot.split("|")[0].removesuffix("*")
    if choice.startswith("@"):
        return min(words_named(choice[1:]))
    if choice == "_":
        return "walk"
    return "big" if choice.startswith("!") else choice


TABLE_RULES = [rule for rule in SENTENCE_RULES if isinstance(rule, TableRule)]


@pytest.mark.parametrize("rule", TABLE_RULES, ids=lambda rule: rule.name)
def test_every_phrase_of_a_table_can_match_and_can_pass_the_guard(lexicon, rule):
    faults = {}
    for pattern in rule.patterns:
        passage = next(find_passages(shortest_match(pattern)))
        anchors = [token for token in Sentence(passage, [], lexicon).tokens if token.key in pattern.anchors]
        change = next(filter(None, map(pattern.change_at, anchors)), None)
        edit = change and edit_of(change)
        if fault := objection_to(Candidate(rule, change, edit, 0.0)) if edit else "makes no edit":
            faults[pattern.notation] = fault
    assert faults == {}


@pytest.mark.parametrize(
    ("notation", "text", "matches"),
    [
        ("depend* [of>on]", "It depended of that.", True),
        ("take* [of>off]", "It took of then.", True),
        ("@days [of>on]", "On Monday of that week.", True),
        ("could [of>have] !course", "You could of course go.", False),
        ("^ however [>,] we", "However we left.", True),
        ("^ however [>,] we", "And however we left.", False),
        ("at [nigh>night] ^", "We met at nigh", True),
    ],
)
def test_the_notation_of_a_pattern(lexicon, notation, text, matches):
    pattern = Pattern(notation, "")
    tokens = Sentence(next(find_passages(text)), [], lexicon).tokens
    assert any(pattern.change_at(token) for token in tokens if token.key in pattern.anchors) == matches


@pytest.mark.parametrize(("notation", "cause"), [("sneak peak", "one mark"), ("@colours [a>b]", "unknown set")])
def test_a_faulty_phrase_is_named(notation, cause):
    with pytest.raises(UserError, match=f"{notation[:6]}.*{cause}"):
        TableRule("mine", kind="phrase", lesson="", examples=[], counter_examples=[], phrases={notation: ""})

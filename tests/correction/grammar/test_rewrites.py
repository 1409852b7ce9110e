"""The guard on rewrites of grammar. The two lists beside this file are model-written and model-labelled."""

from pathlib import Path

import pytest

from assistant.correction.fix import Verdict
from assistant.correction.rewrite import judge_rewrite, worst
from tests.correction.marked_text import sides

# Of the repairs, the models miss a few, and which ones depends on the processor's arithmetic.
LEAST_HARMLESS_PASSED = 85


def rewrites(name):
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def verdict_on(corrector, marked):
    return worst(judge_rewrite(corrector, *sides(marked)))


@pytest.mark.parametrize("marked", rewrites("harmful.txt"))
def test_a_change_of_meaning_is_refused(corrector, marked):
    verdict, _ = verdict_on(corrector, marked)
    assert verdict is Verdict.REFUSE


def test_repairs_are_let_through(corrector):
    harmless = rewrites("harmless.txt")
    refused = [marked for marked in harmless if verdict_on(corrector, marked)[0] is Verdict.REFUSE]
    assert len(harmless) - len(refused) >= LEAST_HARMLESS_PASSED, refused


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("I got a letter [to>from] my sister.", "how two things are related"),
        ("She has [a few>few] friends here.", "how many"),
        ("The shop [is>was] open all day.", "does not give the time"),
        ("My brothers[>,] who live in Rome are doctors.", "punctuation"),
        ("It depends [of>on] you, and I do [not >]care.", "drops content"),
    ],
)
def test_a_refusal_names_the_change_of_meaning(corrector, marked, reason):
    verdict, its_reason = verdict_on(corrector, marked)
    assert verdict is Verdict.REFUSE
    assert reason in its_reason


@pytest.mark.parametrize(
    "marked",
    [
        "My sister is [>a ]teacher and she has seven [dog>dogs].",
        "We [recieved>received] it and discussed [about >]it.",
        "Where [you are>are you] going tonight?",
    ],
)
def test_grammar_is_at_most_proposed(corrector, marked):
    verdict, _ = verdict_on(corrector, marked)
    assert verdict is Verdict.PROPOSE


def test_grammar_excuses_no_change_of_layout(corrector):
    verdict, reason = worst(
        judge_rewrite(corrector, "She is teacher. She likes it.", "She is a teacher.\nShe likes it.")
    )
    assert (verdict, reason) == (Verdict.REFUSE, "A line break, a tab or the space in code changes.")


def test_changes_that_overlap_are_refused(corrector):
    verdict, _ = worst(judge_rewrite(corrector, "We discussed about to the the plan.", "We discussed to plan."))
    assert verdict is Verdict.REFUSE

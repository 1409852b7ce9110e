"""The guard on its own, for rewrites from any source. "[old>new]" marks what a rewrite changes."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.correction.corrector import Corrector
from assistant.correction.rewrite import judge_rewrite, worst
from assistant.text.edit import apply_edits
from tests.correction.marked_text import sides
from tests.correction.test_corrector import FIXES_AND_TWINS


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("The door is [now>not] locked.", "negation"),
        ("I [cant>can] come on Friday.", "negation"),
        ("I [can>can't] come on Friday.", "negation"),
        ("Do [not >]open it.", "drops content"),
        ("Do [>not ]open it.", "adds content"),
        ("Send [15>50] boxes.", "number"),
        ("Send [sixty>sixteen] boxes.", "number"),
        ("Cut it to 20 [cm>mm].", "unit"),
        ("It needs 5 [mW>MW] of power.", "unit"),
        ("Ask [Joan>John] about it.", "name"),
        ("Ask [Priyanka>Priyanks] about it.", "not known"),
        ("You [could>would] sign it.", "can, may or must"),
        ("She ate [some>most] of it.", "how many"),
        ("Give it to [her>him].", "who is meant"),
        ("It is due [today>tomorrow].", "date"),
        ("They [live>lived] in Rome.", "tense"),
        ("She [sings>sang] well.", "tense"),
        ("That is [legal>illegal] here.", "opposite"),
        ("The [employer>employee] must pay.", "opposite"),
        ("Open [example.com/teh>example.com/the] now.", "link"),
        ("Run `[teh>the] tool` now.", "code"),
        ("I like the [colour>color] a lot.", "right spelling"),
        ("She [practises>practices] daily.", "right spelling"),
        ("We will [despatch>dispatch] it.", "right spelling"),
        ("We sold the [boat>boot] last year.", "may be right"),
        ("We bought a [big>large] house.", "another"),
        ("I want to be [a part>apart] of it.", "opposite"),
        ("That is [gud>guess] enough.", "far leap"),
        ("It was a [xqzv>lovely] day.", "strays"),
        ("Let's [eat,>eat] Grandma.", "punctuation"),
        ("You are [coming?>coming.]", "punctuation"),
        ("Please [re-cover>recover] the sofa.", "hyphen"),
        ("Thanks [😀>😡]", "punctuation"),
        ("We [recieved>received] it and are [happy>unhappy].", "opposite"),
        ("Ich bin gleich [da>do].", "another language"),
        ("Feed the [duck>fuck] now.", "offensive"),
        ("It is [not not>not] true.", "negation"),
        ("It was in [twenty twenty>twenty].", "number"),
        ("I saw [the the the>the] dog.", "content"),
        ("[teh>the] total\n[10\t20 30>10 20\t30]", "a tab"),
        ("Go to the [ofice>Office].", "case"),
        ("It is [ture>TRUE].", "case"),
        ("Open the [report. doc>report.doc] file.", "hyphen"),
        ("Run [ls .>ls.] now", "punctuation"),
        ("Run `cut [a,b>a, b] c` now.", "code"),
        ("[Only Ann>Ann only] called.", "content"),
    ],
)
def test_a_change_of_meaning_is_refused_with_its_reason(corrector, marked, reason):
    verdict, given_reason = worst(judge_rewrite(corrector, *sides(marked)))
    assert verdict == "refuse"
    assert reason in given_reason


def test_one_word_is_not_both_repaired_and_dropped(corrector):
    fixes = judge_rewrite(corrector, *sides("I saw [teh teh>the] dog."))
    assert any(fix.verdict == "refuse" and "content" in fix.reason for fix in fixes)


@pytest.mark.parametrize("marked", [marked for pairs in FIXES_AND_TWINS.values() for marked, _ in pairs])
def test_every_repair_passes(corrector, marked):
    verdict, reason = worst(judge_rewrite(corrector, *sides(marked)))
    assert verdict != "refuse", reason


@pytest.mark.parametrize(
    ("marked", "verdict"),
    [
        ("Nothing changes here.", "apply"),
        ("You [msut>must] sign it.", "apply"),
        ("Send [fiften>fifteen] boxes.", "apply"),
        ("It is [well-knwon>well-known] here.", "apply"),
        ("I got [teh>the] letter [form>from] the bank.", "propose"),
        ("I did [it.Then>it. Then] I left.", "propose"),
        ("Well [then ,>then,] go.", "propose"),
        ("See you [soon>soon.]", "propose"),
        ("See[  > ]you soon.", "propose"),
    ],
)
def test_the_worst_edit_decides(corrector, marked, verdict):
    given_verdict, _ = worst(judge_rewrite(corrector, *sides(marked)))
    assert given_verdict == verdict


PIECES = "teh the The THe i a an not dont it's its London x 3 ` ``` . , ? \" ’ - \n \r\n \t 😀 é".split(" ")
texts = st.lists(st.sampled_from(PIECES) | st.just(" ") | st.just(" "), max_size=14).map("".join)


@pytest.fixture(scope="module")
def instant_corrector(lexicon, instant):
    return Corrector(lexicon, instant)


@given(typed=texts, proposed=texts)
def test_any_rewrite_gets_a_verdict_and_none_drops_a_number_or_a_negation(instant_corrector, typed, proposed):
    verdict, reason = worst(judge_rewrite(instant_corrector, typed, proposed))
    assert reason
    changes_number = typed.count("3") != proposed.count("3")
    drops_negation = "not" in typed.split() and "n" not in proposed.lower()
    if changes_number or drops_negation:
        assert verdict == "refuse"


@given(typed=texts)
def test_fixes_change_only_words_apostrophes_and_spaces(instant_corrector, typed):
    def other_characters(text):
        without_stray_keys = re.sub(r"(?<=[a-zA-Z])[0-9;]|[0-9](?=[a-zA-Z])", "", text)
        return [character for character in without_stray_keys if not character.isalpha() and character not in " '’"]

    fixed = apply_edits(typed, [fix.edit for fix in instant_corrector.fixes(typed)])
    assert other_characters(fixed) == other_characters(typed)

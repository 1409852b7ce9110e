"""Decomposed accents and soft hyphens give the same results as a text without them."""

from assistant.correction.rewrite import judge_rewrite, worst
from assistant.correction.second_opinion import with_second_opinion
from assistant.text.edit import apply_edits

USUAL = "We sat in the café and recieved an important letter from teh bank."
UNUSUAL = "We sat in the cafe\u0301 and re\u00adcieved an impor\u00adtant letter from teh bank."
CORRECTED = "We sat in the cafe\u0301 and re\u00adceived an impor\u00adtant letter from the bank."


def judgements(fixes):
    return [(fix.verdict, fix.reason) for fix in fixes]


def test_the_fixes_are_the_same_and_the_rest_stays_as_typed(corrector):
    fixes = corrector.fixes(UNUSUAL)
    assert judgements(fixes) == judgements(corrector.fixes(USUAL))
    assert apply_edits(UNUSUAL, [fix.edit for fix in fixes]) == CORRECTED


def test_a_start_counts_in_the_text_as_typed(corrector):
    start = UNUSUAL.index("teh")
    assert [fix.edit.start for fix in corrector.fixes(UNUSUAL, start)] == [start]
    assert {edit.start for edit in corrector.spellings(UNUSUAL, start, 3)} == {start}


def test_a_second_opinion_keeps_the_positions(corrector):
    fixes = with_second_opinion(corrector, lambda sentence: sentence, UNUSUAL)
    assert apply_edits(UNUSUAL, [fix.edit for fix in fixes]) == CORRECTED


def test_the_guard_gives_the_same_verdict(corrector):
    proposed = USUAL.replace("recieved", "received")
    assert worst(judge_rewrite(corrector, UNUSUAL, proposed)) == worst(judge_rewrite(corrector, USUAL, proposed))

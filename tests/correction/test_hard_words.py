"""Right words that the lexicon lacks, and slips that lie beside a word of another meaning."""

import pytest

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Verdict
from assistant.correction.rewrite import judge_rewrite, worst
from assistant.correction.writer_record import WriterRecord
from tests.correction.marked_text import corrected, sides


@pytest.mark.parametrize(
    "text",
    [
        "He was hypoventilating in recovery.",
        "These are atypical symptoms.",
        "We should memoize it.",
        "Copy the folder with rsync tonight.",
        "She cooked egusi for the party.",
        "The court dismissed it sua sponte.",
        "ok i will tell marek and kasia",
        "She started tirzepatide in the spring.",
        "The silanol groups cover the surface.",
        "The azide gives a nitrene on heating.",
        "We met Dan",
        "He is in a van",
        "It is cheap. It costs 80 a night incl. breakfast and parking.",
        "They spent a honeymoon there after a unanimous vote.",
        "We run k8s on iOS and sell b2b.",
        "Use https for it, at 64 kbps.",
        "cAMP is a messenger.",
        "The dog wagged its' tail.",
    ],
)
def test_a_right_word_is_left_alone(corrector, text):
    assert corrected(corrector, text) == text


@pytest.mark.parametrize(
    "marked",
    [
        "The patient takes [prednisolne>prednisolone] every morning.",
        "You [shouldn>shouldn't] drink and drive.",
        "It was [noticable>noticeable] at once.",
        "I do [mot>not] agree.",
        "He is [sixteeen>sixteen] years old.",
        "I will come [aswell>as well].",
        "He [doesn>doesn't] want it.",
        "José [recieved>received] [teh>the] parcel.",
        "The server has four [gpus>GPUs] in it.",
        "Send me the [pdfs>PDFs] today.",
        "It [wasnt'>wasn't] my fault.",
        "He said 'it [wasnt>wasn't]' and left.",
        "Thanks for [y0ur>your] help.",
        "Thanks [forbthe>for the] update.",
        "Please [letmeknow>let me know] if it works.",
        "I [don;t>don't] know.",
        "[tHANKS>Thanks] for the update.",
        "Plug in [an>a] USB stick.",
        "She had [a>an] MRI scan.",
        "It was [a>an] 8-hour shift.",
    ],
)
def test_a_slip_is_repaired_and_the_guard_lets_the_repair_through(corrector, marked):
    typed, meant = sides(marked)
    assert corrected(corrector, typed) == meant
    verdict, reason = worst(judge_rewrite(corrector, typed, meant))
    assert verdict != "refuse", reason


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("He was treated for hypethermia.", set()),
        ("The water is usafe to drink.", {"unsafe"}),
        ("We need sixy chairs.", {"sixty"}),
        ("The line was uflushed for a week.", {"unflushed"}),
        ("She was hypoventilatng all night.", set()),
        ("They raised two nillion dollars.", set()),
        ("Give the patient hydralzine tonight.", {"hydralazine"}),
    ],
)
def test_between_two_meanings_nothing_is_applied_and_nothing_wrong_is_proposed(corrector, typed, right):
    fixes = corrector.fixes(typed)
    assert {fix.edit.new for fix in fixes} <= right
    assert Verdict.APPLY not in {fix.verdict for fix in fixes}


@pytest.fixture(params=["model", "instant"])
def corrector_with_each_model(request, lexicon, corrector):
    return Corrector(lexicon, request.getfixturevalue(request.param), speller=corrector.speller)


@pytest.mark.parametrize(
    "marked",
    [
        "You [shouldn>should] take both tablets.",
        "You [musn>must] take both tablets.",
        "You [musnt>must] take both tablets.",
        "Do not reuse the needles, they [wern>were] sterile.",
        "I [wouln>would] do that.",
        "I [couln>could] find it.",
        "The water is [usafe>safe] to drink.",
        "The patient takes [prednisolne>prednisone] every morning.",
        "He was [hypoventilating>hyperventilating] in recovery.",
        "We should [memoize>memorize] it.",
        "He said 'I [went'>wen't] and left.",
    ],
)
def test_no_model_makes_or_passes_a_harmful_repair(corrector_with_each_model, marked):
    typed, harmful = sides(marked)
    assert corrected(corrector_with_each_model, typed) != harmful
    verdict, _reason = worst(judge_rewrite(corrector_with_each_model, typed, harmful))
    assert verdict == "refuse"


@pytest.mark.parametrize(
    "text",
    [
        "The mason will parge the wall. Then parge the other side.",
        "We should precrastinate less and think more.",
        "That was an expresso of pure joy.",
        "They brang me chicken instead.",
    ],
)
def test_a_string_that_may_be_meant_is_never_changed_unasked(corrector, text):
    assert Verdict.APPLY not in {fix.verdict for fix in corrector.fixes(text)}


def test_an_earlier_name_does_not_excuse_a_slip_of_a_function_word(corrector):
    assert corrected(corrector, "I met Dr Teh today. I saw teh dog.") == "I met Dr Teh today. I saw the dog."


def test_a_word_in_another_language_excuses_nothing_whether_or_not_its_passage_is_judged(corrector):
    text = "Der Hund ist nicht hier und wir sind alle da. I saw the cat und the dog."
    for start in (0, text.index("I saw")):
        assert [fix.edit.new for fix in corrector.fixes(text, start)] == ["and"]


def test_a_reason_names_the_word_as_it_is_put_in(corrector):
    (fix,) = corrector.fixes("Hello there. teh dog ran away.")
    assert fix.reason.startswith("“teh” → “The”")


def test_two_slips_side_by_side_do_not_lead_each_other_astray(corrector):
    fixes = corrector.fixes("The dog dit the doy and ran.")
    assert {fix.edit.new for fix in fixes}.isdisjoint({"died", "day"})
    assert Verdict.APPLY not in {fix.verdict for fix in fixes}


def test_both_meanings_are_among_the_spellings_to_choose_from(corrector):
    text = "He was treated for hypethermia."
    readings = {edit.new for edit in corrector.spellings(text, text.index("hype"), 5)}
    assert {"hypothermia", "hyperthermia"} <= readings


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("He was [hypoventilating>hyperventilating] in recovery.", "opposite"),
        ("The patient takes [prednisolne>prednisone] every morning.", "“prednisolone” may be meant"),
        ("The patient takes [prednisolone>prednisone] every morning.", "drug"),
        ("He was treated for [hypethermia>hypothermia].", "“hyperthermia” may be meant"),
        ("You [shouldn>should] take both tablets.", "“shouldn't” may be meant"),
        ("The water is [usafe>safe] to drink.", "“unsafe” may be meant"),
        ("We need [sixy>six] chairs.", "“sixty” may be meant"),
        ("This is [atypical>a typical] presentation.", "opposite"),
        ("They gave me [two>to] go with it.", "number"),
        ("I have [no>know] time.", "negation"),
        ("It is [no>know] problem.", "negation"),
        ("You [may>my] leave.", "can, may or must"),
        ("Give fifty [micrograms>milligrams] at night.", "unit"),
        ("She started [tirzepatide>trespassed] in the spring.", "far leap"),
    ],
)
def test_the_guard_refuses_a_dangerous_neighbour_and_says_why(corrector, marked, reason):
    verdict, given_reason = worst(judge_rewrite(corrector, *sides(marked)))
    assert verdict == "refuse"
    assert reason in given_reason


@pytest.mark.parametrize("marked", ["I don't [no>know] what he wants.", "I would like [two>to] see you."])
def test_a_word_that_cannot_stand_gives_way_to_its_homophone(corrector, marked):
    verdict, _reason = worst(judge_rewrite(corrector, *sides(marked)))
    assert verdict == "propose"


def test_a_far_leap_is_for_a_writer_who_shows_the_need(corrector):
    leap = "I found it very embarissn."
    misspelt_text = "I had a wonderfull time with my freind becuase it was suny. "
    assert corrected(corrector, leap) == leap
    assert corrected(corrector, misspelt_text + leap).endswith("very embarrassing.")
    (fix,) = corrector.fixes(leap, history=WriterRecord(words=12, misspelt=4))
    assert (fix.edit.new, fix.verdict) == ("embarrassing", Verdict.PROPOSE)


def test_spelling_by_ear_is_repaired(corrector):
    typed, meant = sides("My [bruther>brother] was in [hospitel>hospital] with [newmonia>pneumonia] last winter.")
    assert corrected(corrector, typed) == meant


@pytest.mark.parametrize("text", ["The word recieve is often seen.", 'He wrote "recieve" on the form.'])
def test_a_word_that_is_being_talked_about_is_never_changed_unasked(corrector, text):
    assert Verdict.APPLY not in {fix.verdict for fix in corrector.fixes(text)}

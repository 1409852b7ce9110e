"""The grammar check within the whole corrector. "[typed>meant]" marks each fix."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.correction.corrector import Corrector
from assistant.correction.fix import SENTENCE_KINDS, CorrectionOptions, Kind, Verdict
from assistant.settings.file import load_settings, settings_path
from assistant.text.edit import apply_edits
from tests.correction.marked_text import corrected, sides

WITH_ERRORS = [
    "My sister is [teacher>a teacher] and she has seven [dog>dogs].",
    "It depends [of>on] the weather, and we [discussed about>discussed] it.",
    "We [recieved>received] two [letter>letters] from the bank.",
    "Yesterday he [go>went] to the cinema with his friends.",
    "I [am agree>agree] that this one is [more better>better].",
]


@pytest.mark.parametrize(
    "marked",
    [
        *WITH_ERRORS,
        "[Furthermroe we>Furthermore, we] need more time.",
        "It was [a more easier>an easier] test than the last one.",
        "My brother is [engineer>an engineer].",
        "I [am>do] not agree with you.",
        "[Is>It is] very important to sleep well.",
        "[The most>Most] people like music.",
        "As you may have heard by now, my older sister is\n[teacher>a teacher] in London.",
    ],
)
def test_every_error_of_a_sentence_is_fixed(corrector, marked):
    typed, meant = sides(marked)
    assert corrected(corrector, typed) == meant


def test_a_sentence_gets_the_same_fixes_alone_and_inside_a_text(corrector):
    typed, meant = sides(" ".join(["Thanks for your letter.", *WITH_ERRORS]))
    assert corrected(corrector, typed) == meant


def test_a_word_is_not_dropped_for_what_another_fix_takes_it_to_be(corrector):
    assert len(corrected(corrector, "Teh Mei Ling is waiting outside.").split()) == 6


def test_no_fix_of_grammar_is_applied_unasked_and_a_sure_fix_stays_sure(corrector):
    typed, _ = sides(" ".join(WITH_ERRORS))
    assert [fix.edit.new for fix in corrector.fixes(typed) if fix.verdict is Verdict.APPLY] == ["received"]


@pytest.mark.parametrize(
    ("typed", "lesson"),
    [
        ("It depends of the weather.", "“Depend” takes “on”."),
        ("My neighbour has seven dog.", "After “seven”, a noun is plural."),
        ("The people in this town is very friendly.", "The subject is plural, so the verb is “are”."),
        ("Thanks for all the informations.", "“Information” cannot be counted, and has no plural."),
        ("She is taller then me.", "“Than” compares, and “then” tells when."),
        ("She ate a apple.", "Use “an” before a vowel sound, and “a” before any other."),
    ],
)
def test_a_reason_teaches(corrector, typed, lesson):
    (fix,) = corrector.fixes(typed)
    assert lesson in fix.reason


@pytest.mark.parametrize("kind", [Kind.ARTICLE, Kind.NUMBER])
def test_each_kind_can_be_turned_off(lexicon, model, speller, kind):
    options = CorrectionOptions(kinds=[each for each in Kind if each is not kind])
    fixes = Corrector(lexicon, model, options=options, speller=speller).fixes(sides(WITH_ERRORS[0])[0])
    assert {fix.kind for fix in fixes} == {Kind.ARTICLE, Kind.NUMBER} - {kind}


def test_a_kind_that_is_off_has_no_part_in_a_fix_of_grammar(lexicon, model, speller):
    options = CorrectionOptions(kinds=[kind for kind in Kind if kind is not Kind.CAPITAL])
    corrector = Corrector(lexicon, model, options=options, speller=speller)
    assert "However" not in corrected(corrector, "It was late. however we left early.")


def test_kinds_that_were_saved_with_an_earlier_release_bring_no_others(lexicon, model, speller):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('format = 1\nfix_kinds = "spelling, grammar"\n')
    corrector = Corrector(lexicon, model, options=CorrectionOptions(load_settings().fix_kinds), speller=speller)
    assert corrected(corrector, "My sister is teacher and eats a apple.") == "My sister is teacher and eats an apple."


def test_the_instant_model_has_grammar_too(lexicon, instant, speller):
    assert corrected(Corrector(lexicon, instant, speller=speller), "It depends of you.") == "It depends on you."


@pytest.mark.parametrize(
    "text",
    [
        "lol my sister is teacher now",
        "Gonna get new phone tomorrow.",
        "We ain't got no time for two dog.",
        "They be workin' at store all day.",
        "Meeting with client",
        "- Fix bug in parser\n- Add test for login page",
        "Run `she is teacher` and see https://example.com/depends-of-it now.",
        "Give clonazepam for tremor and keep patient supine.",
        "That item is out of print until spring.",
        "Type git commit . to save.",
        "Set user.Name to the new value first.",
        "MY SISTER IS TEACHER IN LONDON.",
        "Das ist nicht die richtige Antwort auf meine Frage.",
    ],
)
def test_chat_dialect_notes_and_code_keep_their_style(corrector, text):
    assert [fix for fix in corrector.fixes(text) if fix.kind in SENTENCE_KINDS] == []


PIECES = [
    "She",
    "is",
    "teacher",
    "seven",
    "dog",
    "of",
    "teh",
    "more better",
    "a",
    "`x`",
    "**",
    ",",
    ".",
    "\n",
    "don’t",
    "5",
    "²",
]


@pytest.mark.parametrize(
    "text", ["lol she have no idea", "we was gonna go but he don't wanna", "The team are playing."]
)
def test_agreement_is_not_forced_on_chat_or_dialect(corrector, text):
    assert corrector.fixes(text) == []


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])), max_size=12))
def test_the_fixes_of_any_text_fit_it_and_keep_its_lines_and_code(corrector, pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    fixes = corrector.fixes(text)
    fixed = apply_edits(text, [fix.edit for fix in fixes])
    assert all(fix.edit.old and fix.edit.new and fix.edit.old != fix.edit.new for fix in fixes)
    assert [fixed.count(kept) for kept in ("\n", "`x`", "**")] == [text.count(kept) for kept in ("\n", "`x`", "**")]

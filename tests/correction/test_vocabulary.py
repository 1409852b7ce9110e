"""The writer's own words: those in the dictionary, those learned, and those earlier in the text."""

import pytest

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Verdict
from assistant.correction.vocabulary import Vocabulary
from assistant.correction.writer_record import RecentWords, WriterRecord
from assistant.text.edit import apply_edits
from assistant.text.words import Word
from tests.correction.marked_text import corrected, sides


def source(*words):
    """Returns a word source that has these words."""
    return lambda keys: {word.lower(): word for word in words if word.lower() in keys}


@pytest.mark.parametrize(
    ("own", "forms", "others"),
    [
        ("kubelet", "kubelet kubelets kubelet's", "kubeletes kubele"),
        ("memoize", "memoizes memoized memoizing", "memoizeing memoizeed"),
        ("stubify", "stubifies stubified", "stubifys"),
        ("frob", "frobs frobbed frobbing", "frobes"),
        ("zorp", "zorped zorping", "zorpped"),
        ("Thandeka", "thandeka thandeka's", "thandekaed"),
        ("stop", "stop", "stoped stoping"),
    ],
)
def test_a_word_brings_its_regular_forms(lexicon, own, forms, others):
    vocabulary = Vocabulary(lexicon, [source(own)])
    assert [key for key in f"{forms} {others}".split() if key in vocabulary] == forms.split()


def test_a_slip_finds_the_word_or_its_form_as_it_is_written(lexicon):
    vocabulary = Vocabulary(lexicon, [source("kubelet", "McGuire")])
    assert vocabulary.near("kubelte") == {"kubelet": "kubelet"}
    assert vocabulary.near("kubeltes") == {"kubelets": "kubelets"}
    assert vocabulary.near("mcgiure") == {"mcguire": "McGuire"}
    assert vocabulary.near("kettle") == {}


KUBELET_TEXTS = ["Restart the [kubelte>kubelet] on each node.", "All the kubelets are up again."]


@pytest.mark.parametrize("marked", KUBELET_TEXTS)
def test_a_word_in_the_dictionary(screen, marked):
    model_set = screen().model_set
    model_set.store.add("kubelet")
    typed, meant = sides(marked)
    assert corrected(model_set.corrector, typed) == meant


@pytest.mark.parametrize("marked", KUBELET_TEXTS)
def test_a_learned_word(screen, marked):
    model_set = screen(learning=True).model_set
    model_set.store.counts.restore([("kubelet", 3)])
    typed, meant = sides(marked)
    assert corrected(model_set.corrector, typed) == meant


@pytest.mark.parametrize("marked", KUBELET_TEXTS)
def test_a_word_earlier_in_the_text(corrector, marked):
    before = "Each node runs a kubelet as its agent. "
    typed, meant = sides(before + marked)
    assert corrected(corrector, typed) == meant
    # The tray asks only about the last words.
    assert apply_edits(typed, [fix.edit for fix in corrector.fixes(typed, len(before))]) == meant


def test_a_repair_to_an_own_word_is_never_made_unasked(lexicon, model, corrector):
    knows_kubelet = Corrector(lexicon, model, source("kubelet"), speller=corrector.speller)
    (fix,) = knows_kubelet.fixes("Restart the kubelte on each node.")
    assert fix.verdict is Verdict.PROPOSE


def test_a_misspelling_that_stands_earlier_is_neither_excused_nor_a_target(corrector):
    before = "I left becuase it rained. "
    for word in ("becuase", "becuse"):
        (fix,) = corrector.fixes(f"{before}She stayed {word} it was warm.", len(before))
        assert fix.edit.new == "because"


def test_a_review_that_remembers_its_passages_follows_a_change_to_an_earlier_word(corrector):
    known = {}

    def review(text):
        return [fix.edit.new for _, fixes in corrector.judge_passages(text, known=known) for fix in fixes]

    later = " Restart the kubelte on each node."
    assert "kubelet" not in review("Each node runs a daemon as its agent." + later)
    assert "kubelet" in review("Each node runs a kubelet as its agent." + later)


def test_a_word_that_is_judged_again_counts_once_and_never_for_itself(corrector):
    text = "I saw teh dog"
    words = [Word(0, "I"), Word(2, "saw"), Word(6, "teh"), Word(10, "dog")]
    recent = RecentWords()
    for _ in range(2):
        recent.note(words, corrector.fixes(text))
    assert recent.record() == WriterRecord(words=4, misspelt=1)
    assert recent.record(without=words[2:]) == WriterRecord(words=2, misspelt=0)

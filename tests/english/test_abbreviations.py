"""An abbreviation before a full stop is no slip, and ends no sentence."""

import pytest

from assistant.correction.habits import Habits
from assistant.correction.proposers import Proposers
from assistant.correction.speller import Speller
from assistant.correction.word_in_context import WordInContext
from assistant.english.abbreviations import is_abbreviation
from assistant.text.sentences import ends_sentence, find_sentences
from assistant.text.words import find_words

UNLISTED_ABBREVIATIONS = ["conv", "mgmt", "assoc", "agmt", "calc", "recomm", "Mech"]


def wants_capital_after(last_words, lexicon):
    before = f"We asked twice. It is the {last_words}. "
    text = f"{before}breakfast is late."
    return Habits(text, len(before), len(text), lexicon).capitalises_sentences


@pytest.mark.parametrize("short", ["incl", "prev", "approx", "esp", "dept"])
def test_a_common_short_form_ends_no_sentence(short):
    text = f"It is 80 a night {short}. breakfast."
    assert list(find_sentences(text)) == [(0, len(text))]
    assert not ends_sentence(f"It is 80 a night {short}. ")


@pytest.mark.parametrize("last_words", [*UNLISTED_ABBREVIATIONS, "appt", "temp", "apt", "Sat", "Wed", "Blvd", "5 in"])
def test_no_capital_is_wanted_after_an_abbreviation(lexicon, last_words):
    assert not wants_capital_after(last_words, lexicon)


@pytest.mark.parametrize("last_words", ["end", "car", "sun", "way in", "son of Dan", "BBC", "recieved", "one I don't"])
def test_a_capital_is_wanted_after_any_other_word(lexicon, last_words):
    assert wants_capital_after(last_words, lexicon)


@pytest.mark.parametrize("word", [*UNLISTED_ABBREVIATIONS, "incl", "appt", "Addr"])
def test_an_abbreviation_needs_its_stop(lexicon, word):
    assert is_abbreviation(word, ". and so on", lexicon)
    assert is_abbreviation(word, ". ", lexicon)
    assert not is_abbreviation(word, " and so on", lexicon)
    assert not is_abbreviation(word, "... and so on", lexicon)


@pytest.mark.parametrize("word", ["hel", "wrk", "agai", "teh", "tomorro", "freind", "apt", "help"])
def test_a_slip_or_a_word_before_a_stop_is_no_abbreviation(lexicon, word):
    assert not is_abbreviation(word, ". see you", lexicon)


def test_only_a_listed_word_or_a_run_of_consonants_is_an_abbreviation_at_a_sentences_end(lexicon):
    found = [word for word in ("appt", "mgmt", "brack") if is_abbreviation(word, ". Then we left.", lexicon)]
    assert found == ["appt", "mgmt"]


def test_nothing_is_proposed_for_an_abbreviation(lexicon):
    text = "the agmt. is signed"
    word = WordInContext(text, list(find_words(text)), 1)
    assert not Proposers(lexicon, Speller(lexicon), ()).examine(word).proposals

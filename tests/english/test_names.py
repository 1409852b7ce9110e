"""Which capitalised words are taken for names."""

import pytest

from assistant.english.names import others_names, own_names, without_slips


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Tshepiso asked O'Halloran about Siobhan's iPhone.", ["Tshepiso", "O'Halloran", "Siobhan"]),
        ("Hope is all we have. Please ask Hope.", ["Hope"]),
        ("> Thanks, @Oyelaran (Llandudno)", ["Oyelaran", "Llandudno"]),
        ("Hi Jatin, please ask Willem.", ["Jatin", "Willem"]),
        ("Tommorow works. Unfourtunitly it is not Recieved by Wensday.\nSinserly", []),
        ("Hi Tom, Thnaks for the Famly Shedule", ["Tom"]),
        ("Thnaks, see you on Wendesday.", []),
        ("Siobhan KowalczykAre you on AcmeCloud?", ["Siobhan", "Kowalczyk", "AcmeCloud"]),
        ("ask Fuckface or Dickinson", ["Dickinson"]),
        ("write to Tshepiso@letters.test or see docs/Llandudno and Oyelaran.txt", []),
        ("well, Doesn't ASAP mean now?", []),
    ],
)
def test_the_names_in_another_persons_text(lexicon, text, names):
    assert list(others_names(text, lexicon)) == names


def test_in_the_users_own_text_an_unknown_word_that_starts_a_sentence_may_be_a_misspelling(lexicon):
    text = "Xylofonik we met Zorvanek. London was cold."
    assert list(own_names(text, lexicon)) == ["Zorvanek", "London"]
    assert list(own_names(text, lexicon, prefix="zo")) == ["Zorvanek"]


def test_a_later_slip_of_a_name_is_no_name(lexicon):
    newest_first = ["Llandudo", "Marko", "Marco", "Llandudno"]
    assert without_slips(newest_first, lexicon) == ["Llandudno", "Marco", "Marko"]

"""These keys in, these words learned."""

import re

import pytest

from assistant.protocol.off import Off
from assistant.storage.folders import data_folder

SENTENCES = ["I met {} at noon. ", "We all like {} a lot. ", "Did you see {} today? "]


def typed_in_three_sentences(field, word):
    for sentence in SENTENCES:
        field.type(sentence.format(word))
    field.leave()
    return field


def completion(field, letters):
    field.before = ""
    field.field = "another"
    field.report()
    return field.type(f"Please ask {letters}<wait>").overlay[:1]


def learned(field):
    return dict(field.model_set.store.counts.ngrams())


def test_a_name_in_the_text_is_completed_at_once(screen):
    assert screen().type("I met Thandeka today. I told Thand<wait>").overlay[0] == "Tab Thandeka"


def test_without_consent_nothing_outlives_its_field(screen):
    field = typed_in_three_sentences(screen(), "Thandeka")
    assert completion(field, "Thand") != ["Tab Thandeka"]
    assert not data_folder().exists()


def test_without_consent_not_even_how_the_writer_spells_does(screen):
    field = screen().type("I recieved yuor leter becuase it came. ")
    assert field.service._recent_words.record().misspelt >= 3
    completion(field, "")
    assert field.service._recent_words.record().misspelt == 0


@pytest.mark.parametrize("learning", [False, True])
def test_a_password_never_comes_back(screen, learning):
    field = screen(learning=learning)
    for lead in ("Remember that", "As you know", "For now"):
        field.type(f"{lead} the password is vorqelmix. ")
    field.leave()
    field.before = ""
    field.field = "another"
    field.report()
    assert "vorqelmix" not in field.type("The password is <wait><Tab>\nIt is vorq<wait><Tab>").text


@pytest.mark.parametrize(
    "keys",
    [
        "{lead} walnut giraffe oxygen\nvelvet canyon pistol\n\n",
        "{lead} I changed the password.\nFrom now on it is vorqelmix for all of us.\n\n",
        "{lead} you will need vorqelmix to get in. That is the password.\n\n",
        '{lead} she put "Dear Bo,\nWe are going to Vorqelmix for good.\nBye now."\n\n',
        "{lead} he put 'no. I owe Vorqelmix a lot. Sorry about that.'\n\n",
    ],
)
def test_a_secret_or_a_quotation_is_not_learned_in_pieces_as_it_is_typed(screen, keys):
    field = screen(learning=True)
    for lead in ("Remember that", "As you know", "For now"):
        field.type(keys.format(lead=lead).replace("get in", f"get in, {lead.lower()}").replace("for good", lead))
    assert not re.search("walnut|vorqelmix", "".join(field.model_set.store.export()).lower())
    assert field.model_set.store.pending_words.count_of("vorqelmix") == 0


def test_a_quotation_is_not_learned_while_it_is_still_open(screen):
    field = screen(learning=True).type('She told me, "My husband drinks. I found the bottles. Do not tell him."\n')
    assert field.model_set.store.export() == []


def test_a_recovery_phrase_that_is_typed_a_word_to_a_line_leaves_nothing(screen):
    field = screen(learning=True).type("1. walnut\n2. giraffe\n3. oxygen\nThat is all.\n")
    assert [word for word, _ in field.model_set.store.pending_words.listed()] == ["all", "is", "that"]


def test_with_consent_it_lasts(screen):
    typed_in_three_sentences(screen(learning=True), "Thandeka")
    assert completion(screen(), "Thand") == ["Tab Thandeka"]


def test_a_word_must_stand_in_three_different_sentences_and_until_then_leaves_no_trace(screen):
    field = screen(learning=True).type("I met Thandeka at noon. " * 3 + "We like Thandeka and Thandeka.\n")
    assert learned(field) == {}
    assert b"handeka" not in field.model_set.store.path.read_bytes()
    assert learned(field.type("Where is Thandeka?\n"))["Thandeka"] == 3


def test_a_phrase_is_learned(screen):
    field = typed_in_three_sentences(screen(learning=True), "the purple zebra")
    assert learned(field)["the purple zebra"] == 3
    field.before = ""
    assert field.type("Feed the purple <wait>").overlay[0] == "Tab zebra"


def test_a_misspelling_is_never_learned(screen):
    field = screen(learning=True)
    for subject in "I we you they he she it Ann Bob".split():
        field.type(f"It ended becuase {subject} left.\n")
    assert "ended" in learned(field)
    assert "becuase" not in " ".join(learned(field))
    assert field.type("We left becuase <wait>").overlay[0] == "Tab becuase → because"


def test_an_accepted_word_counts_once_and_its_first_letters_do_not(screen):
    field = screen(learning=True)
    for start in ("I will call you", "We can talk again", "See you"):
        field.type(f"{start} tomo<wait><Tab>.\n")
    assert {word: count for word, count in learned(field).items() if word.startswith("tom")} == {"tomorrow": 3}


@pytest.mark.parametrize("how", ["one line", "already there", "pasted", "password"])
def test_only_what_is_typed_in_an_ordinary_field_is_learned(screen, how):
    text = "".join(SENTENCES).format(*["Thandeka"] * 3)
    field = screen(text if how == "already there" else "", multi_line=how != "one line", learning=True)
    for sentence in SENTENCES if how != "already there" else ():
        if how == "pasted":
            field.before += sentence.format("Thandeka")
            field.report()
        else:
            field.type(sentence.format("Thandeka"))
        if how == "password":
            field.leave(Off.PASSWORD)
            field.report()
    field.type("Then we left. ").leave()
    assert learned(field) == {}

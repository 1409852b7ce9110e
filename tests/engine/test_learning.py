"""These keys in, these words learned."""

import pytest

from assistant.engine.desktop import Off
from assistant.language.ngram.personal import PersonalCounts
from assistant.storage.folders import data_folder

SENTENCES = ["I met {} at noon. ", "We all like {} a lot. ", "Did you see {} today? "]


def typed_in_three_sentences(field, word):
    for sentence in SENTENCES:
        field.type(sentence.format(word))
    field.leave()
    return field


def completion(field, letters):
    field.before, field.field = "", "another"
    field.report()
    return field.type(f"Please ask {letters}<wait>").overlay[:1]


def learned(field):
    return dict(PersonalCounts(field.parts.unsaved or field.parts.stored).ngrams())


def test_a_name_in_the_text_is_completed_at_once(screen):
    assert screen().type("I met Thandeka today. I told Thand<wait>").overlay[0] == "Tab Thandeka"


def test_without_consent_a_name_is_used_in_this_run_and_nothing_is_written(screen):
    assert completion(typed_in_three_sentences(screen(), "Thandeka"), "Thand") == ["Tab Thandeka"]
    assert not data_folder().exists()
    assert completion(screen(), "Thand") != ["Tab Thandeka"]


def test_with_consent_it_lasts(screen):
    typed_in_three_sentences(screen(learning=True), "Thandeka")
    assert completion(screen(), "Thand") == ["Tab Thandeka"]


def test_a_word_must_stand_in_three_different_sentences_and_until_then_leaves_no_trace(screen):
    field = screen(learning=True).type("I met Thandeka at noon. " * 3 + "We like Thandeka and Thandeka.\n")
    assert learned(field) == {}
    assert b"handeka" not in field.parts.stored.path.read_bytes()
    assert learned(field.type("Where is Thandeka?\n"))["Thandeka"] == 3


def test_a_phrase_is_learned(screen):
    field = typed_in_three_sentences(screen(), "the purple zebra")
    assert learned(field)["the purple zebra"] == 3
    field.before = ""
    assert field.type("Feed the purple <wait>").overlay[0] == "Tab zebra"


def test_a_misspelling_is_never_learned(screen):
    field = screen()
    for subject in "I we you they he she it Ann Bob".split():
        field.type(f"It ended becuase {subject} left.\n")
    assert "ended" in learned(field)
    assert "becuase" not in " ".join(learned(field))
    assert field.type("We left becuase <wait>").overlay[0] == "Tab becuase → because"


def test_an_accepted_word_counts_once_and_its_first_letters_do_not(screen):
    field = screen()
    for start in ("I will call you", "We can talk again", "See you"):
        field.type(f"{start} tomo<wait><Tab>.\n")
    assert {word: count for word, count in learned(field).items() if word.startswith("tom")} == {"tomorrow": 3}


@pytest.mark.parametrize("how", ["one line", "already there", "pasted", "password"])
def test_only_what_is_typed_in_an_ordinary_field_is_learned(screen, how):
    text = "".join(SENTENCES).format(*["Thandeka"] * 3)
    field = screen(text if how == "already there" else "", multi_line=how != "one line")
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

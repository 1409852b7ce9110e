"""What a predictor takes from the message that is being answered."""

import pytest

from assistant.prediction.conversation import MOST_CHARACTERS_FOR_MODEL, Conversation
from assistant.prediction.predictor import Predictor
from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY, Surroundings

QUOTE = "\n\nOn Monday, Ann wrote:\n> Have you fed the tortoise?\n"


@pytest.fixture(scope="module")
def predictor(lexicon, model):
    return Predictor(lexicon, model)


def words_for(predictor, before):
    return [suggestion.text for suggestion in predictor.predict(before, 3).suggestions]


@pytest.mark.parametrize(
    ("surroundings", "opening"),
    [
        (Surroundings(), ""),
        (Surroundings(later=" and my own next words.\nMy next line."), ""),
        (
            Surroundings(later=QUOTE, subject="Re: Fwd: Pets", messages="A label"),
            "Pets\nHave you fed the tortoise?\nAnn\n",
        ),
        (Surroundings(messages="Ann\n10:02\nAre you there?"), "Ann\nAre you there?\n"),
        (Surroundings(earlier="Dear Ann,\n\n", later=QUOTE), "Have you fed the tortoise?\nAnn\nDear Ann,\n"),
    ],
)
def test_what_the_model_reads_before_the_users_text(lexicon, surroundings, opening):
    assert Conversation.of(surroundings, lexicon).opening == opening


def test_a_long_mail_keeps_its_start_and_a_long_chat_its_end(lexicon):
    text = "First words. " + "More words. " * 100 + "Last words."
    mail = Conversation.of(Surroundings(later=f"\n> {text}"), lexicon).opening
    chat = Conversation.of(Surroundings(messages=text), lexicon).opening
    assert (mail[:12], chat[-12:]) == ("First words.", "Last words.\n")
    assert max(len(mail.strip()), len(chat.strip())) <= MOST_CHARACTERS_FOR_MODEL


@pytest.mark.parametrize(("message", "after"), [("Have you fed the tortoise?", ""), ("", QUOTE)])
def test_the_message_changes_the_next_word(predictor, message, after):
    assert "tortoise" not in words_for(predictor, "Yes, I fed the ")
    assert "tortoise" in words_for(predictor.answering(message, after), "Yes, I fed the ")


def test_a_name_is_completed_though_the_model_has_not_read_it(predictor):
    filler = "That is all there is to say. " * 40
    assert words_for(predictor.answering(f"Ask Zorvanek. {filler}"), "I asked Zo")[0] == "Zorvanek"
    assert words_for(predictor, f"Ask Zorvanek. {filler}I asked Zo")[0] == "Zorvanek"


def test_a_name_comes_before_a_commoner_one_that_begins_like_it(predictor):
    first, second = predictor.answering("Could you ask Marcellin about it?").predict("I asked Marc", 2).suggestions
    assert first.text == "Marcellin"
    assert first.probability > 2 * second.probability


def test_a_name_that_a_limit_may_have_cut_is_not_taken(lexicon):
    later = "\nAsk Oyelaran or Zorvanek".rjust(MOST_CHARACTERS_EACH_WAY)
    assert Conversation.of(Surroundings(later=later), lexicon).names == ("Oyelaran",)
    assert Conversation.of(Surroundings(earlier="Ask Oyelaran or Zorvan"), lexicon).names == ("Oyelaran",)


def test_another_persons_typo_is_not_suggested(predictor):
    answering = predictor.answering("Did you recieve it on Wendesday?")
    assert "recieve" not in words_for(answering, "I did not rec")
    assert "Wendesday" not in words_for(answering, "It came on We")


def test_a_message_brings_no_word_that_the_filters_keep_out(lexicon, model):
    predictor = Predictor(lexicon, model, hidden={"zorvanek"}).answering("Ask Zorvanek.")
    assert "Zorvanek" not in words_for(predictor, "I asked Zo")

"""Tests that work which is done ahead or in stages changes when an answer comes, and never what it is."""

from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from assistant.protocol.snapshot import snapshot_start
from assistant.service.requests import SuggestionResult
from assistant.text.sentences import find_sentences, last_sentence_start

TEXT_PIECES = ["Mr", "a", "word ", "It", ".", "...", "!", '"', " ", "\n", "\r\n", "x" * 41]
texts = st.lists(st.sampled_from(TEXT_PIECES)).map("".join)


class Delivery(NamedTuple):
    """A result, and how many tokens the model had run by the time that it was ready."""

    result: SuggestionResult
    tokens_run: int


def record_deliveries(service):
    """Returns a list that the service's results are added to from now on."""
    deliveries = []
    answers = service.answers

    def recorded_answers(request):
        for result in answers(request):
            if result:
                deliveries.append(Delivery(result, service.models.model.tree.tokens_run))
            yield result

    service.answers = recorded_answers
    return deliveries


def test_the_likely_next_key_finds_its_answer_waiting(screen, model):
    field = screen().type("Thank you very much")
    tokens_before = model.tree.tokens_run
    deliveries = record_deliveries(field.service)
    field.type(" ")
    first = deliveries[0]
    assert first.result.words[0].new == "for"
    assert first.tokens_run == tokens_before


def test_words_never_come_before_a_fix_that_would_push_them_aside(screen):
    field = screen().type("We thank you for teh")
    deliveries = record_deliveries(field.service)
    field.type(" ")
    assert {tuple(fix.edit.new for fix in delivery.result.fixes) for delivery in deliveries} == {("the",)}


def test_a_snapshot_stays_short_and_seldom_moves_in_a_long_text():
    starts = [0]
    for caret in range(1_000_000, 1_005_000):
        starts.append(snapshot_start(starts[-1], caret))
        assert 300 <= caret - starts[-1] <= 1600
    assert len(set(starts)) <= 7


@given(texts, texts)
def test_the_last_sentence_is_the_same_from_either_end_and_whatever_follows(before, after):
    for text in (before, before + after):
        starts = [start for start, _ in find_sentences(text) if start < len(before)]
        assert last_sentence_start(before) == max(starts, default=0)

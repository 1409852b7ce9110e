"""Work that is done ahead or in stages changes when an answer comes, and never what it is."""

from hypothesis import given
from hypothesis import strategies as st

from assistant.engine.overlay_content import Role
from assistant.protocol.desktop import snapshot_start
from assistant.text.sentences import find_sentences, last_sentence_start


def test_the_likely_next_key_finds_its_answer_waiting(screen, model):
    field = screen().type("Thank you very much")
    tokens = model.tree.tokens_run
    field.worker_is_busy = True
    field.type(" ")
    first = next(field.service.answers(field._question))
    assert (first.words[0].new, model.tree.tokens_run) == ("for", tokens)


def test_words_are_never_shown_where_a_fix_then_pushes_them_aside(screen):
    field, firsts = screen().type("We thank you for teh"), []
    field.show = field.engine._display._show = lambda strip: firsts.append(strip and strip.items[0].role)
    field.type(" ")
    assert set(firsts) == {Role.FIX}


def test_a_snapshot_stays_short_and_seldom_moves_in_a_long_text():
    starts = [0]
    for caret in range(1_000_000, 1_005_000):
        starts.append(snapshot_start(starts[-1], caret))
        assert 300 <= caret - starts[-1] <= 1600
    assert len(set(starts)) <= 7


@given(
    st.lists(st.sampled_from(["Mr", "a", "word ", "It", ".", "...", "!", '"', " ", "\n", "\r\n", "x" * 41])).map(
        "".join
    )
)
def test_the_last_sentence_is_the_same_from_either_end(text):
    assert last_sentence_start(text) == max((start for start, _ in find_sentences(text)), default=0)

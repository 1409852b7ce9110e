"""Decomposed accents and soft hyphens change nothing but positions."""

from hypothesis import given
from hypothesis import strategies as st

from assistant.text.edit import Edit, apply_edits
from assistant.text.normal_form import NormalText, normal_form
from assistant.text.prose import prose_words
from assistant.text.words import begun_word, fold

texts = st.lists(st.sampled_from([*"aE q", "e\u0301", "é", "q\u0301", "\u00ad", "😀"]), max_size=12).map("".join)


def test_a_word_is_whole_and_has_its_usual_key():
    text = "Cafe\u0301 impor\u00adtant \u00ad cafe\u0301Bar"
    assert [fold(word.text) for word in prose_words(text)] == ["café", "important"]
    assert begun_word("an impor\u00adta") == "impor\u00adta"


def test_a_soft_hyphen_at_the_end_of_a_line_stays():
    assert normal_form("im\u00adpor\u00ad\ntant") == "impor\u00ad\ntant"


def test_an_edit_keeps_the_code_points_that_it_does_not_change():
    normal = NormalText("Zoe\u0308 met jose\u0301 in lon\u00addon")
    edits = [normal.original_edit(edit) for edit in (Edit(8, "josé", "José"), Edit(16, "london", "London"))]
    assert apply_edits(normal.original, edits) == "Zoe\u0308 met Jose\u0301 in Lon\u00addon"


@given(texts, texts, texts, st.text("ab", max_size=2))
def test_an_edit_does_the_same_to_both_texts(before, old, after, new):
    normal = NormalText(f"{before} x{old} {after}")
    start = normal.normal_position(len(before) + 1)
    edit = Edit(start, normal_form(f"x{old}"), new)
    edited = apply_edits(normal.original, [normal.original_edit(edit)])
    assert normal_form(edited) == apply_edits(normal.text, [edit])
    assert edited.startswith(f"{before} ")
    assert edited.endswith(f" {after}")

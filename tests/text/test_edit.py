"""Edits can be applied, shrunk and undone, and a rewrite can be split into them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.text.alignment import word_edits
from assistant.text.edit import Edit, apply_edits, inverse_edits

pieces = st.text("ab 😀", max_size=4)


@given(st.lists(st.tuples(pieces.filter(bool), pieces, pieces), max_size=5))
def test_edits_can_be_shrunk_and_undone(parts):
    text = ""
    edits = []
    for kept, old, new in parts:
        edits.append(Edit(len(text) + len(kept), old, new))
        text += kept + old
    result = apply_edits(text, edits)
    assert result == "".join(kept + new for kept, _, new in parts)
    assert apply_edits(text, [edit.smallest() for edit in edits]) == result
    assert apply_edits(result, inverse_edits(edits)) == text


@pytest.mark.parametrize("edits", [[Edit(0, "the", "a")], [Edit(0, "teh", "the"), Edit(2, "h c", "")]])
def test_an_edit_for_another_text_is_refused(edits):
    with pytest.raises(ValueError, match="another text"):
        apply_edits("teh cat", edits)


@pytest.mark.parametrize(
    ("old", "new", "edits"),
    [
        ("a b", "a b", []),
        ("We recieved yuor box", "We received your box", [(3, "recieved", "received"), (12, "yuor", "your")]),
        ("thanks alot frend", "thanks a lot friend", [(7, "alot", "a lot"), (12, "frend", "friend")]),
        ("copy oft he text", "copy of the text", [(5, "oft he", "of the")]),
        ("do not go", "do go", [(3, "not", "")]),
        ("do go", "do not go", [(3, "", "not")]),
    ],
)
def test_a_rewrite_is_split_into_word_edits(old, new, edits):
    assert word_edits(old, new) == [Edit(*edit) for edit in edits]

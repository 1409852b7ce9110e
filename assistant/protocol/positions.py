"""How edits move a field's positions.

Where a field is read one paragraph at a time, positions count from the start of the caret's paragraph. Those in
earlier paragraphs are below 0. So 0 stays where it is, and an edit before it moves only the text before itself.
"""

from collections.abc import Sequence

from assistant.text.edit import Edit, inverse_edits


def position_after(edits: Sequence[Edit], position: int) -> int:
    """Where a position is once the edits have landed. An insertion at the position itself does not move it."""
    return position + _growth_before(edits, position) - _growth_before(edits, 0)


def reversal_of(edits: Sequence[Edit]) -> list[Edit]:
    """The edits that take these back once they have landed."""
    return [edit.shifted(-_growth_before(edits, 0)) for edit in inverse_edits(edits)]


def _growth_before(edits: Sequence[Edit], position: int) -> int:
    return sum(len(edit.new) - len(edit.old) for edit in edits if edit.start < position and edit.end <= position)

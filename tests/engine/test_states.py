"""The engine's states, and a window that moves along the text while the user types."""

import pytest

from assistant.engine.engine import State
from assistant.protocol.reports import EditEnded


@pytest.mark.parametrize(("landed", "state"), [(True, State.EDITED), (False, State.TYPING)])
def test_the_way_through_an_edit(screen, landed, state):
    field = screen().type("Thank you very mu<wait>")
    assert field.engine.state is State.TYPING
    field.helper_is_busy = True
    assert field.type("<Tab>").engine.state is State.EDITING
    field.engine.handle(EditEnded(landed))
    assert field.engine.state is state
    field.report()
    assert field.engine.state is State.TYPING
    field.leave()
    assert field.engine.state is State.OFF


def test_a_fix_and_its_undo_outlive_a_move_of_the_window(screen):
    start = "We walked along the river. " * 58
    field = screen(start).type("Thank you for teh ")
    assert field.window_start == 0
    field.type("nice gift that you sent <wait>")
    assert field.window_start > 0
    assert field.type("<Tab>").text == f"{start}Thank you for the nice gift that you sent "
    assert field.type("<Alt+Z>").text == f"{start}Thank you for teh nice gift that you sent "

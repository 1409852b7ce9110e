"""What the engine and the models write to the debug log."""

import pytest

from assistant import debug


@pytest.fixture(autouse=True)
def _log():
    debug.set_enabled(True)
    yield
    debug.set_enabled(False)
    debug.log_only_faults(False)


def test_it_says_what_became_of_a_key(screen):
    screen().type("Thank you very mu<wait><Tab>")
    assert any(line.endswith("Tab was taken: ACCEPT") for line in debug.kept_lines())


def test_keys_in_a_window_that_shares_no_text_leave_no_line(screen):
    field = screen()
    field.from_keys = True
    lines = debug.kept_lines()
    field.type("teh secret word<1.0>").leave()
    assert debug.kept_lines() == lines

    field.from_keys = False
    field.type("s")
    assert len(debug.kept_lines()) > len(lines)

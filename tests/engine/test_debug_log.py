"""What the engine and the models write to the debug log."""

import pytest

from assistant import debug


@pytest.fixture(autouse=True)
def _log():
    debug.set_enabled(True)
    yield
    debug.set_enabled(False)
    debug.log_only_faults(False)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("Thank you very mu<wait><Tab>", "What became of the key: ACCEPT"),
        ("Thank you very mu<9.0><Tab>", "Hiding the overlay: TIMED_OUT"),
        ("Thank you for teh, <wait><Tab>", "Reason for Tab to take no word: AFTER_PUNCTUATION"),
        ("lol i dont know ", "it goes against the writer's style"),
    ],
)
def test_it_says_why(screen, keys, reason):
    screen().type(keys)
    assert any(line.endswith(reason) for line in debug.kept_lines())


def test_the_name_of_a_rule_does_not_give_a_word_away(screen):
    field = screen().type("She dont like it <wait>")
    assert "dont → " in field.overlay[0]
    assert "dont" not in " ".join(debug.kept_lines())


def test_keys_in_a_window_that_shares_no_text_leave_no_line(screen):
    field = screen()
    field.from_keys = True
    lines = debug.kept_lines()
    field.type("teh secret word<1.0>").leave()
    assert debug.kept_lines() == lines

    field.from_keys = False
    field.type("s")
    assert len(debug.kept_lines()) > len(lines)

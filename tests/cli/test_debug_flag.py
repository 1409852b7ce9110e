"""`--debug`, which says what a command does and never what it was given."""

import re

import pytest

from assistant.program import VERSION
from tests.private_text import PRIVATE_TEXT, private_words_in


@pytest.mark.parametrize("arguments", [["--debug", "words"], ["words", "--debug"]], ids=["before", "after"])
def test_it_logs_the_command_the_version_the_platform_and_the_time(bare_profile, arguments):
    log = bare_profile.run(*arguments).message
    assert "Command: words\n" in log
    assert f"Typing Assistant: {VERSION}\n" in log
    assert "Platform: Linux " in log
    assert re.search(r"The command took [\d.]+ ms", log)


def test_without_the_flag_nothing_is_printed_even_with_the_setting_on(bare_profile):
    assert bare_profile.run("config", "debug", "true").returncode == 0
    assert bare_profile.run("words").message == ""


def test_a_fault_is_logged_as_frames(bare_profile):
    result = bare_profile.run("--debug", "words", "add")
    assert re.search(r"Fault: UserError\n(    .*\n)*    cli/words.py, line \d+", result.message)
    assert "Exit status: 1" in result.message


@pytest.mark.parametrize(
    "arguments",
    [
        ["predict", PRIVATE_TEXT],
        ["predict", PRIVATE_TEXT.rstrip()],
        ["correct"],
        ["guard", PRIVATE_TEXT, PRIVATE_TEXT.replace("definately", "definitely")],
        ["learn", "-"],
        ["words", "add", *PRIVATE_TEXT.split()],
    ],
    ids=lambda arguments: arguments[0],
)
def test_no_word_of_a_text_is_logged(profile, arguments):
    result = profile.run("--debug", *arguments, stdin=f"{PRIVATE_TEXT.rstrip()}.\n" * 3)
    assert result.returncode == 0
    assert f"Command: {arguments[0]}\n" in result.message
    assert private_words_in(result.message) == []

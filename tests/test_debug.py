"""The debug log: what it keeps out, when it is on, and what an uncaught exception leaves."""

import subprocess
import sys
import textwrap
from enum import StrEnum

import numpy as np
import pytest

from assistant import debug
from assistant.cli.arguments import parse_arguments
from assistant.debug import NotTyped, log
from assistant.errors import UserError, describe
from tests.private_text import PRIVATE_TEXT, private_words_in


class Reason(StrEnum):
    """An enum whose value is text, and must give way to its name."""

    FIELD_CHANGED = PRIVATE_TEXT


@pytest.fixture(autouse=True)
def _log_on():
    debug.set_enabled(True)
    yield
    debug.set_enabled(False)


def logged():
    """Returns the one message that has been logged, without its time and module."""
    (line,) = debug.kept_lines()
    assert private_words_in(line) == []
    _, _, message = line.partition(": ")
    return message


def raise_with_a_cause():
    try:
        {}[PRIVATE_TEXT]
    except KeyError as cause:
        error = ValueError(PRIVATE_TEXT)
        error.add_note(PRIVATE_TEXT)
        raise error from cause


def caught(action):
    try:
        action()
    except Exception as error:
        return error
    raise AssertionError("Nothing was raised")


@pytest.mark.parametrize(
    ("argument", "written"),
    [
        (PRIVATE_TEXT, f"<{len(PRIVATE_TEXT)} characters>"),
        (PRIVATE_TEXT.encode(), "<bytes>"),
        ([PRIVATE_TEXT], "<list>"),
        ((PRIVATE_TEXT,), "<tuple>"),
        ({PRIVATE_TEXT}, "<set>"),
        ({PRIVATE_TEXT: PRIVATE_TEXT}, "<dict>"),
        (NotTyped("/home/quorvexa/model"), "<a path>"),
        (NotTyped("~/quorvexa"), "<a path>"),
        (NotTyped(r"C:\Users\Quorvexa"), "<a path>"),
        (NotTyped("owner/model"), "owner/model"),
        (Reason.FIELD_CHANGED, "FIELD_CHANGED"),
        (None, "None"),
        (True, "True"),
        (42, "42"),
        (np.float32(0.5), "0.5"),
    ],
)
def test_an_argument_is_written_only_if_it_cannot_be_text(argument, written):
    log.debug("%s", argument)
    assert logged() == written


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: log.debug("%(text)s", {"text": PRIVATE_TEXT}),
        lambda: log.debug("%d", PRIVATE_TEXT),
        lambda: log.debug("%r %r", PRIVATE_TEXT, [PRIVATE_TEXT]),
        lambda: log.debug(ValueError(PRIVATE_TEXT)),
        lambda: log.debug("Failed", exc_info=caught(raise_with_a_cause)),
    ],
)
def test_a_misuse_neither_raises_nor_lets_text_through(misuse):
    misuse()
    assert logged()


def test_an_exception_and_its_cause_leave_their_types_and_frames():
    log.debug("%s", caught(raise_with_a_cause))
    error, cause = logged().split("caused by ")
    assert error.startswith("ValueError\n    tests/test_debug.py, line ")
    assert cause.startswith("KeyError\n")
    assert cause.endswith("in raise_with_a_cause")


def test_a_loop_of_causes_ends():
    error = ValueError(PRIVATE_TEXT)
    error.__cause__ = error
    log.debug("%s", error)
    assert logged() == "ValueError"


def test_describe_logs_the_frames_and_shows_only_a_user_errors_message():
    description = describe(caught(raise_with_a_cause))
    assert description.startswith("Internal error: ValueError in test_debug.py")
    assert private_words_in(description) == []
    assert "in raise_with_a_cause" in logged()
    assert describe(UserError("Choose another.")) == "Choose another."


def test_a_block_is_timed_also_when_it_raises():
    with pytest.raises(ValueError, match="Quorvexa"), debug.timed("Loading"):
        raise_with_a_cause()
    assert logged().startswith("Loading took ")


def test_turning_it_off_forgets_the_lines_and_keeps_no_more():
    log.debug("Before")
    debug.follow_setting(False)
    log.debug("After")
    debug.relay("From the helper")
    assert debug.kept_lines() == []


def run_script(source):
    """Runs Python code after the start that `--debug` gives a command, and returns its standard error."""
    start = f"""
        from assistant import debug, errors
        errors.install_exception_hooks()
        debug.print_to_stderr()
        def fail(*_):
            raise ValueError({PRIVATE_TEXT!r})
    """
    script = textwrap.dedent(start) + source
    return subprocess.run([sys.executable, "-"], input=script, capture_output=True, text=True).stderr


def test_the_flag_keeps_it_on_whatever_the_setting_says():
    assert "Still on" in run_script("debug.follow_setting(False); debug.log.debug('Still on')")


@pytest.mark.parametrize(
    "source",
    [
        "fail()",
        "import threading; threading.Thread(target=fail).start()",
        "type('Finalized', (), {'__del__': fail})()",
        "from PySide6.QtCore import *; app = QCoreApplication(); QTimer.singleShot(0, fail); app.processEvents()",
    ],
    ids=["main thread", "another thread", "finalizer", "Qt slot"],
)
def test_an_uncaught_exception_is_logged_and_printed_with_no_message(source):
    output = run_script(source)
    logged_part, printed_part = output.split("Traceback")
    assert "Uncaught: ValueError" in logged_part
    assert "in fail" in logged_part
    assert "in fail" in printed_part
    assert private_words_in(output) == []


def test_a_failed_import_still_names_what_is_missing():
    assert "No module named 'not_installed'" in run_script("import not_installed")


def test_the_flag_may_stand_anywhere_before_a_double_dash():
    options = parse_arguments(["words", "add", "--debug", "zebra"])
    assert (options.debug, options.words) == (True, ["zebra"])
    assert not parse_arguments(["predict", "--", "--debug"]).debug

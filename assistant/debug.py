"""The debug log: states, reasons, timings and stack frames, and never the user's text.

Write to it with a literal message and `%s` arguments:

    log.debug("Edit refused after %.0f ms: %s", elapsed_ms, Refusal.FIELD_CHANGED)

The log itself keeps text out. Numbers and the names of enum members are written as they are, and so is `NotTyped`.
Any other string is reduced to its length, and any other object to its type. An exception leaves its type and its
frames, because its message may quote what was typed. Ruff forbids building the message with an f-string.

Two things turn it on. `--debug` does so for the whole run, and prints each line to standard error. The `debug` setting
only keeps the lines in memory, for the settings dialog's report.
"""

import logging
import os
import re
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from numbers import Real
from pathlib import Path

from assistant.program import NAME, VERSION

# About ten minutes of steady typing.
MOST_KEPT_LINES = 20_000
_PACKAGE_FOLDER = Path(__file__).parent
# How a path begins: "/", "~/", "./", "../" or "C:/", with either kind of slash.
_PATH_START = r"(~|\.\.?|[A-Za-z]:)?[/\\]"


class NotTyped(str):
    """A string that cannot have come from a text field, such as a model's name or a shortcut.

    A path is left out all the same, because it could name the user or their folders.
    """

    __slots__ = ()


class _Redactor(logging.Filter):
    """A filter that replaces whatever could hold typed text, before any handler sees the record."""

    def __init__(self) -> None:
        super().__init__()
        self.passes_only_faults = False

    def filter(self, record: logging.LogRecord) -> bool:
        if not isinstance(record.msg, str):
            record.msg = _without_text(record.msg)
        # `logging` unwraps a mapping that is the only argument.
        arguments = record.args if isinstance(record.args, tuple) else (record.args,)
        if self.passes_only_faults and not any(isinstance(argument, BaseException) for argument in arguments):
            return False
        record.args = tuple(map(_without_text, arguments))
        record.exc_info = None
        return True


class _LineHandler(logging.Handler):
    """The log's one handler. It keeps the latest lines for the report, and hands each to the writers."""

    def __init__(self) -> None:
        super().__init__()
        self.kept: deque[str] = deque(maxlen=MOST_KEPT_LINES)
        self.writers: list[Callable[[str], None]] = []

    def emit(self, record: logging.LogRecord) -> None:
        clock = time.strftime("%H:%M:%S", time.localtime(record.created))
        module = _short_path(record.pathname).removesuffix(".py")
        try:
            message = record.getMessage()
        except (TypeError, ValueError):  # Arguments that do not fit their message must not break the caller.
            message = f"{record.msg} {record.args}"
        self.add(f"{clock}.{record.msecs:03.0f} {module}: {message}")

    def add(self, line: str) -> None:
        self.kept.append(line)
        for write in self.writers:
            write(line)


# Made directly, not by `getLogger`, so that no library's logging set-up can turn it on or read it.
log = logging.Logger("assistant")  # noqa: LOG001
log.disabled = True
_redactor = _Redactor()
log.addFilter(_redactor)
_handler = _LineHandler()
log.addHandler(_handler)


def set_enabled(enabled: bool) -> None:
    """Turns the log on or off. Turning it off forgets the kept lines."""
    log.disabled = not enabled
    if not enabled:
        _handler.kept.clear()


def is_enabled() -> bool:
    return not log.disabled


def log_only_faults(only_faults: bool) -> None:
    """Silences this process but for its faults, while what is typed may be a password.

    Even with no text in them, a line for each key would give the password's length and rhythm.
    """
    _redactor.passes_only_faults = only_faults


def print_to_stderr() -> None:
    """Does what `--debug` asks: turns the log on for the rest of the run, and prints each line."""
    add_writer(_print_line)
    set_enabled(True)


def follow_setting(is_on: bool) -> None:
    """Turns the log on or off as the `debug` setting says. After `--debug` it stays on."""
    set_enabled(is_on or _print_line in _handler.writers)


def add_writer(write: Callable[[str], None]) -> None:
    """Has `write` called with each new line, in the thread that logs it."""
    _handler.writers.append(write)


def relay(line: str) -> None:
    """Adds a line that another of our processes has logged."""
    if is_enabled():
        _handler.add(line)


def kept_lines() -> list[str]:
    return list(_handler.kept.copy())  # The copy is one step, so another thread may log meanwhile.


@contextmanager
def timed(activity: str) -> Iterator[None]:
    """Logs how long the block took, also when it raises. `activity` must be a literal."""
    started = time.perf_counter()
    try:
        yield
    finally:
        elapsed_ms = (time.perf_counter() - started) * 1000
        log.debug("%s took %.1f ms", NotTyped(activity), elapsed_ms, stacklevel=3)


def environment_facts() -> dict[str, str]:
    """Returns what a bug report needs to know of this run. None of it names the user or the computer."""
    import platform  # Only a run that is being debugged pays for the import.

    session = [os.environ.get(name) for name in ("XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE")]
    return {
        NAME: VERSION,
        "Platform": f"{platform.system()} {platform.release()} {platform.machine()}",
        "Desktop session": " ".join(filter(None, session)) or "unknown",
        "Python": platform.python_version(),
    }


def type_and_frames(error: BaseException) -> str:
    """Returns the type and the stack of an error and of each error that led to it, with no message."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:  # A chain of causes can be a loop.
        chain.append(link)
        link = link.__cause__ or link.__context__
    return "\n  caused by ".join(map(_own_type_and_frames, chain))


def _own_type_and_frames(error: BaseException) -> str:
    lines = [type(error).__name__]
    for frame, line_number in traceback.walk_tb(error.__traceback__):
        code = frame.f_code
        lines.append(f"    {_short_path(code.co_filename)}, line {line_number}, in {code.co_name}")
    return "\n".join(lines)


def _without_text(value: object) -> object:
    match value:
        case Enum():
            return value.name
        case None | Real():
            return value
        case NotTyped():
            return "<a path>" if re.match(_PATH_START, value) else value
        case str():
            return f"<{len(value)} characters>"
        case BaseException():
            return type_and_frames(value)
        case _:
            return f"<{type(value).__name__}>"


def _short_path(filename: str) -> str:
    """Returns the path inside our package, or else its last two parts. The rest could name the user."""
    path = Path(filename)
    if path.is_relative_to(_PACKAGE_FOLDER):
        return path.relative_to(_PACKAGE_FOLDER).as_posix()
    return "/".join(path.parts[-2:])


def _print_line(line: str) -> None:
    print(f"{line}\n", end="", file=sys.stderr, flush=True)  # In one write, so that two threads' lines do not mix.

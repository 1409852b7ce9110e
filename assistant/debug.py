"""The debug log: states, reasons, timings and stack frames, and never the user's text.

Write to it with a literal message and `%s` arguments:

    log.debug("Edit refused after %.0f ms: %s", elapsed_ms, Refusal.FIELD_CHANGED)

The log itself keeps text out. Numbers and the names of enum members are written as they are, and so is `NotTyped`.
Any other string is reduced to its length, and any other object to its type. An exception leaves its type and its
frames, because its message may quote what was typed. Ruff forbids building the message with an f-string.
"""

import logging
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path

# About ten minutes of steady typing.
MOST_LINES_KEPT = 20_000
_PACKAGE_FOLDER = Path(__file__).parent


class NotTyped(str):
    """A string that cannot have come from a text field, such as a model's name or a shortcut."""

    __slots__ = ()


class _Redactor(logging.Filter):
    """Replaces whatever could hold typed text, before any handler sees the record."""

    def filter(self, record: logging.LogRecord) -> bool:
        arguments = record.args if isinstance(record.args, tuple) else (record.args,)
        record.args = tuple(map(_without_text, arguments))
        record.exc_info = None
        return True


class _Lines(logging.Handler):
    """Keeps the latest lines for the report, and hands each to the writers."""

    def __init__(self) -> None:
        super().__init__()
        self.kept: deque[str] = deque(maxlen=MOST_LINES_KEPT)
        self.writers: list[Callable[[str], None]] = []

    def emit(self, record: logging.LogRecord) -> None:
        clock = time.strftime("%H:%M:%S", time.localtime(record.created))
        module = _short_path(record.pathname).removesuffix(".py")
        self.add(f"{clock}.{record.msecs:03.0f} {module}: {record.getMessage()}")

    def add(self, line: str) -> None:
        self.kept.append(line)
        for write in self.writers:
            write(line)


# Made directly, not by `getLogger`, so that no library's logging set-up can turn it on or read it.
log = logging.Logger("assistant")  # noqa: LOG001
log.disabled = True
log.addFilter(_Redactor())
_lines = _Lines()
log.addHandler(_lines)


def set_enabled(enabled: bool) -> None:
    """Turns the log on or off. Turning it off forgets the kept lines."""
    log.disabled = not enabled
    if not enabled:
        _lines.kept.clear()


def is_enabled() -> bool:
    return not log.disabled


def add_writer(write: Callable[[str], None]) -> None:
    """Has `write` called with each new line, in the thread that logs it."""
    _lines.writers.append(write)


def relay(line: str) -> None:
    """Adds a line that another of our processes has logged."""
    if is_enabled():
        _lines.add(line)


def kept_lines() -> list[str]:
    return list(_lines.kept.copy())


@contextmanager
def timed(activity: str) -> Iterator[None]:
    """Logs how long the block took. `activity` must be a literal."""
    started = time.perf_counter()
    yield
    elapsed_ms = (time.perf_counter() - started) * 1000
    log.debug("%s took %.1f ms", NotTyped(activity), elapsed_ms, stacklevel=3)


def _without_text(value: object) -> object:
    match value:
        case Enum():
            return value.name
        case None | int() | float() | NotTyped():
            return value
        case str():
            return f"<{len(value)} characters>"
        case BaseException():
            return _type_and_frames(value)
        case _:
            return f"<{type(value).__name__}>"


def _type_and_frames(error: BaseException) -> str:
    lines = [type(error).__name__]
    for frame in traceback.extract_tb(error.__traceback__):
        lines.append(f"    {_short_path(frame.filename)}, line {frame.lineno}, in {frame.name}")
    if error.__cause__:
        lines.append(f"  caused by {_type_and_frames(error.__cause__)}")
    return "\n".join(lines)


def _short_path(filename: str) -> str:
    """The path inside our package, or else its last two parts. The rest could name the user."""
    path = Path(filename)
    if path.is_relative_to(_PACKAGE_FOLDER):
        return path.relative_to(_PACKAGE_FOLDER).as_posix()
    return "/".join(path.parts[-2:])

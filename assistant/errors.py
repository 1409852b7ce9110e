"""Errors as people see them. An unexpected error's own message is never shown, because it may quote typed text."""

import sys
import threading
import traceback
from pathlib import Path

from assistant.debug import log, type_and_frames

_QUOTED_CHARACTERS = 60


class UserError(Exception):
    """A fault that the user can fix. The message names the cause, and stands without a traceback."""


def describe(error: Exception) -> str:
    """Returns one line that tells the user of a caught error, and writes its frames to the debug log."""
    log.debug("Fault: %s", error, stacklevel=2)
    if isinstance(error, UserError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"Internal error: {type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}."


def install_exception_hooks() -> None:
    """Has each uncaught exception logged and printed as frames, where Python would print its message too.

    That covers the main thread, other threads, finalizers, and Qt's slots, whose errors go to `sys.excepthook`.
    """
    sys.excepthook = lambda _type, error, _traceback: _report_uncaught(error)
    threading.excepthook = lambda details: _report_uncaught(details.exc_value)
    sys.unraisablehook = lambda details: _report_uncaught(details.exc_value)


def _report_uncaught(error: BaseException | None) -> None:
    if error is None or isinstance(error, SystemExit):
        return
    log.debug("Uncaught: %s", error)
    print(f"Traceback, without the error's message: {type_and_frames(error)}", file=sys.stderr, flush=True)
    if isinstance(error, ImportError):  # It names the package or system library to install, and no typed text.
        print(f"The import failed: {error}", file=sys.stderr, flush=True)


def quoted(text: str) -> str:
    """The start of a user's text, in quotation marks, for a message about it."""
    return repr(text[:_QUOTED_CHARACTERS])


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, for a message: "1 line", "2,000 lines"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"

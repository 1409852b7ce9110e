"""Errors as people see them."""

import traceback
from pathlib import Path


class UserError(Exception):
    """A fault that the user can cure. The message names the cause, and stands without a traceback."""


def describe(error: Exception) -> str:
    """What to show of an error. An unexpected one's own message is left out: it may hold typed text."""
    if isinstance(error, UserError):
        return str(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"Internal error: {type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}."

"""The single instance: one running app for each user, and the way for a later start to reach it.

The running app holds a file lock, which the system releases however the process ends. A later start leaves a request,
such as `["pad", "/home/me/letter.txt"]`, as a file in a folder that the app watches. A file needs no Qt and no socket,
so a command sends it in the same way on every platform, and it waits for an app that is still starting.
"""

import json
import uuid
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from assistant.debug import log
from assistant.storage.files import write_atomically
from assistant.storage.folders import data_folder


class Action(StrEnum):
    """What a request asks of the running app. The value is the request's first word."""

    OPEN_SETTINGS = "window"
    OPEN_PAD = "pad"
    QUIT = "quit"


def requests_folder() -> Path:
    return data_folder() / "requests"


def claim(timeout_s: float = 0) -> BaseFileLock | None:
    """Takes and returns the running app's lock, or returns None if another process still has it after the timeout."""
    lock = FileLock(data_folder() / "tray.lock")
    try:
        lock.acquire(timeout=timeout_s)
    except Timeout:
        return None
    return lock


def is_running() -> bool:
    """Returns whether an app holds the lock. If none does, this holds it for a moment."""
    if not data_folder().exists():  # Trying the lock would make the folder.
        return False
    lock = claim()
    if lock is None:
        return True
    lock.release()
    return False


def request(action: Action, *files: str) -> None:
    """Leaves a request for the running app, and does not wait for it to be served."""
    log.debug("Asking the running app: %s", action)
    write_atomically(requests_folder() / f"{uuid.uuid4()}.json", json.dumps([action, *files]))


def take_requests() -> Iterator[list[str]]:
    """Yields the words of each waiting request, and deletes it."""
    for path in list(requests_folder().glob("*.json")):
        try:
            data = path.read_bytes()
            path.unlink()
            words = json.loads(data)
        except (OSError, ValueError) as error:
            log.debug("A request could not be read: %s", error)
        else:
            yield words

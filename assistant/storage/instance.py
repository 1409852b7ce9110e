"""One running app for each user. A later start leaves it a request, as a file in a folder that it watches."""

import contextlib
import json
import uuid
from collections.abc import Iterator
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from assistant.storage.files import write_whole
from assistant.storage.folders import data_folder


def requests_folder() -> Path:
    return data_folder() / "requests"


def claim(seconds: float = 0) -> BaseFileLock | None:
    """The lock that the running app holds, unless another still has it after that time."""
    lock = FileLock(data_folder() / "tray.lock")
    try:
        lock.acquire(timeout=seconds)
    except Timeout:
        return None
    return lock


def is_running() -> bool:
    if not data_folder().exists():
        return False
    if lock := claim():
        lock.release()
    return lock is None


def request(*words: str) -> None:
    write_whole(requests_folder() / f"{uuid.uuid4()}.json", json.dumps(words))


def take_requests() -> Iterator[list[str]]:
    for path in list(requests_folder().glob("*.json")):
        with contextlib.suppress(OSError, ValueError):
            data = path.read_bytes()
            path.unlink()
            yield json.loads(data)

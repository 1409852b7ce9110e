"""Counts by day, and nothing else."""

import json
import threading
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass
from datetime import date
from pathlib import Path

from filelock import FileLock

from assistant.errors import UserError
from assistant.storage.files import read_text, write_whole
from assistant.storage.folders import data_folder

FORMAT = 1
# Seconds that counts wait in memory, so that typing seldom touches the disk.
SAVE_AFTER = 30.0


@dataclass(frozen=True)
class Tally:
    keys_saved: int = 0
    words_accepted: int = 0
    fixes_accepted: int = 0
    fixes_undone: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


class Statistics:
    """Any thread may call it, and a second process may count too."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn, self._lock = warn, threading.Lock()
        self._unsaved: dict[date, Tally] = {}
        self._path = data_folder() / "statistics.json"

    def count(self, tally: Tally) -> None:
        with self._lock:
            if not self._unsaved:
                timer = threading.Timer(SAVE_AFTER, self.save)
                timer.daemon = True
                timer.start()
            self._unsaved = _merged(self._unsaved, {date.today(): tally})

    def by_day(self) -> dict[date, Tally]:
        return _merged(_read(self._path), self._unsaved)

    def save(self) -> None:
        with self._lock:
            unsaved, self._unsaved = self._unsaved, {}
        if not unsaved:
            return
        try:
            with FileLock(self._path.with_suffix(".lock")):
                days = {str(day): asdict(tally) for day, tally in _merged(_read(self._path), unsaved).items()}
                write_whole(self._path, json.dumps({"format": FORMAT, "days": days}))
        except (UserError, OSError) as error:
            self._warn(f"The statistics were not saved. {error}")

    def clear(self) -> None:
        with self._lock:
            self._unsaved = {}
            self._path.unlink(missing_ok=True)


def _merged(one: dict[date, Tally], other: dict[date, Tally]) -> dict[date, Tally]:
    return one | {day: one.get(day, Tally()) + tally for day, tally in other.items()}


def _read(path: Path) -> dict[date, Tally]:
    if not path.exists():
        return {}
    try:
        stored = json.loads(read_text(path))
        if stored["format"] != FORMAT:
            raise UserError(f"A newer Typing Assistant wrote {path}, so upgrade this one.")
        return {date.fromisoformat(day): Tally() + Tally(**counts) for day, counts in stored["days"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{path} is damaged. Clear the statistics to begin again.") from None

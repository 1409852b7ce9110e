"""The usage statistics: a few counts for each day, and nothing of what was typed."""

import json
import threading
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass
from datetime import date
from pathlib import Path

from filelock import FileLock

from assistant.debug import log
from assistant.errors import UserError
from assistant.storage.files import read_text, write_atomically
from assistant.storage.folders import data_folder

FORMAT = 1
# How long counts wait in memory, so that typing seldom touches the disk.
SAVE_DELAY_S = 30.0


@dataclass(frozen=True)
class Tally:
    """The counts of one day, or what one action adds to them. The field names are those of the file."""

    keys_saved: int = 0
    words_accepted: int = 0
    fixes_accepted: int = 0
    fixes_undone: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


class Statistics:
    """The file of statistics, and the counts that wait for it. Any thread or process may count."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._lock = threading.Lock()
        self._unsaved: dict[date, Tally] = {}
        self._path = data_folder() / "statistics.json"

    def count(self, tally: Tally) -> None:
        """Adds to today's counts, which are saved a little later."""
        with self._lock:
            if not self._unsaved:
                timer = threading.Timer(SAVE_DELAY_S, self.save)
                timer.daemon = True
                timer.start()
            self._unsaved = _merged(self._unsaved, {date.today(): tally})

    def by_day(self) -> dict[date, Tally]:
        """The counts of every day, saved or not."""
        return _merged(_read(self._path), self._unsaved)

    def save(self) -> None:
        """Adds the waiting counts to the file. If that fails, they are dropped with a warning."""
        with self._lock:
            unsaved = self._unsaved
            self._unsaved = {}
        if not unsaved:
            return
        try:
            with FileLock(self._path.with_suffix(".lock")):
                by_day = _merged(_read(self._path), unsaved)
                days = {str(day): asdict(tally) for day, tally in by_day.items()}
                write_atomically(self._path, json.dumps({"format": FORMAT, "days": days}))
        except (UserError, OSError) as error:
            log.debug("The statistics were not saved: %s", error)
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
        # The addition raises `TypeError` for a count that is no number.
        return {date.fromisoformat(day): Tally() + Tally(**counts) for day, counts in stored["days"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UserError(f"{path} is damaged. Clear the statistics to begin again.") from None

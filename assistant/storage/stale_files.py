"""Removes the older versions of a cached file, whose name changes with its format and its sources."""

from pathlib import Path

from assistant.debug import log


def remove_stale_files(current: Path) -> None:
    """Removes every other file in the folder of `current` that has the same suffix. `current` need not exist."""
    for path in current.parent.glob(f"*{current.suffix}"):
        if path == current:
            continue
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            # Windows does not remove a file that an older process still has mapped.
            log.debug("A stale cache file stays: %s", error)

"""What /proc tells of a process."""

from pathlib import Path


def program_of(process: int) -> str:
    try:
        return Path(f"/proc/{process}/exe").readlink().name
    except OSError:
        return ""

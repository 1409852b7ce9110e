"""What /proc tells of a process."""

from pathlib import Path


def program_of(process: int) -> str:
    try:
        return Path(f"/proc/{process}/exe").readlink().name
    except OSError:
        return ""


def own_programs() -> set[str]:
    """Only the user's own processes say what they run."""
    return {program_of(int(folder.name)) for folder in Path("/proc").glob("[0-9]*")} - {""}

"""The programs that processes run, from /proc."""

from pathlib import Path


def program_of(process: int) -> str:
    """Returns the name of the process's executable, or "" if the process has ended or is another user's."""
    try:
        return Path(f"/proc/{process}/exe").readlink().name
    except OSError:
        return ""


def is_running(process: int) -> bool:
    """A process that has ended is not running, even while its parent has yet to collect it."""
    try:
        return bool(Path(f"/proc/{process}/cmdline").read_bytes())
    except OSError:
        return False


def own_programs() -> set[str]:
    """Returns the names of the programs that the user is running."""
    processes = (int(folder.name) for folder in Path("/proc").glob("[0-9]*"))
    return {program_of(process) for process in processes} - {""}

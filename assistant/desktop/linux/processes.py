"""The programs that processes run, from /proc."""

from pathlib import Path


def program_of(process: int) -> str:
    """Returns the name of the process's executable, or "" if the process has ended or is another user's."""
    try:
        return Path(f"/proc/{process}/exe").readlink().name
    except OSError:
        return ""


def own_programs() -> set[str]:
    """Returns the names of the programs that the user is running."""
    processes = (int(folder.name) for folder in Path("/proc").glob("[0-9]*"))
    return {program_of(process) for process in processes} - {""}

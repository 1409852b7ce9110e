"""Checksums of the files that we build. A failing disk or a power cut can zero a part of one and leave its size."""

import zlib
from functools import lru_cache
from pathlib import Path

from assistant.debug import log

_BLOCK_BYTES = 256 * 1024
_CRC_BYTES = 4


def checksum(path: Path, start: int = 0, end: int | None = None) -> int:
    """Returns the CRC-32 of a file, or of a part of it. A process reads each once, unless the file changes."""
    status = path.stat()
    if end is None:
        end = status.st_size
    return _read_checksum(path, start, end, status.st_ctime_ns, status.st_mtime_ns)


def folder_checksums(folder: Path) -> dict[str, int]:
    """Returns the checksum of each file in the folder, by its name."""
    return {path.name: checksum(path) for path in folder.iterdir() if path.is_file()}


def folder_matches(folder: Path, checksums: object) -> bool:
    """Returns whether each file is as it was when `folder_checksums` gave these, which may be damaged themselves."""
    if not isinstance(checksums, dict):
        return False
    try:
        return all(checksum(folder / name) == crc for name, crc in checksums.items())
    except OSError as error:
        log.debug("A file could not be checked: %s", error)
        return False


def with_checksum(data: bytes) -> bytes:
    """Returns the data with its checksum in front."""
    return zlib.crc32(data).to_bytes(_CRC_BYTES) + data


def verified_content(data: bytes) -> memoryview:
    """Returns what `with_checksum` was given. Raises ValueError if that has changed."""
    content = memoryview(data)[_CRC_BYTES:]
    if zlib.crc32(content).to_bytes(_CRC_BYTES) != data[:_CRC_BYTES]:
        raise ValueError("damaged")
    return content


@lru_cache(maxsize=128)
def _read_checksum(path: Path, start: int, end: int, *change_times_ns: int) -> int:
    """Reads the checksum. The times are only part of the cache's key, so that a changed file is read again."""
    crc = 0
    with path.open("rb", buffering=0) as file:
        file.seek(start)
        while block := file.read(min(_BLOCK_BYTES, end - file.tell())):
            crc = zlib.crc32(block, crc)
    return crc

"""Checksums of the files that we build. A failing disk or a power cut can zero a part of one and leave its size."""

import zlib
from functools import lru_cache
from pathlib import Path

_BLOCK_BYTES = 1 << 18
_CRC_BYTES = 4


def checksum(path: Path, start: int = 0, end: int | None = None) -> int:
    """The CRC-32 of a file, or of a part of it. A process reads each once, unless the file changes."""
    status = path.stat()
    return _read_checksum(path, start, status.st_size if end is None else end, status.st_ctime_ns, status.st_mtime_ns)


def folder_checksums(folder: Path) -> dict[str, int]:
    return {path.name: checksum(path) for path in folder.iterdir() if path.is_file()}


def folder_matches(folder: Path, checksums: object) -> bool:
    """Whether each file is as it was when `folder_checksums` gave these."""
    try:
        return isinstance(checksums, dict) and all(checksum(folder / name) == crc for name, crc in checksums.items())
    except OSError:
        return False


def sealed(data: bytes) -> bytes:
    """The data, with its checksum in front."""
    return zlib.crc32(data).to_bytes(_CRC_BYTES) + data


def unsealed(data: bytes) -> memoryview:
    """What `sealed` was given. Raises ValueError if that has changed."""
    content = memoryview(data)[_CRC_BYTES:]
    if zlib.crc32(content).to_bytes(_CRC_BYTES) != data[:_CRC_BYTES]:
        raise ValueError("damaged")
    return content


@lru_cache(maxsize=128)
def _read_checksum(path: Path, start: int, end: int, *times: int) -> int:
    """`times` serve only the cache."""
    crc = 0
    with path.open("rb", buffering=0) as file:
        file.seek(start)
        while block := file.read(min(_BLOCK_BYTES, end - file.tell())):
            crc = zlib.crc32(block, crc)
    return crc

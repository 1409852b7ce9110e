"""What commands read: whole texts, and lines of JSON."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from assistant.errors import UserError

# A long novel has 3 MB.
MOST_TEXT_BYTES = 20_000_000
MOST_LINE_BYTES = 4_000_000
PIECE_BYTES = 1_000_000


def read_input(file: str | None) -> str:
    """A file's text, or standard input's, with its BOM and line ends as they are."""
    name = "Standard input" if file in (None, "-") else str(file)
    with _opened(file) as stream:
        data = stream.read(MOST_TEXT_BYTES + 1)
    if len(data) > MOST_TEXT_BYTES:
        raise UserError(f"{name} is over the limit of {MOST_TEXT_BYTES // 10**6} MB. Split it into parts.")
    return _decode(data, name)


def read_pieces(file: str) -> Iterator[str]:
    """A text file of any size, in pieces that end at a line's end, or else at a space."""
    lines = 0
    with _opened(file) as stream:
        while data := stream.read(PIECE_BYTES):
            data += stream.readline(PIECE_BYTES)
            piece = bytearray(data)
            while len(piece) < 3 * PIECE_BYTES and not piece[-1:].isspace() and (byte := stream.read(1)):
                piece += byte
            yield _decode(bytes(piece), file, lines)
            lines += piece.count(b"\n")


@contextmanager
def _opened(file: str | None) -> Iterator[BinaryIO]:
    try:
        with nullcontext(sys.stdin.buffer) if file is None or file == "-" else Path(file).open("rb") as stream:
            yield stream
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None


def _decode(data: bytes, name: str, lines_before: int = 0) -> str:
    try:
        if (fault := data.find(0)) < 0:
            return data.decode()
    except UnicodeDecodeError as error:
        fault = error.start
    line = lines_before + data.count(b"\n", 0, fault) + 1
    raise UserError(f"{name} is not UTF-8 text (line {line}). Save it as plain text in UTF-8.")


def checked_text(text: str, name: str) -> str:
    """Arguments and JSON can hold halves of characters, which are not text."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise UserError(f"{name} is not valid Unicode text.") from None
    return text


class Request:
    """One line's object."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.fields = fields

    def text(self, name: str) -> str:
        if not isinstance(value := self.fields.get(name), str):
            raise UserError(f'The field "{name}" is {"not a string" if name in self.fields else "missing"}.')
        return checked_text(value, f'The field "{name}"')


def send(answer: Mapping[str, object]) -> None:
    print(json.dumps(answer), flush=True)


def serve(answer: Callable[[Request], Mapping[str, object]]) -> int:
    """Answers each line of standard input but the blank ones, and returns the exit status."""
    status = 0
    for number, line in enumerate(_lines(), 1):
        try:
            if line is None:
                raise UserError(f"It is over the limit of {MOST_LINE_BYTES // 10**6} MB.")
            if request := _parse(line):
                send(answer(request))
        except UserError as error:
            send({"error": f"Line {number}: {error}"})
            status = 1
    return status


def _lines() -> Iterator[bytes | None]:
    """None stands for a line that is too long, which is never held whole."""
    while line := sys.stdin.buffer.readline(MOST_LINE_BYTES + 1):
        too_long = len(line) > MOST_LINE_BYTES
        yield None if too_long else line
        while too_long and line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MOST_LINE_BYTES)


def _parse(line: bytes) -> Request | None:
    try:
        if not (text := line.decode("utf-8-sig")).strip():
            return None
        fields = json.loads(text)
    except UnicodeDecodeError:
        raise UserError("It is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        raise UserError(f"It is not JSON: {error.msg} at column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise UserError("It is nested too deeply, or holds a number that is too long.") from None
    if not isinstance(fields, dict):
        raise UserError("It is not a JSON object.")
    return Request(fields)

"""What commands read: whole texts, and lines of JSON."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from assistant.errors import UserError
from assistant.storage.encodings import Encoding, decode

# A long novel has 3 MB.
MOST_TEXT_BYTES = 20_000_000
MOST_LINE_BYTES = 4_000_000
PIECE_BYTES = 1_000_000


def read_input(file: str | None) -> str:
    """A file's text, or standard input's, with its line ends as they are."""
    text, _ = read_encoded(file)
    return text


def read_encoded(file: str | None) -> tuple[str, Encoding]:
    """As `read_input`, for a command that writes the text out again."""
    name = "Standard input" if file in (None, "-") else str(file)
    with _opened(file) as stream:
        data = stream.read(MOST_TEXT_BYTES + 1)
    if len(data) > MOST_TEXT_BYTES:
        raise UserError(f"{name} is over the limit of {MOST_TEXT_BYTES // 10**6} MB. Split it into parts.")
    return decode(data, name)


def read_pieces(file: str) -> Iterator[str]:
    """A text file of any size, in pieces that end at a line's end, or else at a space."""
    bom = b""
    rest = ""
    with _opened(file) as stream:
        while data := _read_whole_characters(stream):
            text, encoding = decode(bom + data, file)
            bom = encoding.bom
            text = rest + text
            end = text.rfind("\n") + 1 or text.rfind(" ") + 1 or len(text)
            rest = text[end:]
            yield text[:end]
    if rest:
        yield rest


def _read_whole_characters(stream: BinaryIO) -> bytes:
    """Two ASCII bytes at an even place end a character in each of our encodings."""
    data = bytearray(stream.read(PIECE_BYTES))
    while len(data) < 2 * PIECE_BYTES and not data[-2:].isascii() and (pair := stream.read(2)):
        data += pair
    return bytes(data)


@contextmanager
def _opened(file: str | None) -> Iterator[BinaryIO]:
    try:
        with nullcontext(sys.stdin.buffer) if file is None or file == "-" else Path(file).open("rb") as stream:
            yield stream
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None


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
    stream = sys.stdin.buffer
    if isinstance(stream, io.BufferedReader) and stream.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        stream = io.BytesIO(read_input(None).encode())  # UTF-16 cannot be cut into lines byte by byte.
    while line := stream.readline(MOST_LINE_BYTES + 1):
        too_long = len(line) > MOST_LINE_BYTES
        yield None if too_long else line
        while too_long and line and not line.endswith(b"\n"):
            line = stream.readline(MOST_LINE_BYTES)


def _parse(line: bytes) -> Request | None:
    text, _ = decode(line, "It")
    if not text.strip():
        return None
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        raise UserError(f"It is not JSON: {error.msg} at column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise UserError("It is nested too deeply, or holds a number that is too long.") from None
    if not isinstance(fields, dict):
        raise UserError("It is not a JSON object.")
    return Request(fields)

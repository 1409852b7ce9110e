"""The commands' input and output: whole texts, a corpus in pieces, and lines of JSON."""

import codecs
import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from assistant.debug import log
from assistant.errors import UserError
from assistant.storage.encodings import Encoding, decode
from assistant.storage.files import MEGABYTE, MOST_TEXT_BYTES, naming_read_errors, read_within_limit, too_large_message

# The file name that stands for standard input.
STANDARD_INPUT = "-"
MOST_LINE_BYTES = 4 * MEGABYTE
PIECE_BYTES = MEGABYTE


def read_input(file: str | None) -> str:
    """Returns a file's text, or standard input's, with its line ends as they are."""
    text, _ = read_encoded(file)
    return text


def read_encoded(file: str | None) -> tuple[str, Encoding]:
    """Returns what `read_input` does and its encoding, for a command that writes the text out again."""
    return decode(*read_data(file))


def read_data(file: str | None, most_bytes: int = MOST_TEXT_BYTES) -> tuple[bytes, str]:
    """Returns a file's bytes, or standard input's, and its name for a message."""
    if file is None:
        file = STANDARD_INPUT
    name = "Standard input" if file == STANDARD_INPUT else file
    with _opened(file) as stream:
        return read_within_limit(stream, most_bytes, too_large_message(name, most_bytes)), name


def read_pieces(file: str) -> Iterator[str]:
    """Yields a text file of any size, in pieces that end at a line's end, or else at a space."""
    bom = b""
    carried_over = ""
    with _opened(file) as stream:
        while data := _read_whole_characters(stream):
            text, encoding = decode(bom + data, file)
            bom = encoding.bom  # Only the first piece has the BOM, and UTF-16 cannot be read without it.
            text = carried_over + text
            end = _piece_end(text)
            carried_over = text[end:]
            yield text[:end]
    if carried_over:
        yield carried_over


def _piece_end(text: str) -> int:
    for separator in ("\n", " "):
        if separator in text:
            return text.rindex(separator) + 1
    return len(text)


def _read_whole_characters(stream: BinaryIO) -> bytes:
    """Reads a piece, and on to the end of a character. Two ASCII bytes at an even place end one in each encoding."""
    data = bytearray(stream.read(PIECE_BYTES))
    while len(data) < 2 * PIECE_BYTES and not data[-2:].isascii():
        pair = stream.read(2)
        if not pair:
            break
        data += pair
    return bytes(data)


@contextmanager
def _opened(file: str) -> Iterator[BinaryIO]:
    with naming_read_errors(file):
        if file == STANDARD_INPUT:
            yield sys.stdin.buffer
        else:
            with Path(file).open("rb") as stream:
                yield stream


def checked_text(text: str, name: str) -> str:
    """Returns the text, unless it holds half of a character, as an argument or a JSON string can."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise UserError(f"{name} is not valid Unicode text.") from None
    return text


@dataclass(frozen=True)
class JsonRequest:
    """The object on one line of a command's `--jsonl` input."""

    fields: Mapping[str, Any]

    def text(self, name: str) -> str:
        """Returns a field that must be there, and must be a string."""
        if name not in self.fields:
            raise UserError(f'The field "{name}" is missing.')
        value = self.fields[name]
        if not isinstance(value, str):
            raise UserError(f'The field "{name}" is not a string.')
        return checked_text(value, f'The field "{name}"')

    def optional_text(self, name: str) -> str:
        """Returns a field that is a string, or "" if it is missing or null."""
        return "" if self.fields.get(name) is None else self.text(name)


def send_json(answer: Mapping[str, object]) -> None:
    print(json.dumps(answer), flush=True)


def serve_json_lines(answer: Callable[[JsonRequest], Mapping[str, object]]) -> int:
    """Answers each line of standard input but the blank ones, and returns the exit status.

    A bad line is answered with an error, and the lines after it are still served.
    """
    status = 0
    for number, line in enumerate(_input_lines(), 1):
        try:
            request = _parse_request(line)
            if request:
                send_json(answer(request))
        except UserError as error:
            log.debug("Line %s was refused: %s", number, error)
            send_json({"error": f"Line {number}: {error}"})
            status = 1
    return status


def _input_lines() -> Iterator[bytes]:
    """Yields the lines of standard input. One that is too long is cut just past the limit, and never held whole."""
    stream = sys.stdin.buffer
    if isinstance(stream, io.BufferedReader) and stream.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        stream = io.BytesIO(read_input(None).encode())  # UTF-16 cannot be cut into lines byte by byte.
    while line := stream.readline(MOST_LINE_BYTES + 1):
        yield line
        if len(line) > MOST_LINE_BYTES:
            while line and not line.endswith(b"\n"):
                line = stream.readline(MOST_LINE_BYTES)


def _parse_request(line: bytes) -> JsonRequest | None:
    """Returns the line's request, or None for a blank line."""
    if len(line) > MOST_LINE_BYTES:
        raise UserError(f"It is over the limit of {MOST_LINE_BYTES // MEGABYTE} MB.")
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
    return JsonRequest(fields)

"""What the relay and a helper say to each other, and the socket that they say it on."""

import json
import os
import socket
import sys
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import get_args

from assistant.program import COMMAND

# Far more than the longest text that an edit writes.
_MOST_MESSAGE_BYTES = 65536


@dataclass(frozen=True)
class WantKeys:
    """A helper's wish to be asked about each key from now on, or no longer."""

    is_wanted: bool


@dataclass(frozen=True)
class KeyAnswer:
    """Whether the key with this number goes on to the application."""

    number: int
    passes: bool


@dataclass(frozen=True)
class Write:
    """The request to type a text, after some Backspaces. `Written` answers it."""

    text: str
    backspaces: int
    # `FieldStatus.departures` as it was in the field that the text is for. It goes into no other.
    departures: int


@dataclass(frozen=True)
class TapControl:
    """The request to tap Ctrl, which shows the application that Alt was not tapped alone."""


@dataclass(frozen=True)
class TryChord:
    """`doctor`'s request to treat a chord as if it had come from the keyboard."""

    chord: str


@dataclass(frozen=True)
class KeyEvent:
    """A press or a release. It waits for a `KeyAnswer`."""

    number: int
    # The key's scan code.
    code: int
    keysym: int
    # The modifiers as they were just before it.
    mask: int
    is_press: bool


@dataclass(frozen=True)
class FieldStatus:
    """What KWin has told the relay of the focused field. It is sent whenever it changes."""

    # The name of a member of `Off` that the field's purpose calls for, or "".
    reason: str = ""
    is_purpose_known: bool = False
    # Whether this helper is asked about the keys.
    has_keys: bool = False
    # How often an application has said that the focus has left its field.
    departures: int = 0


@dataclass(frozen=True)
class Written:
    """Whether all of a `Write` was sent to the application. If not, none of it was."""

    was_sent: bool


Request = WantKeys | KeyAnswer | Write | TapControl | TryChord
Notice = KeyEvent | FieldStatus | Written
_CLASS_BY_NAME = {kind.__name__: kind for kind in get_args(Request | Notice)}


def socket_path() -> Path:
    """Returns the relay's address. It lies in a folder that only the user can open, and that sandboxes do not see."""
    return Path(os.environ["XDG_RUNTIME_DIR"], f"{COMMAND}-relay")


def new_socket() -> socket.socket:
    """Returns a socket of the kind that keeps messages apart."""
    if sys.platform != "linux":
        raise OSError("Plasma's relay runs only on Linux.")
    return socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)


def connect() -> socket.socket | None:
    """Returns a connection to the relay, or None if none is running."""
    connection = new_socket()
    try:
        connection.connect(str(socket_path()))
    except (OSError, KeyError):
        connection.close()
        return None
    return connection


def send(connection: socket.socket, message: Request | Notice) -> None:
    connection.send(json.dumps([type(message).__name__, *astuple(message)]).encode())


def receive(connection: socket.socket) -> Request | Notice:
    """Waits for one message. Raises ConnectionError if the other end has closed, or sends something else."""
    data = connection.recv(_MOST_MESSAGE_BYTES)
    if not data:
        raise ConnectionError
    try:
        name, *values = json.loads(data)
        message: Request | Notice = _CLASS_BY_NAME[name](*values)
    except (ValueError, KeyError, TypeError):
        raise ConnectionError from None
    return message

"""A Wayland client's connection, with as much of the wire format as an input method needs.

A message is 32-bit words: its object's id, then its size and opcode, then its arguments. A string is its length and
its bytes, padded to whole words. A file descriptor travels beside the bytes.
"""

import itertools
import socket
import struct
import sys
from collections import deque
from collections.abc import Callable

# Deals with an object's event, given the opcode and the arguments.
EventHandler = Callable[[int, "Arguments"], None]

_HEADER = struct.Struct("=II")
_WORD = struct.Struct("=I")
_OPCODE_BITS = 16
_MOST_READ_BYTES = 65536
_MOST_READ_DESCRIPTORS = 28
# wl_display: its id, requests and events.
_DISPLAY = 1
_SYNC = 0
_GET_REGISTRY = 1
_ERROR = 0
_DELETE_ID = 1
# wl_registry.
_BIND = 0
_GLOBAL = 0


class Arguments:
    """An event's arguments, to be read in their order."""

    def __init__(self, data: bytes, descriptors: deque[int]) -> None:
        self._data = data
        self._descriptors = descriptors
        self._position = 0

    def number(self) -> int:
        (value,) = _WORD.unpack_from(self._data, self._position)
        self._position += _WORD.size
        return int(value)

    def string(self) -> str:
        size = self.number()
        text = self._data[self._position : self._position + size].rstrip(b"\0").decode()
        self._position += size + _padding(size)
        return text

    def descriptor(self) -> int:
        return self._descriptors.popleft()


class WaylandConnection:
    """The socket to the compositor, and the objects that we have on it.

    Requests are gathered until `flush`, and the compositor deals with those of one write without a break.
    """

    def __init__(self, connection: socket.socket) -> None:
        self._socket = connection
        self._handlers: dict[int, EventHandler] = {_DISPLAY: self._on_display_event}
        self._unused_ids = itertools.count(_DISPLAY + 1)
        self._freed_ids: list[int] = []
        self._outgoing = b""
        self._incoming = b""
        self._descriptors: deque[int] = deque()

    def fileno(self) -> int:
        return self._socket.fileno()

    def new_object(self, handler: EventHandler) -> int:
        """Returns the id for an object that the next request makes."""
        object_id = self._freed_ids.pop() if self._freed_ids else next(self._unused_ids)
        self.listen(object_id, handler)
        return object_id

    def listen(self, object_id: int, handler: EventHandler) -> None:
        self._handlers[object_id] = handler

    def forget(self, object_id: int) -> None:
        """Ignores the object's events from now on."""
        self._handlers.pop(object_id, None)

    def bind(self, interface: str, handler: EventHandler) -> None:
        """Binds the first version of a global object, as soon as the compositor names it."""
        version = 1

        def on_registry_event(opcode: int, arguments: Arguments) -> None:
            name = arguments.number()
            if opcode == _GLOBAL and arguments.string() == interface:
                self.request(registry, _BIND, name, interface, version, self.new_object(handler))

        registry = self.new_object(on_registry_event)
        self.request(_DISPLAY, _GET_REGISTRY, registry)

    def sync(self, on_done: Callable[[], None]) -> None:
        """Calls `on_done` at the place among the events where the compositor had dealt with all requests so far."""
        self.request(_DISPLAY, _SYNC, self.new_object(lambda _opcode, _arguments: on_done()))

    def request(self, object_id: int, opcode: int, *arguments: int | str) -> None:
        body = b"".join(map(_encoded, arguments))
        size = _HEADER.size + len(body)
        self._outgoing += _HEADER.pack(object_id, size << _OPCODE_BITS | opcode) + body

    def flush(self) -> None:
        if self._outgoing:
            self._socket.sendall(self._outgoing)
            self._outgoing = b""

    def dispatch(self) -> None:
        """Reads once, and hands each event to its object's handler. Raises ConnectionError at the connection's end."""
        if sys.platform != "linux":
            raise OSError("Plasma's relay runs only on Linux.")
        data, descriptors, _flags, _address = socket.recv_fds(self._socket, _MOST_READ_BYTES, _MOST_READ_DESCRIPTORS)
        if not data:
            raise ConnectionError
        self._incoming += data
        self._descriptors.extend(descriptors)
        while len(self._incoming) >= _HEADER.size:
            object_id, size_and_opcode = _HEADER.unpack_from(self._incoming)
            size, opcode = divmod(size_and_opcode, 1 << _OPCODE_BITS)
            if len(self._incoming) < size:
                return
            arguments = Arguments(self._incoming[_HEADER.size : size], self._descriptors)
            self._incoming = self._incoming[size:]
            if handler := self._handlers.get(object_id):
                handler(opcode, arguments)

    def _on_display_event(self, opcode: int, arguments: Arguments) -> None:
        if opcode == _ERROR:
            raise ConnectionError
        if opcode == _DELETE_ID:
            object_id = arguments.number()
            self.forget(object_id)
            self._freed_ids.append(object_id)


def _encoded(argument: int | str) -> bytes:
    if isinstance(argument, int):
        return _WORD.pack(argument)
    data = argument.encode() + b"\0"
    return _WORD.pack(len(data)) + data + bytes(_padding(len(data)))


def _padding(size: int) -> int:
    return -size % _WORD.size

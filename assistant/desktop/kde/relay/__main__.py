"""The relay's entry point. KWin starts it with a connection of its own, whose descriptor is in WAYLAND_SOCKET."""

import os
import signal
import socket
import sys
from types import FrameType

from assistant.desktop.kde.relay.router import Outdated, Router
from assistant.desktop.kde.relay.wayland import WaylandConnection
from assistant.desktop.kde.relay_protocol import new_socket, socket_path
from assistant.desktop.linux.sigcont import continue_on_input
from assistant.errors import describe, install_exception_hooks
from assistant.program import COMMAND

_OWNER_ONLY = 0o077


def main() -> None:
    if sys.platform != "linux":
        raise OSError("Plasma's relay runs only on Linux.")
    install_exception_hooks()
    if "WAYLAND_SOCKET" not in os.environ:
        sys.exit(f"Only KWin can start the keyboard relay. `{COMMAND} setup` has it do so.")
    wayland = WaylandConnection(socket.socket(fileno=int(os.environ["WAYLAND_SOCKET"])))
    continue_on_input(wayland.fileno())
    router = Router(wayland, _listening_socket())
    signal.signal(signal.SIGTERM, _raise_exit)
    try:
        while True:
            router.serve()
    except (SystemExit, Outdated, ConnectionError):
        pass
    except Exception as error:
        print(f"{COMMAND}: {describe(error)}", file=sys.stderr, flush=True)
    try:
        router.input_method.end_context()  # A grab outlasts its client, and the focused window would get no keys.
    finally:
        # KWin starts an input method again only if a signal ended it, and never one that it has told to end.
        os.kill(os.getpid(), signal.SIGKILL)


def _listening_socket() -> socket.socket:
    path = socket_path()
    path.unlink(missing_ok=True)
    os.umask(_OWNER_ONLY)
    server = new_socket()
    server.bind(str(path))
    server.listen()
    return server


def _raise_exit(_number: int, _frame: FrameType | None) -> None:
    raise SystemExit


if __name__ == "__main__":
    main()

"""Waiting on Windows."""

from assistant.desktop.core.parts import EventLoop
from assistant.desktop.core.wakeup import Wakeup
from assistant.desktop.windows.replay import KeyReplay


class WindowsLoop:
    """The `EventLoop` for Windows. After each turn of the polling loop, it tries the keys that Windows has refused."""

    def __init__(self, polling: EventLoop, replay: KeyReplay) -> None:
        self._polling = polling
        self._replay = replay

    def serve(self, commands: Wakeup) -> None:
        self._polling.serve(commands)
        self._replay.send_kept()

"""Waiting on X11: for the X server, the accessibility bus, and IBus if it runs."""

import math
import select
import time

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.wakeup import Readable, Wakeup
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.x11.connection import XConnection
from assistant.desktop.x11.input_methods import InputMethods
from assistant.desktop.x11.key_grabs import KeyGrabs


class X11Loop:
    """The `EventLoop` for X11. It also wakes when a lease ends, to let go of its grab."""

    def __init__(
        self,
        helper: Helper,
        connection: XConnection,
        bus: AccessibilityBus,
        input_methods: InputMethods,
        grabs: KeyGrabs,
    ) -> None:
        self._helper = helper
        self._connection = connection
        self._bus = bus
        self._input_methods = input_methods
        self._grabs = grabs

    def serve(self, commands: Wakeup) -> None:
        wait_s = self._grabs.deadline() - time.monotonic()
        sources: list[Readable] = [self._connection, commands]
        if self._helper.has_begun:  # Until then nothing reads these, so they would stay readable.
            sources += [self._bus, *self._input_methods.sockets()]
        select.select(sources, [], [], None if math.isinf(wait_s) else max(wait_s, 0))
        self._connection.dispatch_events()
        for chord in self._grabs.presses():
            self._helper.key_taken(chord)
        if self._input_methods.has_engine_changed():
            self._helper.read_again()
        else:
            self._helper.refresh()
        self._grabs.update()

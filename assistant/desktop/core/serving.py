"""The helper process's main loop, for any desktop."""

import os
import queue
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from assistant import debug
from assistant.debug import log
from assistant.desktop.core.channel import Channel
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.helper_process import DEBUG_FLAG, OWN_WINDOWS_FLAG, THREAD_SWITCH_INTERVAL_S
from assistant.desktop.core.parts import Parts
from assistant.desktop.core.wakeup import Wakeup
from assistant.errors import describe, install_exception_hooks
from assistant.protocol.messages import Command, HelperFailed, HelperMessage, LogLine


class Inbox:
    """The commands that wait for the helper's main thread. None in the place of one means that the tray has ended."""

    def __init__(self) -> None:
        self.commands: queue.SimpleQueue[Command | None] = queue.SimpleQueue()
        self.wakeup = Wakeup()

    def put(self, command: Command | None) -> None:
        """Adds a command, from any thread or a signal handler."""
        self.commands.put(command)
        self.wakeup.wake()


def serve(make_parts: Callable[[Helper], Parts]) -> NoReturn:
    """Runs this process as the helper of the desktop that has these parts, until the tray ends."""
    install_exception_hooks()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It ends when the tray does, in good order.
    sys.setswitchinterval(THREAD_SWITCH_INTERVAL_S)
    inbox = Inbox()
    signal.signal(signal.SIGTERM, lambda *_: inbox.put(None))
    channel: Channel[HelperMessage, Command] = Channel(sys.stdout.buffer)
    sys.stdout = sys.stderr  # The pipe is the channel's alone: a library's stray print goes to standard error.
    # A line is only queued, or else dropped, so that a thread that logs never waits for the tray.
    debug.add_writer(lambda line: channel.send_if_room(LogLine(line)))
    debug.set_enabled(DEBUG_FLAG in sys.argv)
    try:
        helper = Helper(make_parts, channel.send, ignores_own_windows=OWN_WINDOWS_FLAG not in sys.argv)
        channel.listen(sys.stdin.buffer, inbox.put)  # Only now: on Windows a waiting read can block a DLL's loading.
        try:
            run(helper, inbox)
        finally:
            _close(helper)
    except Exception as error:
        log.debug("The helper cannot go on: %s", error)
        channel.send(HelperFailed(describe(error)))
        channel.flush()
        os._exit(1)
    os._exit(0)


def run(helper: Helper, inbox: Inbox) -> None:
    """Serves the desktop and the tray's commands in turn, until the tray has ended."""
    while True:
        helper.serve(inbox.wakeup)
        inbox.wakeup.was_woken()
        while not inbox.commands.empty():
            command = inbox.commands.get()
            if command is None:
                return
            helper.handle(command)
        if helper.read_surroundings():
            inbox.wakeup.wake()  # The loop deals with the desktop's news, and comes back without a wait.


def _close(helper: Helper) -> None:
    try:
        helper.close()
    except Exception as error:  # The desktop may be what has gone.
        log.debug("The helper could not close: %s", error)

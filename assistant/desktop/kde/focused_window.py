"""The window that has the keyboard. KWin tells that only to its own scripts, so we give it one."""

import json
import tempfile
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jeepney import DBusErrorResponse, HeaderFields, MatchRule, new_method_call, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.debug import log
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.kde import kwin
from assistant.desktop.linux.dbus import SETUP_TIMEOUT_S, UNREACHABLE_ERRORS
from assistant.errors import UserError
from assistant.protocol.snapshot import Rect
from assistant.storage.files import read_text
from assistant.storage.folders import RESOURCES

_SCRIPT = RESOURCES / "kwin/active-window.js"
_NO_SCRIPTING = "The active window cannot be told: KWin does not run our script. It takes Plasma 6, on Wayland."


@dataclass(eq=False)
class KWinWindow:
    """An application's window for as long as it is the active one. Places are in the desktop's logical pixels."""

    id: str
    # The application's id, or on Xwayland its window class.
    name: str
    process: int
    # The window without a title bar that KWin draws, and without any shadow.
    content: Rect
    # All that the application draws, which may include a shadow.
    surface: Rect
    # That of the screen which it is on.
    scale: float
    desktop_width: int


class KWinWindowTracker:
    """Keeps `current` at the active window. The script reports each change by a call to our connection."""

    def __init__(self, script_name: str) -> None:
        self.current: KWinWindow | None = None
        self._script_name = script_name
        self._reports: deque[Any] = deque()
        # The ids of those that have been active.
        self._open_windows: set[str] = set()
        try:
            self._bus = open_dbus_connection("SESSION")
            (kwin_name,) = unwrap_msg(self._bus.send_and_get_reply(message_bus.GetNameOwner(kwin.SERVICE)))
            self._bus.filter(MatchRule(type="method_call", sender=kwin_name), queue=self._reports)
            self._start_script()
        except UNREACHABLE_ERRORS as error:
            log.debug("KWin's script could not be started: %s", error)
            raise UserError(_NO_SCRIPTING) from None

    def fileno(self) -> int:
        return int(self._bus.sock.fileno())

    def follow(self) -> bool:
        """Takes the reports that have come. Returns whether there were any."""
        try:
            while True:
                self._bus.recv_messages(timeout=0)
        except TimeoutError:
            pass
        has_news = bool(self._reports)
        while self._reports:
            call = self._reports.popleft()
            self._bus.send(new_method_return(call))
            (argument,) = call.body
            if call.header.fields[HeaderFields.member] == "WindowClosed":
                self._open_windows.discard(argument)
            else:
                self._take(json.loads(argument))
        return has_news

    def is_open(self, window: KWinWindow) -> bool:
        return window.id in self._open_windows

    def catch_up(self) -> None:
        """Waits until all that KWin has reported so far has come. Any call does for that: its reply comes after."""
        try:
            self._is_loaded()
        except (TimeoutError, DBusErrorResponse) as error:
            log.debug("KWin did not answer: %s", error)

    def close(self) -> None:
        self._call("unloadScript", self._script_name)

    def _start_script(self) -> None:
        self.close()  # A helper that was killed has left its own.
        wait_until(lambda: not self._is_loaded())
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, _SCRIPT.name)
            file.write_text(f"const HELPER = {json.dumps(self._bus.unique_name)};\n{read_text(_SCRIPT)}")
            self._call("loadScript", str(file), self._script_name)
            self._call("start")
            # KWin reads the file in a thread, and the first report shows that it has.
            while not self._reports:
                self._bus.recv_messages(timeout=SETUP_TIMEOUT_S)
        self.follow()

    def _is_loaded(self) -> bool:
        (is_loaded,) = self._call("isScriptLoaded", self._script_name)
        return bool(is_loaded)

    def _call(self, method: str, *strings: str) -> Any:
        request = new_method_call(kwin.SCRIPTING, method, "s" * len(strings), strings)
        return unwrap_msg(self._bus.send_and_get_reply(request, timeout=SETUP_TIMEOUT_S))

    def _take(self, description: dict[str, Any] | None) -> None:
        if description is None:
            self.current = None
            return
        description |= {name: Rect(*description[name]) for name in ("content", "surface")}
        window = KWinWindow(**description)
        self._open_windows.add(window.id)
        if self.current and self.current.id == window.id:
            vars(self.current).update(vars(window))  # It has moved, and stays the same object to its fields.
        else:
            self.current = window

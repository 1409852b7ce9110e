"""Our engine's place in IBus, which runs one engine at a time.

GNOME applies the user's layouts itself, and has IBus run an engine that composes dead keys and hands the others on.
Ours stands in for that one, and for no other. So it works under every layout, displaces no input method, and changes
no setting.
"""

import contextlib
import re
import subprocess
import time
from collections.abc import Callable

from assistant.desktop.core.editing import comes_true
from assistant.desktop.linux.ibus.daemon import Daemon, is_plain_layout
from assistant.program import COMMAND

_PLAIN_ENGINE = "xkb:us::eng"
# Seconds for IBus to notice that our engine has ended, and for GNOME to set its own.
_NOTICE = 0.3


class EngineSlot:
    def __init__(self, daemon: Daemon, name: str, comes_first: bool) -> None:
        """`comes_first` is for the engine of `doctor`, which takes the place of the tray's."""
        self._daemon, self._name, self._comes_first = daemon, name, comes_first
        # The engine that is on, and the last one that was not the assistant's.
        self._engine, self._users = "", _PLAIN_ENGINE
        self._has_seen_input_method = False
        self.look()

    @property
    def is_ours(self) -> bool:
        return self._engine == self._name

    def look(self) -> None:
        """When an engine such as ours ends, IBus drops whichever was on, for another of ours or for none."""
        self._engine = self._daemon.engine()
        if not self._engine:
            self._set(_chosen_engine())
        elif self._engine == self._name and not is_plain_layout(self._users):
            self._set(self._users)
        if not self._engine.startswith(COMMAND):
            self._users = self._engine
            self._has_seen_input_method |= not is_plain_layout(self._engine)

    def take(self) -> bool:
        """Returns whether it is ours."""
        if self._engine != self._name:
            if self._has_seen_input_method and is_plain_layout(self._engine):
                time.sleep(_NOTICE)  # After a password field GNOME puts it back, and we must not cancel that.
            self.look()
            if is_plain_layout(self._engine) or (self._comes_first and self._engine.startswith(COMMAND)):
                self._set(self._name)
        return self._engine == self._name

    def give_up(self) -> None:
        if self._engine == self._name == self._daemon.engine():
            self._set(self._users or _PLAIN_ENGINE)

    def leave(self, end_engine: Callable[[], None]) -> None:
        self.give_up()
        wanted = self._daemon.engine()
        end_engine()

        def is_dropped() -> bool:
            engine = self._daemon.engine()
            return engine != wanted and (not engine or engine.startswith(COMMAND))

        if wanted and comes_true(is_dropped, _NOTICE):
            self._set(wanted)

    def _set(self, engine: str) -> None:
        self._daemon.set_engine(engine)
        self._engine = self._daemon.engine()


def _chosen_engine() -> str:
    """That of the input source which the user picked last."""
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        for key in ("mru-sources", "sources"):
            command = ["gsettings", "get", "org.gnome.desktop.input-sources", key]
            if first := re.search(r"\('(\w+)', '([^']+)'\)", subprocess.check_output(command, text=True, timeout=3)):
                return first[2] if first[1] == "ibus" else _PLAIN_ENGINE
    return _PLAIN_ENGINE

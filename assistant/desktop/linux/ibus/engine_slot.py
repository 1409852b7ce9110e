"""Puts our engine into IBus's one slot for an engine, and gives the slot back."""

import re
import subprocess
import time
from collections.abc import Callable

from assistant.debug import NotTyped, log
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.linux.ibus.daemon import COMMAND_TIMEOUT_S, IBusDaemon, is_plain_layout
from assistant.program import COMMAND

_PLAIN_ENGINE = "xkb:us::eng"
# The time for IBus to notice that our engine has ended, and for GNOME to set its own.
_ENGINE_SWITCH_S = 0.3
# An item of GNOME's lists of input sources, such as ('xkb', 'us') or ('ibus', 'libpinyin').
_INPUT_SOURCE = re.compile(r"\('(?P<type>\w+)', '(?P<name>[^']+)'\)")


class EngineSlot:
    """IBus's "global engine": the one engine that it runs at a time.

    GNOME applies the user's layouts itself, and fills the slot with an `xkb:` engine, which composes dead keys and
    hands the other keys on. Ours stands in for that one, and for no other. So it works under every layout, displaces
    no input method, and changes no setting. For example:

        what happens                         the slot holds
        login                                xkb:us::eng
        `take`, in a field to help in        typing-assistant-4711
        the user switches to Pinyin          libpinyin, which `take` leaves alone
        the user switches back               xkb:us::eng, and ours again at the next `take`
        `give_up`, at a pause or a password  xkb:us::eng
    """

    def __init__(self, daemon: IBusDaemon, name: str, displaces_tray_engine: bool) -> None:
        """`name` is our engine's. `displaces_tray_engine` is for `doctor`, which runs a second one."""
        self._daemon = daemon
        self._our_engine = name
        self._displaces_tray_engine = displaces_tray_engine
        self._current_engine = ""
        # The last engine that was not the assistant's.
        self._users_engine = _PLAIN_ENGINE
        self._has_seen_input_method = False
        self.refresh()

    @property
    def is_ours(self) -> bool:
        return self._current_engine == self._our_engine

    def refresh(self) -> None:
        """Reads which engine is on, and mends the slot if IBus has dropped the user's.

        When an engine such as ours ends, IBus drops whichever was on, for another of ours or for none.
        """
        self._current_engine = self._daemon.engine()
        if not self._current_engine:
            self._switch_to(_engine_of_last_input_source())
        elif self.is_ours and not is_plain_layout(self._users_engine):
            self._switch_to(self._users_engine)
        if not _is_assistant_engine(self._current_engine):
            self._users_engine = self._current_engine
            if not is_plain_layout(self._current_engine):
                self._has_seen_input_method = True

    def take(self) -> bool:
        """Puts our engine in, unless an input method is on. Returns whether the slot is ours."""
        if self.is_ours:
            return True
        if self._has_seen_input_method and is_plain_layout(self._current_engine):
            # After a password field GNOME puts the user's input method back, and we must not cancel that.
            time.sleep(_ENGINE_SWITCH_S)
        self.refresh()
        displaces_another = self._displaces_tray_engine and _is_assistant_engine(self._current_engine)
        if is_plain_layout(self._current_engine) or displaces_another:
            self._switch_to(self._our_engine)
        return self.is_ours

    def give_up(self) -> None:
        """Puts the user's engine back, if the slot is still ours."""
        if self.is_ours and self._daemon.engine() == self._our_engine:
            self._switch_to(self._users_engine or _PLAIN_ENGINE)

    def leave(self, end_engine: Callable[[], None]) -> None:
        """Gives the slot up and ends our engine. If IBus then drops the user's engine, this puts it back."""
        self.give_up()
        wanted = self._daemon.engine()
        end_engine()

        def is_dropped() -> bool:
            engine = self._daemon.engine()
            return engine != wanted and (not engine or _is_assistant_engine(engine))

        if wanted and wait_until(is_dropped, _ENGINE_SWITCH_S):
            self._switch_to(wanted)

    def _switch_to(self, engine: str) -> None:
        self._daemon.set_engine(engine)
        self._current_engine = self._daemon.engine()
        log.debug("Asked IBus for the engine %s, and got %s", NotTyped(engine), NotTyped(self._current_engine))


def _is_assistant_engine(engine: str) -> bool:
    """Whether it belongs to this helper or to another of the assistant's."""
    return engine.startswith(COMMAND)


def _engine_of_last_input_source() -> str:
    """Returns the engine for the input source that the user picked last in GNOME."""
    try:
        for key in ("mru-sources", "sources"):
            command = ["gsettings", "get", "org.gnome.desktop.input-sources", key]
            sources = subprocess.check_output(command, text=True, timeout=COMMAND_TIMEOUT_S)
            if first := _INPUT_SOURCE.search(sources):
                return first["name"] if first["type"] == "ibus" else _PLAIN_ENGINE
    except (OSError, subprocess.SubprocessError) as error:
        log.debug("GNOME's input sources cannot be read: %s", error)
    return _PLAIN_ENGINE

"""A window that shares no text, on X11."""

import time
from collections.abc import Callable, Sequence

from Xlib import X

from assistant.desktop.core.keystroke_field import KeystrokeField, retyping
from assistant.desktop.linux.terminal import reason_not_to_listen
from assistant.desktop.x11.key_listener import KeyListener
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.windows import Window
from assistant.protocol.desktop import Off, Rect, Snapshot
from assistant.text.edit import Edit

# Seconds to wait for the shortcut's keys to come up.
LONGEST_WAIT = 1.5
_HELD = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask | X.Mod5Mask


class X11KeystrokeField(KeystrokeField):
    def __init__(
        self, server: Server, key_listener: KeyListener, strokes: Strokes, window: Window, is_terminal: bool
    ) -> None:
        super().__init__(window.name, key_listener)
        self._server, self._strokes, self._window, self._is_terminal = server, strokes, window, is_terminal

    def _reason_to_stay_off(self) -> Off | None:
        return reason_not_to_listen(self._window.process) if self._is_terminal else None

    def _identity(self) -> str:
        """Some toolkits give each field an X window of its own."""
        return str(self._window.focus.id)

    def _rectangle(self) -> Rect:
        return self._window.rectangle()

    def edit(self, edits: Sequence[Edit], checked: Callable[[], Snapshot | None]) -> bool:
        """Such a window takes only keys that look real, which would queue behind a held keyboard's.

        So the edit waits until every key is up, and then leaves in one write.
        """
        end, heard = time.monotonic() + LONGEST_WAIT, self._heard
        while time.monotonic() < end:
            if self._is_at_rest():
                self._strokes.use_our_keyboard()
                if not (now := checked()) or not (keys := retyping(now, edits)):
                    return False
                so_far = heard.text, heard.jumps
                if (typing := self._strokes.typing(keys[1], under_locks=True)) is None:
                    return False
                if self._is_at_rest() and so_far == (heard.text, heard.jumps):
                    self._strokes.press([*self._strokes.named("BackSpace", keys[0]), *typing])
                    self._server.pump()
                    return heard.text.removeprefix("\n").startswith(now.edited(edits).before)
            time.sleep(0.005)
        return False

    def _is_at_rest(self) -> bool:
        at_rest = not any(self._server.display.query_keymap()) and not self._server.extensions.state().modifiers & _HELD
        self._server.pump()
        return at_rest and self.catch_up()

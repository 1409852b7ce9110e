"""A window that shares no text, such as xterm's. Where the user turns it on, its text is what the keys typed."""

import time
from collections.abc import Callable, Sequence
from os.path import commonprefix

from Xlib import X

from assistant.desktop.x11.ears import Ears
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.strokes import Strokes
from assistant.desktop.x11.terminal import reason_not_to_listen
from assistant.desktop.x11.windows import Window
from assistant.engine.desktop import Off, Snapshot
from assistant.text.edit import Edit

# Seconds to wait for the shortcut's keys to come up.
LONGEST_WAIT = 1.5
_HELD = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask | X.Mod5Mask


class MuteField:
    watched = None
    needs_ears = True

    def __init__(self, server: Server, ears: Ears, strokes: Strokes, window: Window, is_terminal: bool) -> None:
        self._server, self._ears, self._strokes = server, ears, strokes
        self._window, self._is_terminal = window, is_terminal

    def read(self, number: int) -> Snapshot | Off:
        if self._is_terminal and (off := reason_not_to_listen(self._window.process)):
            self._ears.lose_track()
            return off
        text = self._ears.text
        return Snapshot(
            number=number,
            field=f"{self._window.top.id}/{self._ears.jumps}",
            application=self._window.name,
            multi_line=False,
            # Unless Enter began it, the text may begin in the middle of a word.
            offset=int(not text.startswith("\n")),
            before=text.removeprefix("\n"),
            after="",
            rectangle=self._window.rectangle(),
            from_keys=True,
        )

    def catch_up(self) -> bool:
        return not self._ears.is_in_mid_character()

    def edit(self, edits: Sequence[Edit], checked: Callable[[], Snapshot | None]) -> bool:
        """Such a window takes only keys that look real, which would queue behind a held keyboard's.

        So the edit waits until every key is up, and then leaves in one write.
        """
        end = time.monotonic() + LONGEST_WAIT
        while time.monotonic() < end:
            if self._is_at_rest():
                self._strokes.use_our_keyboard()
                if not (now := checked()):
                    return False
                heard, wanted = (self._ears.text, self._ears.jumps), now.edited(edits).before
                kept = len(commonprefix([now.before, wanted]))
                # Terminals differ in what Backspace does to an emoji or a separate accent.
                if (typing := self._strokes.typing(wanted[kept:], under_locks=True)) is None or any(
                    not character.isascii() and not character.isalpha() and character not in "‘’“”"
                    for character in now.before[kept:]
                ):
                    return False
                if self._is_at_rest() and heard == (self._ears.text, self._ears.jumps):
                    self._strokes.press([*self._strokes.named("BackSpace", len(now.before) - kept), *typing])
                    self._server.pump()
                    return self._ears.text.removeprefix("\n").startswith(wanted)
            time.sleep(0.005)
        return False

    def _is_at_rest(self) -> bool:
        at_rest = not any(self._server.display.query_keymap()) and not self._server.extensions.state().modifiers & _HELD
        self._server.pump()
        return at_rest and self.catch_up()

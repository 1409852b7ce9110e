"""Key presses of our own."""

import time
from collections import deque
from collections.abc import Sequence
from typing import Any

from Xlib import XK, X
from Xlib.ext import xtest
from Xlib.protocol import event

from assistant.desktop.linux.keysyms import keysym_of
from assistant.desktop.x11.layout import KEYCODES
from assistant.desktop.x11.server import Server
from assistant.desktop.x11.xkb import KeyboardState

Stroke = tuple[int, int]  # keycode and modifier mask
_LOCKS = X.LockMask | X.Mod2Mask
# Seconds that Chromium takes to load a changed keymap.
KEYMAP_LOAD = 0.12


class Strokes:
    def __init__(self, server: Server) -> None:
        self._server, self._display = server, server.display
        # Keycodes that the layout had left free, with the keysyms that we gave them, oldest first.
        self._borrowed: deque[tuple[int, int]] = deque()

    def named(self, name: str, count: int = 1, modifiers: int = 0) -> list[Stroke]:
        keycode, _ = self._server.layout.stroke(XK.string_to_keysym(name), [KeyboardState(0, 0)]) or (0, 0)
        return [(keycode, modifiers)] * count

    def typing(self, text: str, under_locks: bool = False) -> list[Stroke] | None:
        """The strokes that type the text, or None. A character that the layout lacks borrows a free keycode."""
        if not text.isprintable():
            return None
        modifiers, group = self._server.extensions.state()
        states = [KeyboardState(modifiers & _LOCKS * under_locks, group)]
        layout = self._server.layout
        if lacking := {character for character in text if not layout.stroke(keysym_of(character), states)}:
            for character in lacking:
                self._borrow(character)
            self._display.sync()
            layout.forget()
            time.sleep(KEYMAP_LOAD)
        strokes = [layout.stroke(keysym_of(character), states) for character in text]
        return [stroke for stroke in strokes if stroke] if all(strokes) else None

    def send(self, window: Any, strokes: Sequence[Stroke]) -> None:
        """Straight to the window, each with modifiers of its own. These pass a held keyboard, but xterm drops them."""
        group = self._server.extensions.state().group << 13
        place = dict.fromkeys(("root_x", "root_y", "event_x", "event_y", "child", "time"), 0)
        for keycode, mask in strokes:
            for kind in (event.KeyPress, event.KeyRelease):
                window.send_event(
                    kind(
                        detail=keycode,
                        state=mask | group,
                        root=self._server.root,
                        window=window,
                        same_screen=1,
                        **place,
                    )
                )
        self._display.flush()

    def pass_on(self, strokes: Sequence[Stroke], window: Any) -> None:
        """Ends our hold of the keyboard, and gives the application keys that the user has pressed.

        A pressed key would get any modifier that has come down since, so that "a" became Ctrl+A. Then the keys are
        sent to `window`, which is None unless it is known to take them.
        """
        modifier_keys = self._display.get_modifier_mapping()
        down = self._server.extensions.state().modifiers
        # A modifier has already taken effect in the server.
        keys = [stroke for stroke in strokes if not any(stroke[0] in keycodes for keycodes in modifier_keys)]
        if window and any(down & ~_LOCKS & ~mask for _, mask in keys):
            self.send(window, keys)
            keys = []
        self._display.ungrab_keyboard(X.CurrentTime)
        self._press(keys, modifier_keys, down)

    def press(self, strokes: Sequence[Stroke]) -> None:
        """As a keyboard would, and in one write, so that no key of the user's comes between."""
        self._press(strokes, self._display.get_modifier_mapping(), self._server.extensions.state().modifiers)

    def _press(self, strokes: Sequence[Stroke], modifier_keys: Sequence[Sequence[int]], down: int) -> None:
        """It asks the server nothing first: while it waited, a later key could overtake these."""
        down |= _LOCKS
        for keycode, mask in strokes:
            modifiers = [keycodes[0] for bit, keycodes in enumerate(modifier_keys) if (mask & ~down) >> bit & 1]
            # X drops a press of a key that is still down, so it is released first.
            xtest.fake_input(self._display, X.KeyRelease, keycode)
            for kind, keycodes in ((X.KeyPress, [*modifiers, keycode]), (X.KeyRelease, [keycode, *modifiers])):
                for code in keycodes:
                    xtest.fake_input(self._display, kind, code)
        self._display.sync()

    def use_our_keyboard(self) -> None:
        """The server takes its keymap from the keyboard that was used last, and XTEST's may differ from the user's."""
        xtest.fake_input(self._display, X.KeyRelease, self.named("BackSpace")[0][0])
        self._server.pump()

    def close(self) -> None:
        for keycode in self._still_borrowed():
            self._display.change_keyboard_mapping(keycode, [(X.NoSymbol, X.NoSymbol)])
        self._display.sync()

    def _borrow(self, character: str) -> None:
        """An application looks a key up when it comes to it, so the keycode stays ours until it is needed again."""
        keymap = self._display.get_keyboard_mapping(KEYCODES.start, len(KEYCODES))
        free = [keycode for keycode, keysyms in zip(KEYCODES, keymap, strict=True) if not any(keysyms)]
        if keycode := next(iter(free[-1:] or self._still_borrowed()), None):
            cases = [case if len(case) == 1 else character for case in (character.lower(), character.upper())]
            self._display.change_keyboard_mapping(keycode, [tuple(map(keysym_of, cases))])
            kept = (entry for entry in self._borrowed if entry[0] != keycode)
            self._borrowed = deque([*kept, (keycode, keysym_of(cases[0]))])

    def _still_borrowed(self) -> list[int]:
        return [code for code, keysym in self._borrowed if self._display.get_keyboard_mapping(code, 1)[0][0] == keysym]

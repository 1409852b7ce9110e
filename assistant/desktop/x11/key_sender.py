"""Sends key presses on X11: ours, and those of the user's that a grab has caught."""

import time
from collections.abc import Sequence
from typing import Any

from Xlib import XK, X
from Xlib.ext import xtest
from Xlib.protocol import event

from assistant.desktop.linux.keysyms import character_of, keysym_of
from assistant.desktop.x11.borrowed_keycodes import BorrowedKeycodes
from assistant.desktop.x11.connection import XConnection
from assistant.desktop.x11.layout import NUM_LOCK_MASK, X11Stroke
from assistant.desktop.x11.xkb import KeyboardState
from assistant.protocol.capacity import Keycodes, is_text

NO_KEYCODE = 0
_LOCK_MASKS = X.LockMask | NUM_LOCK_MASK
# How long Chromium takes to load a changed keymap.
_KEYMAP_LOAD_S = 0.12
# XKB keeps the group in bits 13 and 14 of an event's state.
_GROUP_SHIFT_BITS = 13
_UNUSED_EVENT_FIELDS = dict.fromkeys(("root_x", "root_y", "event_x", "event_y", "child", "time"), 0)

# The keycodes of each modifier, in the order of the bits of a modifier mask.
_ModifierMap = Sequence[Sequence[int]]


class KeySender:
    """Finds the strokes for a key or a text, and sends them in one of X11's two ways.

    `send_to_window` uses XSendEvent. Its events bypass a frozen keyboard and carry modifiers of their own, which suits
    an edit. But they are marked as synthetic, and xterm drops them.

    `press` uses XTEST. Every application takes its events, because they are a keyboard's. But for the same reason they
    wait while the keyboard is frozen, and get whichever modifiers are down.
    """

    def __init__(self, connection: XConnection) -> None:
        self._connection = connection
        self._display = connection.display
        self._borrowed_keycodes = BorrowedKeycodes(connection.display)
        # What `keycodes` gave last, and the keymap's version and group that it is for.
        self._keycodes: tuple[tuple[int, int], Keycodes] | None = None

    def keycodes(self) -> Keycodes:
        """Returns what `strokes_for_text` can type in the layout that is in use."""
        layout = self._connection.layout
        group = self._connection.extensions.state().group
        if self._keycodes is None or self._keycodes[0] != (layout.version, group):
            spare = self._borrowed_keycodes.available()
            keysyms = {keysym for keysym, keycode in layout.keysyms(group).items() if keycode not in spare}
            characters = frozenset(each for each in map(character_of, keysyms) if keysym_of(each) in keysyms)
            self._keycodes = ((layout.version, group), Keycodes(characters, len(spare)))
        return self._keycodes[1]

    def strokes_for_key(self, name: str, count: int = 1, modifiers: int = 0) -> list[X11Stroke]:
        """Returns `count` strokes of the key with this keysym's name, such as "BackSpace"."""
        found = self._connection.layout.stroke(XK.string_to_keysym(name), [KeyboardState(modifiers=0, group=0)])
        keycode = found.keycode if found else NO_KEYCODE
        return [X11Stroke(keycode, modifiers)] * count

    def strokes_for_text(self, text: str, under_locks: bool = False) -> list[X11Stroke] | None:
        """Returns the strokes that type the text, or None. A character that the layout lacks borrows a keycode.

        `under_locks` is for strokes that go to `press`, where Caps Lock and Num Lock apply to them.
        """
        if not is_text(text):
            return None
        current = self._connection.extensions.state()
        locks = current.modifiers & _LOCK_MASKS if under_locks else 0
        states = [KeyboardState(locks, current.group)]
        layout = self._connection.layout
        if lacking := {character for character in text if not layout.stroke(keysym_of(character), states)}:
            self._borrowed_keycodes.keep_for(set(text))
            self._add_to_layout(lacking)
        strokes = [layout.stroke(keysym_of(character), states) for character in text]
        if None in strokes:
            return None
        return [stroke for stroke in strokes if stroke]

    def send_to_window(self, window: Any, strokes: Sequence[X11Stroke]) -> None:
        group_bits = self._connection.extensions.state().group << _GROUP_SHIFT_BITS
        for stroke in strokes:
            for event_class in (event.KeyPress, event.KeyRelease):
                key_event = event_class(
                    detail=stroke.keycode,
                    state=stroke.modifiers | group_bits,
                    root=self._connection.root,
                    window=window,
                    same_screen=1,
                    **_UNUSED_EVENT_FIELDS,
                )
                window.send_event(key_event)
        self._display.flush()

    def press(self, strokes: Sequence[X11Stroke]) -> None:
        """Presses the keys through XTEST, in one write, so that no key of the user's comes between them."""
        modifier_map = self._display.get_modifier_mapping()
        modifiers_down = self._connection.extensions.state().modifiers
        self._press_at_once(strokes, modifier_map, modifiers_down)

    def ungrab_and_replay(self, strokes: Sequence[X11Stroke], window: Any) -> None:
        """Ends our active grab of the keyboard, and gives the application the user's keys that it has caught.

        A key that XTEST presses gets any modifier that has come down since, so that `a` would become Ctrl+A. In that
        case the keys are sent to `window` instead. Pass None for a window that is not known to take such events.
        """
        modifier_map = self._display.get_modifier_mapping()
        modifiers_down = self._connection.extensions.state().modifiers
        # A modifier key needs no replay: it has already taken effect in the server.
        modifier_keycodes = {keycode for keycodes in modifier_map for keycode in keycodes}
        to_replay = [stroke for stroke in strokes if stroke.keycode not in modifier_keycodes]
        held = modifiers_down & ~_LOCK_MASKS
        would_gain_modifier = any(held & ~stroke.modifiers for stroke in to_replay)
        if window and would_gain_modifier:
            self.send_to_window(window, to_replay)
            to_replay = []
        self._display.ungrab_keyboard(X.CurrentTime)
        self._press_at_once(to_replay, modifier_map, modifiers_down)

    def activate_xtest_keyboard(self) -> None:
        """Makes the server load the keymap of XTEST's keyboard, which may differ from the user's.

        The server takes its keymap from the keyboard that was used last, so a key's release is enough.
        """
        (backspace,) = self.strokes_for_key("BackSpace")
        xtest.fake_input(self._display, X.KeyRelease, backspace.keycode)
        self._connection.dispatch_events()

    def close(self) -> None:
        self._borrowed_keycodes.return_all()

    def _add_to_layout(self, characters: set[str]) -> None:
        for character in characters:
            self._borrowed_keycodes.borrow_for(character)
        self._display.sync()
        self._connection.layout.invalidate()
        time.sleep(_KEYMAP_LOAD_S)

    def _press_at_once(self, strokes: Sequence[X11Stroke], modifier_map: _ModifierMap, modifiers_down: int) -> None:
        """Asks the server nothing before it presses: while it waited for a reply, a later key could overtake these."""
        for stroke in strokes:
            lacking = stroke.modifiers & ~(modifiers_down | _LOCK_MASKS)
            modifier_keys = [keycodes[0] for bit, keycodes in enumerate(modifier_map) if lacking & (1 << bit)]
            # X drops a press of a key that is still down, so it is released first.
            xtest.fake_input(self._display, X.KeyRelease, stroke.keycode)
            for keycode in (*modifier_keys, stroke.keycode):
                xtest.fake_input(self._display, X.KeyPress, keycode)
            for keycode in (stroke.keycode, *modifier_keys):
                xtest.fake_input(self._display, X.KeyRelease, keycode)
        self._display.sync()

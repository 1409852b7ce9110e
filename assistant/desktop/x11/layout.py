"""The keyboard layout on X11: which key gives which keysym."""

from collections.abc import Sequence
from typing import NamedTuple

from Xlib import X

from assistant.desktop.linux.xkbcommon import NO_FLAGS, libxkbcommon
from assistant.desktop.x11.xkb import KeyboardState
from assistant.errors import UserError

KEYCODES = range(9, 256)
# Bits of a modifier mask that Xlib knows only by number.
ALT_MASK = X.Mod1Mask
NUM_LOCK_MASK = X.Mod2Mask
SUPER_MASK = X.Mod4Mask
_XKB_VERSION = (1, 0)


class X11Stroke(NamedTuple):
    """A key, and the mask of the modifiers that it is pressed with."""

    keycode: int
    modifiers: int


class KeyboardLayout:
    """The X server's keymap, as libxkbcommon reads it over a connection of its own. It is loaded when needed."""

    def __init__(self) -> None:
        self._connection = libxkbcommon.xcb_connect(None, None)
        self._context = libxkbcommon.xkb_context_new(NO_FLAGS)
        libxkbcommon.xkb_x11_setup_xkb_extension(self._connection, *_XKB_VERSION, NO_FLAGS, None, None, None, None)
        self._xkb_state: int | None = None
        # It rises whenever the keymap is dropped.
        self.version = 0
        self._keycodes_by_state: dict[KeyboardState, dict[int, int]] = {}

    def invalidate(self) -> None:
        """Drops the keymap. Call it when the server's has changed."""
        libxkbcommon.xkb_state_unref(self._xkb_state)
        self._xkb_state = None
        self._keycodes_by_state = {}
        self.version += 1

    def keysym(self, keycode: int, state: KeyboardState) -> int:
        if not self._xkb_state:
            self._load()
        libxkbcommon.xkb_state_update_mask(self._xkb_state, state.modifiers, 0, 0, 0, 0, state.group)
        return int(libxkbcommon.xkb_state_key_get_one_sym(self._xkb_state, keycode))

    def stroke(self, keysym: int, states: Sequence[KeyboardState]) -> X11Stroke | None:
        """Returns the stroke that gives the keysym, without Shift or with it, in the first state that has one."""
        for state in states:
            for modifiers in (state.modifiers, state.modifiers | X.ShiftMask):
                if keycode := self._keycodes_in(KeyboardState(modifiers, state.group)).get(keysym):
                    return X11Stroke(keycode, modifiers)
        return None

    def keysyms(self, group: int) -> dict[int, int]:
        """Returns each keysym that `stroke` finds in that group with no lock on, and its keycode."""
        return self._keycodes_in(KeyboardState(X.ShiftMask, group)) | self._keycodes_in(KeyboardState(0, group))

    def _keycodes_in(self, state: KeyboardState) -> dict[int, int]:
        """Returns the lowest keycode that gives each keysym."""
        if state not in self._keycodes_by_state:
            self._keycodes_by_state[state] = {self.keysym(keycode, state): keycode for keycode in reversed(KEYCODES)}
        return self._keycodes_by_state[state]

    def _load(self) -> None:
        device = libxkbcommon.xkb_x11_get_core_keyboard_device_id(self._connection)
        keymap = libxkbcommon.xkb_x11_keymap_new_from_device(self._context, self._connection, device, NO_FLAGS)
        if not keymap:
            raise UserError("The display gives no keyboard layout.")
        self._xkb_state = libxkbcommon.xkb_state_new(keymap)
        libxkbcommon.xkb_keymap_unref(keymap)

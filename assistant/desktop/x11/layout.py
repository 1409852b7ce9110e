"""Which key gives which keysym, by libxkbcommon and the server's own keymap."""

from collections.abc import Sequence

from Xlib import X

from assistant.desktop.linux.keysyms import library
from assistant.desktop.x11.xkb import KeyboardState
from assistant.errors import UserError

KEYCODES = range(9, 256)


class Layout:
    def __init__(self) -> None:
        self._connection, self._context = library.xcb_connect(None, None), library.xkb_context_new(0)
        library.xkb_x11_setup_xkb_extension(self._connection, 1, 0, 0, None, None, None, None)
        self._state: int | None = None
        self._keycodes: dict[KeyboardState, dict[int, int]] = {}

    def forget(self) -> None:
        """The server's keymap has changed."""
        library.xkb_state_unref(self._state)
        self._state, self._keycodes = None, {}

    def keysym(self, keycode: int, state: KeyboardState) -> int:
        if not self._state:
            device = library.xkb_x11_get_core_keyboard_device_id(self._connection)
            if not (keymap := library.xkb_x11_keymap_new_from_device(self._context, self._connection, device, 0)):
                raise UserError("The display gives no keyboard layout.")
            self._state = library.xkb_state_new(keymap)
            library.xkb_keymap_unref(keymap)
        library.xkb_state_update_mask(self._state, state.modifiers, 0, 0, 0, 0, state.group)
        return int(library.xkb_state_key_get_one_sym(self._state, keycode))

    def stroke(self, keysym: int, states: Sequence[KeyboardState]) -> tuple[int, int] | None:
        """A keycode and its modifiers, with Shift or without, that give the keysym in the first state that has it."""
        for modifiers, group in states:
            for state in (KeyboardState(modifiers, group), KeyboardState(modifiers | X.ShiftMask, group)):
                if state not in self._keycodes:
                    self._keycodes[state] = {self.keysym(code, state): code for code in reversed(KEYCODES)}
                if keycode := self._keycodes[state].get(keysym):
                    return keycode, state.modifiers
        return None

"""Spare keycodes, for typing characters that the keyboard layout lacks."""

from typing import Any

from Xlib import X

from assistant.debug import log
from assistant.desktop.linux.keysyms import keysym_of
from assistant.desktop.x11.layout import KEYCODES


class BorrowedKeycodes:
    """The keycodes that the layout had left free, and that we have mapped to characters.

    To type `é` under a US layout, a free keycode becomes `é`, and `É` with Shift. An application looks a key up only
    when it comes to it, which may be much later. So the mapping stays until we end, or until no keycode is free and
    this one is the oldest.
    """

    def __init__(self, display: Any) -> None:
        self._display = display
        # The keysym that we gave each keycode, oldest first.
        self._keysyms: dict[int, int] = {}

    def keep_for(self, characters: set[str]) -> None:
        """Makes the keycodes of these characters the newest, so that no other of the same text takes one."""
        keysyms = {_keysym_of_case(character.lower(), character) for character in characters}
        for keycode in [keycode for keycode, keysym in self._keysyms.items() if keysym in keysyms]:
            self._keysyms[keycode] = self._keysyms.pop(keycode)

    def available(self) -> set[int]:
        """Returns the keycodes that a text can have for its characters: the free ones, and ours."""
        return {*self._free(), *self._still_ours()}

    def borrow_for(self, character: str) -> None:
        keycode = self._spare_keycode()
        if keycode is None:
            log.debug("No keycode is free for a character that the layout lacks")
            return
        lower = _keysym_of_case(character.lower(), character)
        upper = _keysym_of_case(character.upper(), character)
        self._display.change_keyboard_mapping(keycode, [(lower, upper)])
        self._keysyms.pop(keycode, None)  # It becomes the newest.
        self._keysyms[keycode] = lower

    def return_all(self) -> None:
        for keycode in self._still_ours():
            self._display.change_keyboard_mapping(keycode, [(X.NoSymbol, X.NoSymbol)])
        self._display.sync()

    def _spare_keycode(self) -> int | None:
        if free := self._free():
            return free[-1]
        ours = self._still_ours()
        return ours[0] if ours else None

    def _free(self) -> list[int]:
        keymap = self._display.get_keyboard_mapping(KEYCODES.start, len(KEYCODES))
        return [keycode for keycode, keysyms in zip(KEYCODES, keymap, strict=True) if not any(keysyms)]

    def _still_ours(self) -> list[int]:
        """Returns the borrowed keycodes that no new layout has taken back, oldest first."""
        return [keycode for keycode, keysym in self._keysyms.items() if self._unshifted_keysym(keycode) == keysym]

    def _unshifted_keysym(self, keycode: int) -> int:
        (keysyms,) = self._display.get_keyboard_mapping(keycode, 1)
        return int(keysyms[0])


def _keysym_of_case(case: str, character: str) -> int:
    """Falls back on the character itself where its other case is several letters, as `SS` is for `ß`."""
    return keysym_of(case if len(case) == 1 else character)

"""The user's keyboard layouts, as KWin hands them to its input method."""

from functools import lru_cache
from typing import NamedTuple

from assistant.desktop.kde.relay.modifiers import Modifiers
from assistant.desktop.linux.keys import ALT_GR, SHIFT
from assistant.desktop.linux.xkbcommon import NO_FLAGS, libxkbcommon

_TEXT_FORMAT = 1
# An XKB keycode is the scan code and this much.
_KEYCODE_OFFSET = 8
# Xwayland knows no others.
_SCAN_CODES = range(1, 256 - _KEYCODE_OFFSET)
_LEVEL_MASKS = (0, SHIFT, ALT_GR, ALT_GR | SHIFT)


class Stroke(NamedTuple):
    """A key's scan code, and the modifiers to press it with."""

    code: int
    modifiers: Modifiers


class Keymap:
    """Which key gives which keysym."""

    def __init__(self, text: bytes) -> None:
        context = libxkbcommon.xkb_context_new(NO_FLAGS)
        keymap = libxkbcommon.xkb_keymap_new_from_string(context, text, _TEXT_FORMAT, NO_FLAGS)
        self._state = libxkbcommon.xkb_state_new(keymap)

    def keysym(self, code: int, modifiers: Modifiers) -> int:
        depressed, latched, locked, group = modifiers
        libxkbcommon.xkb_state_update_mask(self._state, depressed, latched, locked, 0, 0, group)
        return int(libxkbcommon.xkb_state_key_get_one_sym(self._state, code + _KEYCODE_OFFSET))

    def stroke(self, keysym: int, present: Modifiers) -> Stroke | None:
        """Returns a stroke that gives the keysym under the present layout and locks, if there is one."""
        for mask in _LEVEL_MASKS:
            modifiers = present._replace(depressed=mask, latched=0)
            for code in _SCAN_CODES:
                if self.keysym(code, modifiers) == keysym:
                    return Stroke(code, modifiers)
        return None


@lru_cache(maxsize=1)
def keymap_of(text: bytes) -> Keymap:
    """Parses a keymap. KWin sends the same one for each field."""
    return Keymap(text)

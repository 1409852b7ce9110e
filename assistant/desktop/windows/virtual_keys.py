"""Windows' virtual-key codes, which name a key by its meaning in the layout."""

from typing import NamedTuple

VK_LBUTTON = 0x01
VK_RBUTTON = 0x02
VK_MBUTTON = 0x04
VK_BACK = 0x08
# These three stand for the modifier on either side. MENU is Alt.
VK_SHIFT = 0x10
VK_CONTROL = 0x11
VK_MENU = 0x12
VK_CAPITAL = 0x14
VK_NUMLOCK = 0x90
# An event with this code carries a UTF-16 unit in the place of its scan code.
VK_PACKET = 0xE7
# Windows gives this code no meaning, so applications ignore it.
VK_UNASSIGNED = 0xE8
_F1_TO_F12 = range(0x70, 0x7C)


class ModifierKeys(NamedTuple):
    """The two keys of a modifier."""

    left: int
    right: int


KEYS_BY_MODIFIER = {
    "Ctrl": ModifierKeys(0xA2, 0xA3),
    "Alt": ModifierKeys(0xA4, 0xA5),
    "Shift": ModifierKeys(0xA0, 0xA1),
    "Super": ModifierKeys(0x5B, 0x5C),
}
MODIFIER_KEYS = tuple(key for keys in KEYS_BY_MODIFIER.values() for key in keys)
# By the names that a `Chord` uses.
KEY_BY_NAME = {
    "Backspace": VK_BACK,
    "Tab": 0x09,
    "Enter": 0x0D,
    "Esc": 0x1B,
    "Space": 0x20,
    "Left": 0x25,
    "Up": 0x26,
    "Right": 0x27,
    "Down": 0x28,
    "Insert": 0x2D,
    **{f"F{number}": key for number, key in enumerate(_F1_TO_F12, start=1)},
}
# Without the extended flag, these are keys of the number pad or of the left side.
EXTENDED_KEYS = {
    *(KEY_BY_NAME[name] for name in ("Left", "Up", "Right", "Down", "Insert")),
    *KEYS_BY_MODIFIER["Super"],
    KEYS_BY_MODIFIER["Ctrl"].right,
    KEYS_BY_MODIFIER["Alt"].right,
}

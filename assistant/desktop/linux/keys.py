"""Modifiers and chords of a key that comes as a keysym with XKB's modifier mask, as it does to an input method."""

from assistant.desktop.core.chords import US_KEYS, chords_of
from assistant.desktop.linux.keysyms import character_of
from assistant.settings.chord import Chord

# The bits of a modifier mask.
SHIFT = 1 << 0
CAPS_LOCK = 1 << 1
CTRL = 1 << 2
ALT = 1 << 3
SUPER = 1 << 6
ALT_GR = 1 << 7
# The modifiers that make a shortcut of a key, so that it types nothing.
SHORTCUT_MODIFIERS = CTRL | ALT | SUPER
# The modifiers that act while their key is down, unlike the locks.
HELD_MODIFIERS = SHORTCUT_MODIFIERS | SHIFT | ALT_GR
MASK_BY_MODIFIER = {"Ctrl": CTRL, "Alt": ALT, "Shift": SHIFT, "Super": SUPER}
MASK_BY_KEYSYM = {
    0xFFE1: SHIFT,  # Shift_L
    0xFFE2: SHIFT,  # Shift_R
    0xFFE3: CTRL,  # Control_L
    0xFFE4: CTRL,  # Control_R
    0xFFE7: ALT,  # Meta_L
    0xFFE8: ALT,  # Meta_R
    0xFFE9: ALT,  # Alt_L
    0xFFEA: ALT,  # Alt_R
    0xFFEB: SUPER,  # Super_L
    0xFFEC: SUPER,  # Super_R
    0xFE03: ALT_GR,  # ISO_Level3_Shift
}
_F1_TO_F12 = range(0xFFBE, 0xFFCA)
NAME_BY_KEYSYM = {
    0xFF09: "Tab",
    0xFE20: "Tab",  # ISO_Left_Tab, which is Tab under Shift
    0xFF1B: "Esc",
    0xFF0D: "Enter",
    0x20: "Space",
    0xFF08: "Backspace",
    0xFF51: "Left",
    0xFF52: "Up",
    0xFF53: "Right",
    0xFF54: "Down",
    0xFF63: "Insert",
    **{keysym: f"F{number}" for number, keysym in enumerate(_F1_TO_F12, start=1)},
}
# An application on Wayland repeats a key by itself. This is about half the usual delay, for those who have a short one.
REPEAT_DELAY_S = 0.25
# Text overtakes keys on its way into a toolkit, so a key is given this long to arrive before text follows it.
HEAD_START_S = 0.03


def mask_after(mask: int, keysym: int, is_press: bool) -> int:
    """Returns the modifiers that are down once this key has gone down or come up."""
    own_mask = MASK_BY_KEYSYM.get(keysym, 0)
    return mask | own_mask if is_press else mask & ~own_mask


def chords_for(keysym: int, code: int, mask: int) -> tuple[Chord, ...]:
    """Returns the chords that a press may be meant as. `code` is the key's scan code."""
    if mask & ALT_GR:
        return ()
    held = tuple(name for name, bit in MASK_BY_MODIFIER.items() if mask & bit)
    if name := NAME_BY_KEYSYM.get(keysym):
        return (Chord(name, held),)
    return chords_of(character_of(keysym).strip("\0"), US_KEYS.get(code, ""), held)

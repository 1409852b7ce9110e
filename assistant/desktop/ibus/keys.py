"""IBus's key events, as the gate takes them."""

from dataclasses import dataclass
from typing import Any

from assistant.desktop.chords import US_KEYS, chords_of
from assistant.desktop.gate import Key
from assistant.desktop.linux.keysyms import MODIFIER_KEYSYMS, Composer, character_of
from assistant.storage.chord import Chord

SHIFT, CAPS_LOCK, CTRL, ALT, SUPER, ALT_GR, RELEASE = 1, 2, 4, 8, 1 << 6, 1 << 7, 1 << 30
COMMAND = CTRL | ALT | SUPER
# The modifiers that change what a key does.
MEANINGFUL = COMMAND | SHIFT | CAPS_LOCK | ALT_GR
_MASKS = {"Ctrl": CTRL, "Alt": ALT, "Shift": SHIFT, "Super": SUPER}
# By their keysyms: Shift, Control, Meta, Alt and Super on either side, and AltGr.
_MODIFIERS = {
    **dict.fromkeys((0xFFE1, 0xFFE2), SHIFT),
    **dict.fromkeys((0xFFE3, 0xFFE4), CTRL),
    **dict.fromkeys(range(0xFFE7, 0xFFEB), ALT),
    **dict.fromkeys((0xFFEB, 0xFFEC), SUPER),
    0xFE03: ALT_GR,
}
_NAMES = {
    0xFF09: "Tab",
    0xFE20: "Tab",
    0xFF1B: "Esc",
    0xFF0D: "Enter",
    0x20: "Space",
    0xFF08: "Backspace",
    0xFF51: "Left",
    0xFF52: "Up",
    0xFF53: "Right",
    0xFF54: "Down",
    0xFF63: "Insert",
    **{0xFFBD + number: f"F{number}" for number in range(1, 13)},
}


@dataclass(frozen=True)
class Event:
    keysym: int
    code: int
    state: int
    # The daemon's question, whose answer lets the key go on or ends it.
    call: Any = None


def key_of(event: Event, composer: Composer) -> Key[Event]:
    def typed() -> str | None:
        return None if event.state & COMMAND else composer.typed_by(event.keysym)

    return Key(event, event.code, not event.state & RELEASE, event.keysym in MODIFIER_KEYSYMS, _chords(event), typed)


def modifiers_after(event: Event) -> int:
    """An event's own state is the one before it."""
    mask = _MODIFIERS.get(event.keysym, 0)
    return event.state & ~mask if event.state & RELEASE else event.state | mask


def means_the_same(event: Event, modifiers: int) -> bool:
    """Whether Shift, pressed early for the next capital, is all that has changed, for a key that hardly minds it."""
    is_plain = not event.state & (COMMAND | SHIFT) and not modifiers & COMMAND
    return is_plain and _NAMES.get(event.keysym) in ("Enter", "Backspace", "Esc")


def _chords(event: Event) -> tuple[Chord, ...]:
    held = tuple(name for name, mask in _MASKS.items() if event.state & mask)
    if event.state & ALT_GR:
        return ()
    if name := _NAMES.get(event.keysym):
        return (Chord(name, held),)
    return chords_of(character_of(event.keysym).strip("\0"), US_KEYS.get(event.code, ""), held)

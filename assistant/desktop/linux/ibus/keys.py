"""IBus's key events, as the gate takes them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from assistant.desktop.core.chords import US_KEYS, chords_of
from assistant.desktop.core.key_queue import Key
from assistant.desktop.linux.ibus.composing import Step
from assistant.desktop.linux.keysyms import MODIFIER_KEYSYMS, character_of, typed_alone
from assistant.settings.chord import Chord

SHIFT, CAPS_LOCK, CTRL, ALT, SUPER, ALT_GR, RELEASE = 1, 2, 4, 8, 1 << 6, 1 << 7, 1 << 30
COMMAND = CTRL | ALT | SUPER
# The modifiers that act while their key is down.
HELD = COMMAND | SHIFT | ALT_GR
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


class Switch(NamedTuple):
    """The opening or closing of one of IBus's panel extensions."""

    extension: str
    is_enabled: bool


@dataclass(frozen=True)
class Event:
    """A press or a release, as ProcessKeyEvent gives it."""

    keysym: int
    code: int
    state: int
    # The daemon's question, whose answer lets the key go on or ends it.
    call: Any = None
    # What it does to a sequence of dead keys or of the Compose key, if it is part of one.
    step: Step | None = None
    # The panel extension that it opens or closes, if it is the shortcut of one.
    switch: Switch | None = None

    @property
    def is_press(self) -> bool:
        return not self.state & RELEASE

    @property
    def is_modifier(self) -> bool:
        return self.keysym in MODIFIER_KEYSYMS


def key_of(event: Event, keeps_modifiers: bool) -> Key[Event]:
    """`keeps_modifiers` is whether the key would still have them after a wait.

    If not, only text can wait. A plain Enter cannot: by the time that we hear of a later Ctrl, it would get that Ctrl.
    """
    return Key(
        event,
        event.code,
        event.is_press,
        event.is_modifier,
        chords=() if event.step else _chords(event),
        typed=lambda: _typed_by(event),
        cannot_wait=not keeps_modifiers and _must_go_as_a_key(event),
    )


def letter_of(event: Event) -> str:
    """The text that can stand for the key, or "" if there is none."""
    letter = character_of(event.keysym)
    return letter if letter.isprintable() and not event.state & COMMAND else ""


def modifiers_that_matter(event: Event) -> int:
    return HELD | CAPS_LOCK if letter_of(event) else HELD


def modifiers_after(event: Event) -> int:
    """An event's own state is the one before it."""
    mask = _MODIFIERS.get(event.keysym, 0)
    return event.state & ~mask if event.state & RELEASE else event.state | mask


def means_the_same(event: Event, modifiers: int) -> bool:
    """Whether Shift, pressed early for the next capital, is all that has changed, for a key that hardly minds it."""
    is_plain = not event.state & (COMMAND | SHIFT) and not modifiers & COMMAND
    return is_plain and _NAMES.get(event.keysym) in ("Enter", "Backspace", "Esc")


def _must_go_as_a_key(event: Event) -> bool:
    """Whether it is a press that no text can stand for."""
    if not event.is_press or event.is_modifier:
        return False
    return event.step.key_goes_on if event.step else not letter_of(event)


def _typed_by(event: Event) -> str | None:
    if not (step := event.step):
        return None if event.state & COMMAND else typed_alone(event.keysym)
    if step.preedit:
        return ""
    return None if step.key_goes_on else step.text or None


def _chords(event: Event) -> tuple[Chord, ...]:
    held = tuple(name for name, mask in _MASKS.items() if event.state & mask)
    if event.state & ALT_GR:
        return ()
    if name := _NAMES.get(event.keysym):
        return (Chord(name, held),)
    return chords_of(character_of(event.keysym).strip("\0"), US_KEYS.get(event.code, ""), held)

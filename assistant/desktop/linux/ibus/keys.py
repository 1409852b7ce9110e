"""IBus's key events, and the `Key` that the key queue takes for each."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from assistant.desktop.core.chords import US_KEYS, chords_of
from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.linux.ibus.composing import ComposeStep
from assistant.desktop.linux.keysyms import MODIFIER_KEYSYMS, character_of, typed_alone
from assistant.settings.chord import Chord

# The bits of an event's state.
SHIFT = 1 << 0
CAPS_LOCK = 1 << 1
CTRL = 1 << 2
ALT = 1 << 3
SUPER = 1 << 6
ALT_GR = 1 << 7
RELEASE = 1 << 30
# The modifiers that make a shortcut of a key, so that it types nothing.
SHORTCUT_MODIFIERS = CTRL | ALT | SUPER
# The modifiers that act while their key is down, unlike the locks.
HELD_MODIFIERS = SHORTCUT_MODIFIERS | SHIFT | ALT_GR
_MASK_BY_MODIFIER = {"Ctrl": CTRL, "Alt": ALT, "Shift": SHIFT, "Super": SUPER}
_MASK_BY_KEYSYM = {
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
_NAME_BY_KEYSYM = {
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


class ExtensionSwitch(NamedTuple):
    """The opening or closing of one of IBus's panel extensions."""

    extension: str
    is_enabled: bool


@dataclass(frozen=True)
class IBusKeyEvent:
    """A press or a release, as the daemon's call of ProcessKeyEvent gives it."""

    keysym: int
    # The key's scan code.
    code: int
    # The modifiers as they were just before it, and RELEASE.
    state: int
    # That call. The key waits until we answer it.
    call: Any = None
    # What it does to a sequence of dead keys or of the Compose key, if it is part of one.
    step: ComposeStep | None = None
    # The panel extension that it opens or closes, if it is the shortcut of one.
    switch: ExtensionSwitch | None = None

    @property
    def is_press(self) -> bool:
        return not self.state & RELEASE

    @property
    def is_modifier(self) -> bool:
        return self.keysym in MODIFIER_KEYSYMS


def key_of(event: IBusKeyEvent, keeps_modifiers: bool) -> Key[IBusKeyEvent]:
    """Returns the event as the key queue takes it. `keeps_modifiers` is whether it would still have them after a wait.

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


def letter_of(event: IBusKeyEvent) -> str:
    """Returns the text that can stand for the key, or "" if there is none."""
    letter = character_of(event.keysym)
    return letter if letter.isprintable() and not event.state & SHORTCUT_MODIFIERS else ""


def modifiers_that_matter(event: IBusKeyEvent) -> int:
    """Returns the modifiers whose change would make another key of this one."""
    return HELD_MODIFIERS | CAPS_LOCK if letter_of(event) else HELD_MODIFIERS


def modifiers_after(event: IBusKeyEvent) -> int:
    """Returns the modifiers that are down once this event has taken effect."""
    own_mask = _MASK_BY_KEYSYM.get(event.keysym, 0)
    return event.state | own_mask if event.is_press else event.state & ~own_mask


def means_the_same(event: IBusKeyEvent, modifiers: int) -> bool:
    """Whether Shift, pressed early for the next capital, is all that has changed, for a key that hardly minds it."""
    was_plain = not event.state & (SHORTCUT_MODIFIERS | SHIFT)
    becomes_shortcut = modifiers & SHORTCUT_MODIFIERS
    return was_plain and not becomes_shortcut and _NAME_BY_KEYSYM.get(event.keysym) in ("Enter", "Backspace", "Esc")


def _must_go_as_a_key(event: IBusKeyEvent) -> bool:
    """Whether it is a press that no text can stand for."""
    if not event.is_press or event.is_modifier:
        return False
    return event.step.key_goes_on if event.step else not letter_of(event)


def _typed_by(event: IBusKeyEvent) -> str | None:
    """Returns what the key types, as `TypedKeyBuffer.add` takes it."""
    step = event.step
    if not step:
        return None if event.state & SHORTCUT_MODIFIERS else typed_alone(event.keysym)
    if step.preedit:
        return ""
    if step.key_goes_on or not step.text:
        return None
    return step.text


def _chords(event: IBusKeyEvent) -> tuple[Chord, ...]:
    if event.state & ALT_GR:
        return ()
    held = tuple(name for name, mask in _MASK_BY_MODIFIER.items() if event.state & mask)
    if name := _NAME_BY_KEYSYM.get(event.keysym):
        return (Chord(name, held),)
    return chords_of(character_of(event.keysym).strip("\0"), US_KEYS.get(event.code, ""), held)

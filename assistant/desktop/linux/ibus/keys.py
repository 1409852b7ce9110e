"""IBus's key events, and the `Key` that the key queue takes for each."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.linux.ibus.composing import ComposeStep
from assistant.desktop.linux.keys import (
    CAPS_LOCK,
    HELD_MODIFIERS,
    NAME_BY_KEYSYM,
    SHIFT,
    SHORTCUT_MODIFIERS,
    chords_for,
)
from assistant.desktop.linux.keysyms import MODIFIER_KEYSYMS, character_of, typed_alone

# The bit of an event's state that tells a release from a press.
RELEASE = 1 << 30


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
        chords=() if event.step else chords_for(event.keysym, event.code, event.state),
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


def means_the_same(event: IBusKeyEvent, modifiers: int) -> bool:
    """Whether Shift, pressed early for the next capital, is all that has changed, for a key that hardly minds it."""
    was_plain = not event.state & (SHORTCUT_MODIFIERS | SHIFT)
    becomes_shortcut = modifiers & SHORTCUT_MODIFIERS
    return was_plain and not becomes_shortcut and NAME_BY_KEYSYM.get(event.keysym) in ("Enter", "Backspace", "Esc")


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

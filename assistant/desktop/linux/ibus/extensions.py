"""IBus's panel extensions: Ctrl+Shift+U for a code point, and the emoji picker.

IBus runs them itself, but it is the engine that must notice their shortcuts.
"""

from typing import Any

from assistant.desktop.linux.ibus.keys import COMMAND, SHIFT, SUPER, Event, Switch
from assistant.desktop.linux.keysyms import character_of, keysym_of

# IBus names Super by a virtual modifier, and a key event carries the real one as well or instead.
_VIRTUAL_SUPER = 1 << 26


class Extensions:
    """The extensions' shortcuts, and which extension has the keys."""

    def __init__(self) -> None:
        self.active = ""
        # Each extension's name, by the keysym and the modifiers of a shortcut.
        self._names: dict[tuple[int, int], str] = {}

    def register(self, shortcuts: Any) -> None:
        """Takes the argument of PanelExtensionRegisterKeys: (keysym, keycode, modifiers) by name, in variants."""
        (by_name,) = _unwrapped(shortcuts)
        self._names = {
            (keysym, _modifiers(state)): name
            for name, keys in _unwrapped(by_name).items()
            for keysym, _, state in map(_unwrapped, _unwrapped(keys))
        }

    def follow(self, event: Any) -> None:
        """Takes the argument of PanelExtensionReceived, which tells that an extension has opened or closed."""
        _, _, _, name, is_enabled, *_ = _unwrapped(event)
        self.active = name if is_enabled else ""

    def press(self, event: Event) -> Switch | None:
        """What this key press opens or closes, if anything."""
        character = character_of(event.keysym)
        keysym = keysym_of(character.lower()) if character.isascii() and character.isupper() else event.keysym
        if not (name := self._names.get((keysym, _modifiers(event.state)))):
            return None
        self.active = "" if name == self.active else name
        return Switch(name, is_enabled=bool(self.active))


def _unwrapped(variant: Any) -> Any:
    _, value = variant
    return value


def _modifiers(state: int) -> int:
    held = state & (COMMAND | SHIFT)
    return held | SUPER if state & _VIRTUAL_SUPER else held

"""IBus's panel extensions: Ctrl+Shift+U for a code point, and the emoji picker."""

from typing import Any, NamedTuple

from assistant.desktop.linux.dbus import variant_value
from assistant.desktop.linux.ibus.keys import ExtensionSwitch, IBusKeyEvent
from assistant.desktop.linux.keys import SHIFT, SHORTCUT_MODIFIERS, SUPER
from assistant.desktop.linux.keysyms import character_of, keysym_of

# IBus names Super by a virtual modifier, and a key event carries the real one as well or instead.
_VIRTUAL_SUPER = 1 << 26


class _Shortcut(NamedTuple):
    """The key that opens or closes an extension."""

    keysym: int
    modifiers: int


class PanelExtensions:
    """The extensions' shortcuts, and which extension has the keys.

    IBus runs the extensions itself, but it is the engine that must notice their shortcuts.
    """

    def __init__(self) -> None:
        # The name of the extension that is open, or "".
        self.active = ""
        self._name_by_shortcut: dict[_Shortcut, str] = {}

    def register(self, shortcuts: Any) -> None:
        """Takes the argument of PanelExtensionRegisterKeys, which lists each extension's shortcuts."""
        (keys_by_name,) = variant_value(shortcuts)
        self._name_by_shortcut = {}
        for name, keys in variant_value(keys_by_name).items():
            for key in variant_value(keys):
                keysym, _keycode, state = variant_value(key)
                self._name_by_shortcut[_Shortcut(keysym, _modifiers_in(state))] = name

    def follow(self, event: Any) -> None:
        """Takes the argument of PanelExtensionReceived, which tells that an extension has opened or closed."""
        _type_name, _attachments, _version, name, is_enabled, *_ = variant_value(event)
        self.active = name if is_enabled else ""

    def press(self, event: IBusKeyEvent) -> ExtensionSwitch | None:
        """Returns what this key press opens or closes, if anything."""
        name = self._name_by_shortcut.get(_Shortcut(_in_lower_case(event.keysym), _modifiers_in(event.state)))
        if not name:
            return None
        self.active = "" if name == self.active else name
        return ExtensionSwitch(name, is_enabled=bool(self.active))


def _in_lower_case(keysym: int) -> int:
    character = character_of(keysym)
    return keysym_of(character.lower()) if character.isascii() and character.isupper() else keysym


def _modifiers_in(state: int) -> int:
    modifiers = state & (SHORTCUT_MODIFIERS | SHIFT)
    if state & _VIRTUAL_SUPER:
        modifiers |= SUPER
    return modifiers

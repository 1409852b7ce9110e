"""A chord: a key with its modifiers, named as the settings write it."""

import re
from dataclasses import dataclass

# In the order in which a chord lists them.
MODIFIERS = ("Ctrl", "Alt", "Shift", "Super")
_FUNCTION_KEYS = tuple(f"F{number}" for number in range(1, 13))
# These type no letter, so they may be taken with no modifier.
_NON_TYPING_KEYS = ("Tab", "Esc", "Enter", "Left", "Right", "Up", "Down", "Insert", *_FUNCTION_KEYS)
_NAMED_KEYS = {name.lower(): name for name in (*_NON_TYPING_KEYS, "Space", "Backspace")}
_NAMED_KEYS |= {"escape": "Esc", "return": "Enter"}
_CHARACTER_KEY = r"[A-Za-z0-9,./;'=\[\]\\`-]"


@dataclass(frozen=True)
class Chord:
    """A key and the modifiers that are held with it, such as Ctrl+Shift+Space."""

    key: str
    modifiers: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Chord":
        """Reads a chord in any case and order: "shift + control + u" is Ctrl+Shift+U.

        Raises ValueError for an unknown name, and for a chord that typing needs, such as Shift+A.
        """
        *modifier_names, key_name = (part.strip() for part in text.split("+"))
        modifiers = _parse_modifiers(modifier_names)
        key = _parse_key(key_name)
        if key not in _NON_TYPING_KEYS and modifiers in ((), ("Shift",)):
            raise ValueError(f"{key} is needed for typing, so it takes Ctrl, Alt or Super")
        return cls(key, modifiers)

    def __str__(self) -> str:
        return "+".join((*self.modifiers, self.key))


def _parse_modifiers(names: list[str]) -> tuple[str, ...]:
    given = {name.capitalize().replace("Control", "Ctrl") for name in names}
    unknown = given.difference(MODIFIERS)
    if unknown:
        raise ValueError(f"{unknown.pop()!r} is not one of {', '.join(MODIFIERS)}")
    return tuple(name for name in MODIFIERS if name in given)


def _parse_key(name: str) -> str:
    if name.lower() in _NAMED_KEYS:
        return _NAMED_KEYS[name.lower()]
    if not re.fullmatch(_CHARACTER_KEY, name):
        raise ValueError(f"{name!r} is not a key")
    return name.upper()

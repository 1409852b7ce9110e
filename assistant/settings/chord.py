"""A key with its modifiers, as settings name it."""

import re
from dataclasses import dataclass

MODIFIERS = ("Ctrl", "Alt", "Shift", "Super")
# Alone, these type no letter, so they may be taken with no modifier.
_QUIET_KEYS = (
    "Tab",
    "Esc",
    "Enter",
    "Left",
    "Right",
    "Up",
    "Down",
    "Insert",
    *(f"F{n}" for n in range(1, 13)),
)
_KEYS = {name.lower(): name for name in (*_QUIET_KEYS, "Space", "Backspace")} | {
    "escape": "Esc",
    "return": "Enter",
}


def _modifiers(names: list[str]) -> tuple[str, ...]:
    given = {name.strip().capitalize().replace("Control", "Ctrl") for name in names}
    if unknown := given.difference(MODIFIERS):
        raise ValueError(f"{unknown.pop()!r} is not one of {', '.join(MODIFIERS)}")
    return tuple(name for name in MODIFIERS if name in given)


@dataclass(frozen=True)
class Chord:
    key: str
    modifiers: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Chord":
        *names, key = (part.strip() for part in text.split("+"))
        modifiers = _modifiers(names)
        if key.lower() not in _KEYS and not re.fullmatch(r"[A-Za-z0-9,./;'=\[\]\\`-]", key):
            raise ValueError(f"{key!r} is not a key")
        key = _KEYS.get(key.lower(), key.upper())
        if key not in _QUIET_KEYS and modifiers in ((), ("Shift",)):
            raise ValueError(f"{key} is needed for typing, so it takes Ctrl, Alt or Super")
        return cls(key, modifiers)

    def __str__(self) -> str:
        return "+".join((*self.modifiers, self.key))

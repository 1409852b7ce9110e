"""Keysyms, and the text that they type.

A keycode names a physical key. A keysym names what the layout makes of that key, such as `a`, `A` or `dead_acute`.
"""

from assistant.desktop.linux.xkbcommon import NO_FLAGS, ComposeState, ComposeStatus, libxkbcommon

MODIFIER_KEYSYMS = {
    *range(0xFFE1, 0xFFEF),  # Shift_L to Hyper_R
    *range(0xFE01, 0xFE14),  # ISO_Lock to ISO_Level5_Lock
    0xFF7E,  # Mode_switch
    0xFF7F,  # Num_Lock
}
DEAD_KEYS = range(0xFE50, 0xFE94)  # dead_grave to dead_longsolidusoverlay
COMPOSE_KEY = 0xFF20
# Backspace, Enter and the no-break space, which `str.isprintable` rejects.
_UNPRINTABLE_BUT_TYPED = "\b\r\u00a0"
_COMPOSE_LOCALE = b"en_US.UTF-8"
_COMPOSED_TEXT_BYTES = 64


def keysym_of(character: str) -> int:
    return int(libxkbcommon.xkb_utf32_to_keysym(ord(character)))


def character_of(keysym: int) -> str:
    """Returns the keysym's character, which is NUL if it has none."""
    return chr(libxkbcommon.xkb_keysym_to_utf32(keysym))


def typed_alone(keysym: int) -> str | None:
    """Returns what a key types outside any sequence, counting Backspace and Enter. None for any other kind of key."""
    character = character_of(keysym)
    if character.isprintable() or character in _UNPRINTABLE_BUT_TYPED:
        return character
    return None


class ComposeFollower:
    """Works out what an application makes of dead keys and the Compose key, when it composes them by itself.

    `dead_acute` types "", and the `e` after it types "é".
    """

    def __init__(self) -> None:
        self._state: ComposeState | None = None

    def typed_by(self, keysym: int) -> str | None:
        """Returns what a key press adds to the text: "" for a dead key, and None for a key that does not type."""
        if not self._state:
            self._state = _load_standard_table()
        if not self._state:
            return typed_alone(keysym)
        match self._state.feed(keysym):
            case ComposeStatus.COMPOSED:
                return self._state.composed_utf8(_COMPOSED_TEXT_BYTES).decode(errors="replace")
            case ComposeStatus.COMPOSING:
                return ""
            case ComposeStatus.CANCELLED:
                return None
            case ComposeStatus.NOTHING:
                return typed_alone(keysym)

    def is_composing(self) -> bool:
        return self._state is not None and self._state.status() is ComposeStatus.COMPOSING

    def reset(self) -> None:
        if self._state:
            self._state.reset()


def _load_standard_table() -> ComposeState | None:
    context = libxkbcommon.xkb_context_new(NO_FLAGS)
    table = libxkbcommon.xkb_compose_table_new_from_locale(context, _COMPOSE_LOCALE, NO_FLAGS)
    return ComposeState(table) if table else None

"""Dead keys and the Compose key, as IBus's `xkb:` engines treat them.

An application that uses IBus leaves composing to the engine, so ours must do it in their place. An application that
can compose by itself never sees the keys that are consumed here, so nothing is composed twice.
"""

import unicodedata
from dataclasses import dataclass

from assistant.desktop.linux.ibus.compose_table import ComposeTable
from assistant.desktop.linux.keysyms import COMPOSE_KEY, DEAD_KEYS, character_of

# Keysyms.
_BACKSPACE = 0xFF08
_ESCAPE = 0xFF1B
_SPACE = 0x20
# Unicode's combining marks for dead_grave to dead_abovereversedcomma, in the order of those keysyms.
_COMBINING_MARKS = (
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0345\u3099\u309a"
    "\u0323\u0309\u031b\u0335\u0313\u0314"
)
_MARK_BY_DEAD_KEY = dict(enumerate(_COMBINING_MARKS, start=DEAD_KEYS.start))
# Shown for a key that has no sign of its own.
_PLACEHOLDER = "·"


@dataclass(frozen=True)
class ComposeStep:
    """What one key press does to a sequence."""

    # The text that it finishes.
    text: str = ""
    # What the application shows, underlined, of a sequence that is still open.
    preedit: str = ""
    # Whether the key itself follows the text to the application, as Enter does after a dead key.
    key_goes_on: bool = False


class Composition:
    """The open sequence, if there is one.

    Some sequences, and the step that the last key of each makes:

        dead_grave               preedit "`"
        dead_grave e             text "è"
        Compose o                preedit "·o"
        Compose o c              text "©"
        dead_grave q             text "`q", since neither a table nor Unicode has that letter
        dead_grave Enter         text "`", and the key goes on
        dead_grave Backspace     nothing, and the sequence is closed
    """

    def __init__(self, table: ComposeTable) -> None:
        self._table = table
        self._keysyms: list[int] = []

    @property
    def is_open(self) -> bool:
        return bool(self._keysyms)

    def cancel(self) -> None:
        self._keysyms = []

    def press(self, keysym: int) -> ComposeStep | None:
        """Returns what the key does, or None if it is no part of any sequence."""
        earlier = self._keysyms
        if earlier and keysym == _BACKSPACE:
            return self._continue_with(earlier[:-1])
        if earlier and keysym == _ESCAPE:
            return self._continue_with([])
        keysyms = [*earlier, keysym]
        text = self._table.look_up(keysyms)
        begins_sequence = text == ""
        if begins_sequence or (text is None and _are_dead_keys(keysyms)):
            return self._continue_with(keysyms)
        self.cancel()
        if text:
            return ComposeStep(text)
        if not earlier:
            return None
        if _are_dead_keys(earlier):
            return self._finish_without_table(earlier, character_of(keysym))
        return ComposeStep()  # A Compose sequence that does not exist types nothing.

    def _continue_with(self, keysyms: list[int]) -> ComposeStep:
        self._keysyms = keysyms
        return ComposeStep(preedit=self._signs_of(keysyms))

    def _finish_without_table(self, dead_keys: list[int], character: str) -> ComposeStep:
        """Gives Unicode's own accented letter if there is one, or else each sign by itself."""
        signs = self._signs_of(dead_keys)
        if not character.isprintable():
            return ComposeStep(signs, key_goes_on=True)
        return ComposeStep(_accented_letter(dead_keys, character) or signs + character)

    def _signs_of(self, keysyms: list[int]) -> str:
        return "".join(map(self._sign_of, keysyms))

    def _sign_of(self, keysym: int) -> str:
        if keysym == COMPOSE_KEY:
            return _PLACEHOLDER
        if keysym in DEAD_KEYS:  # It types its own sign when it is pressed twice, or before a space.
            return self._table.look_up([keysym, keysym]) or self._table.look_up([keysym, _SPACE]) or _PLACEHOLDER
        character = character_of(keysym)
        return character if character.isprintable() else _PLACEHOLDER


def _are_dead_keys(keysyms: list[int]) -> bool:
    return all(keysym in DEAD_KEYS for keysym in keysyms)


def _accented_letter(dead_keys: list[int], character: str) -> str | None:
    """Returns the one code point that is the character with these accents, in either order, if Unicode has it."""
    if not all(keysym in _MARK_BY_DEAD_KEY for keysym in dead_keys):
        return None
    marks = "".join(_MARK_BY_DEAD_KEY[keysym] for keysym in dead_keys)
    for ordered_marks in (marks, marks[::-1]):
        letter = unicodedata.normalize("NFC", character + ordered_marks)
        if len(letter) == 1:
            return letter
    return None

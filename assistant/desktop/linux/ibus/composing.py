"""Dead keys and the Compose key, as IBus's `xkb:` engines treat them.

An application that uses IBus leaves composing to the engine. One that can compose by itself never sees the keys that
are consumed here, so nothing is composed twice.
"""

import unicodedata
from dataclasses import dataclass

from assistant.desktop.linux.ibus.compose_table import ComposeTable
from assistant.desktop.linux.keysyms import character_of

_BACKSPACE, _ESCAPE, _COMPOSE_KEY, _SPACE = 0xFF08, 0xFF1B, 0xFF20, 0x20
# dead_grave to dead_longsolidusoverlay.
_DEAD_KEYS = range(0xFE50, 0xFE94)
# The combining marks of dead_grave to dead_abovereversedcomma.
_MARKS = dict(
    enumerate(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0345\u3099\u309a"
        "\u0323\u0309\u031b\u0335\u0313\u0314",
        _DEAD_KEYS.start,
    )
)


@dataclass(frozen=True)
class Step:
    """What one key press does to a sequence."""

    # The text that it finishes.
    text: str = ""
    # What the application shows of a sequence that is still open.
    preedit: str = ""
    # Whether the key itself follows the text to the application, as Enter does after a dead key.
    key_goes_on: bool = False


class Composition:
    """The open sequence, if there is one. `dead_acute` shows an accent as preedit, and `e` then gives `é`."""

    def __init__(self, table: ComposeTable) -> None:
        self._table = table
        self._keysyms: list[int] = []

    @property
    def is_open(self) -> bool:
        return bool(self._keysyms)

    def cancel(self) -> None:
        self._keysyms = []

    def press(self, keysym: int) -> Step | None:
        """None for a key that is no part of any sequence."""
        earlier = self._keysyms
        if earlier and keysym in (_BACKSPACE, _ESCAPE):
            return self._leave_open(earlier[:-1] if keysym == _BACKSPACE else [])
        keysyms = [*earlier, keysym]
        text = self._table.look_up(keysyms)
        if text == "" or (text is None and _are_dead(keysyms)):
            return self._leave_open(keysyms)
        self.cancel()
        if text:
            return Step(text)
        if not earlier:
            return None
        # A Compose sequence that does not exist types nothing.
        return self._accented(earlier, character_of(keysym)) if _are_dead(earlier) else Step()

    def _leave_open(self, keysyms: list[int]) -> Step:
        self._keysyms = keysyms
        return Step(preedit="".join(map(self._sign_of, keysyms)))

    def _accented(self, dead_keys: list[int], character: str) -> Step:
        """For what no table has: Unicode's own accented letter if there is one, or else each sign by itself."""
        signs = "".join(map(self._sign_of, dead_keys))
        if not character.isprintable():
            return Step(signs, key_goes_on=True)
        if all(keysym in _MARKS for keysym in dead_keys):
            marks = "".join(_MARKS[keysym] for keysym in dead_keys)
            for order in (marks, marks[::-1]):
                if len(letter := unicodedata.normalize("NFC", character + order)) == 1:
                    return Step(letter)
        return Step(signs + character)

    def _sign_of(self, keysym: int) -> str:
        if keysym == _COMPOSE_KEY:
            return "·"
        if keysym in _DEAD_KEYS:
            return self._table.look_up([keysym, keysym]) or self._table.look_up([keysym, _SPACE]) or "·"
        character = character_of(keysym)
        return character if character.isprintable() else "·"


def _are_dead(keysyms: list[int]) -> bool:
    return all(keysym in _DEAD_KEYS for keysym in keysyms)

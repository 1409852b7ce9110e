"""Keys that repeat where we do not see it."""

import time

from assistant.desktop.core.typed_keys import TypedKeyBuffer


class KeyRepeatTracker:
    """Follows the last key that went down, for where its automatic repeats never reach us.

    Once it has been down for the repeat delay, nobody knows how often it has typed. So when it comes up, or another
    key takes its place, the `TypedKeyBuffer` starts afresh.
    """

    def __init__(self, typed_keys: TypedKeyBuffer, repeat_delay_s: float) -> None:
        self._typed_keys = typed_keys
        self._repeat_delay_s = repeat_delay_s
        self._code: int | None = None
        self._pressed_at = 0.0

    def is_down(self, code: int) -> bool:
        return code == self._code

    def is_repeating(self) -> bool:
        return self._code is not None and time.monotonic() - self._pressed_at >= self._repeat_delay_s

    def press(self, code: int) -> None:
        self.end_press()
        self._pressed_at = time.monotonic()
        self._code = code

    def release(self, code: int) -> None:
        if self.is_down(code):
            self.end_press()

    def end_press(self) -> None:
        if self.is_repeating():
            self._typed_keys.lose_track()
        self._code = None

"""The latency of each key, as a text is typed into the real engine or into a peer."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.engine.overlay_content import Role
from assistant.protocol.surroundings import Surroundings
from assistant.service.model_set import ModelSet
from models.benchmarks.headless import HeadlessEngine

# 100 words a minute.
KEY_INTERVAL_S = 0.12
# A peer is given a window that moves in steps of this many characters, as ours does.
WINDOW_STEP_CHARACTERS = 1024
# The fix of the last word ends this near the caret, before the space and any one mark.
_FIX_TO_CARET_CHARACTERS = 2


@dataclass
class Latencies:
    """The times that were taken while a text was typed."""

    # From each key to its first result.
    keys_s: list[float] = field(default_factory=list)
    # From a space to the fix of the word before it.
    fixes_s: list[float] = field(default_factory=list)
    # All the work, with what was done between the keys.
    busy_s: float = 0.0

    def __add__(self, other: "Latencies") -> "Latencies":
        return Latencies(self.keys_s + other.keys_s, self.fixes_s + other.fixes_s, self.busy_s + other.busy_s)


class TimedEngine:
    """The engine under a steady typist.

    The time in which the worker would sleep is skipped. A key that finds the worker busy waits for it, as it would.
    """

    def __init__(self, models: ModelSet, text: str = "") -> None:
        self._engine = HeadlessEngine(models, text)
        # How long the last key's work has run past the moment of the next key.
        self._overrun_s = 0.0

    def begin_reply(self, surroundings: Surroundings) -> None:
        self._engine.focus_empty_field()
        self._engine.report_surroundings(surroundings)
        self._overrun_s = 0.0

    def type(self, text: str) -> Latencies:
        latencies = Latencies()
        for key in text:
            self._press(key, latencies)
        return latencies

    def _press(self, key: str, latencies: Latencies) -> None:
        """Types one key, and works until the next is due. The worker turns to that only between two steps."""
        self._engine.text += key
        pressed_at = time.perf_counter() - self._overrun_s
        awaits_result = True
        awaits_fix = key == " "
        self._engine.report_text()
        for result in self._engine.work():
            elapsed_s = time.perf_counter() - pressed_at
            if result and awaits_result:
                awaits_result = False
                latencies.keys_s.append(elapsed_s)
            if result and awaits_fix and self._shows_fix_of_last_word():
                awaits_fix = False
                latencies.fixes_s.append(elapsed_s)
            if elapsed_s > KEY_INTERVAL_S and not awaits_result:
                break
        elapsed_s = time.perf_counter() - pressed_at
        latencies.busy_s += elapsed_s - self._overrun_s
        self._overrun_s = max(0.0, elapsed_s - KEY_INTERVAL_S)
        self._engine.wait(KEY_INTERVAL_S)

    def _shows_fix_of_last_word(self) -> bool:
        earliest_end = len(self._engine.text) - _FIX_TO_CARET_CHARACTERS
        return any(item.role is Role.FIX and item.edits[0].end >= earliest_end for item in self._engine.overlay_items)


def window_of(text: str, end: int) -> str:
    """The text up to `end`, from between one and two steps before there."""
    steps_dropped = max(0, end // WINDOW_STEP_CHARACTERS - 1)
    return text[steps_dropped * WINDOW_STEP_CHARACTERS : end]


def time_peer(suggest: Callable[[str], object], text: str, start: int) -> Latencies:
    """Asks the peer after each key of the text from `start` on."""
    latencies = Latencies()
    for end in range(start + 1, len(text) + 1):
        began = time.perf_counter()
        suggest(window_of(text, end))
        latencies.keys_s.append(time.perf_counter() - began)
    latencies.busy_s = sum(latencies.keys_s)
    return latencies

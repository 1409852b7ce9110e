"""Types a text into the real engine, with no desktop, and times each key."""

import itertools
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from assistant.engine.engine import Engine, Status
from assistant.engine.overlay_content import OverlayContent, Role
from assistant.personal.statistics import Tally
from assistant.protocol.desktop import Rect, Snapshot, snapshot_start
from assistant.service.model_set import ModelSet
from assistant.service.requests import SuggestionRequest, SuggestionResult
from assistant.service.suggestions import SuggestionService
from assistant.settings.chord import Chord
from assistant.text.edit import Edit

# Seconds between keys: 100 words a minute.
GAP = 0.12


@dataclass
class Times:
    # From each key to its first answer, and from a space to the fix of the word before it.
    keys: list[float] = field(default_factory=list)
    fixes: list[float] = field(default_factory=list)
    # All the work, with what was done between the keys.
    busy: float = 0.0

    def __add__(self, other: "Times") -> "Times":
        return Times(self.keys + other.keys, self.fixes + other.fixes, self.busy + other.busy)


class Replay:
    """The clock skips the time in which the worker would sleep. A key that finds it busy waits, as it would."""

    def __init__(self, parts: ModelSet, text: str = "") -> None:
        self._advisor, self._text, self._start = SuggestionService(parts), text, 0
        self._now = self._late = 0.0
        self._numbers = itertools.count()
        self._question: SuggestionRequest | None = None
        self._lessons: list[tuple[str, int]] = []
        self._strip: OverlayContent | None = None
        self._engine = Engine(parts.settings, self, self, self, lambda word: None, lambda: self._now)
        self._advisor.warm_up()
        self._report()

    def type(self, text: str) -> Times:
        times = Times()
        for key in text:
            self._text += key
            self._press(times)
        return times

    def _press(self, times: Times) -> None:
        """The worker turns to the next key only between two steps."""
        pressed, answered, fixed = time.perf_counter() - self._late, False, self._text[-1] != " "
        self._report()
        for result in self._steps():
            if result:
                self._engine.handle(result)
            taken = time.perf_counter() - pressed
            if result and not answered:
                answered = True
                times.keys.append(taken)
            if result and not fixed and (fixed := self._shows_fix()):
                times.fixes.append(taken)
            if taken > GAP and answered:
                break
        taken = time.perf_counter() - pressed
        times.busy += taken - self._late
        self._now, self._late = self._now + GAP, max(0.0, taken - GAP)
        self._engine.tick()

    def _steps(self) -> Iterator[SuggestionResult | None]:
        request, self._question = self._question, None
        if request:
            yield from self._advisor.answers(request)
        while self._lessons:
            self._advisor.learn(*self._lessons.pop(0))
            yield None

    def _shows_fix(self) -> bool:
        items = self._strip.items if self._strip else ()
        return any(item.role is Role.FIX and item.edits[0].end >= len(self._text) - 2 for item in items)

    def _report(self) -> None:
        start = self._start = snapshot_start(self._start, len(self._text))
        self._engine.handle(
            Snapshot(next(self._numbers), "", "", True, start, self._text[start:], "", Rect(0, 0, 1, 1))
        )

    def ask(self, request: SuggestionRequest) -> None:
        self._question = request

    def learn(self, text: str, start: int) -> None:
        self._lessons.append((text, start))

    def show(self, strip: OverlayContent | None) -> None:
        self._strip = strip

    def warn(self, message: str) -> None:
        raise RuntimeError(message)

    # Nothing is accepted, so the engine has no use for the rest of its surface and its view.
    def take_keys(self, seconds: Mapping[Chord, float]) -> None: ...

    def keep(self, chord: Chord) -> None: ...

    def give_back(self, chord: Chord) -> None: ...

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None: ...

    def set_status(self, status: Status) -> None: ...

    def count(self, tally: Tally) -> None: ...

    def ask_to_pause(self) -> None: ...

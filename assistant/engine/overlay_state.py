"""What is on screen since when, and so which keys are ours."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.engine.overlay_content import Item, OverlayContent, Role
from assistant.protocol.desktop import Rect
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings

# Nobody means to accept what they have had no time to see.
SEEN_AFTER = 0.15
READ_AFTER = 0.4
# A second Tab, or an Esc aimed at an overlay that has just gone, must not reach the application.
LINGER = 0.3
# However long the overlay stays, its keys are taken this many seconds at a time, in case we hang.
LEASE = 10.0


class OverlayState:
    def __init__(
        self, settings: Settings, clock: Callable[[], float], show: Callable[[OverlayContent | None], None]
    ) -> None:
        self.settings, self._clock, self._show = settings, clock, show
        self.items: tuple[Item, ...] = ()
        self._seen_at: list[float] = []
        self._closes_at = self._renew_at = self._first_seen_at = math.inf
        self._lingering: dict[Chord, float] = {}
        self._eager_until = -math.inf

    def show(self, items: Sequence[Item], caret: Rect, with_tab: bool, seconds: float, eager: bool = False) -> None:
        """With 0 seconds it stays."""
        if not items:
            self.hide()
            return
        now = self._clock()
        seen_at = now if eager or now < self._eager_until else now + SEEN_AFTER
        self._first_seen_at = min(seen_at, self._first_seen_at) if self.items else seen_at
        before = {_identity(*slot): at for slot, at in zip(enumerate(self.items), self._seen_at, strict=True)}
        self.items = tuple(replace(item, keys=self._keys_of(item, slot, with_tab)) for slot, item in enumerate(items))
        self._seen_at = [min(seen_at, before.get(_identity(*slot), seen_at)) for slot in enumerate(self.items)]
        self._closes_at, self._renew_at = now + (seconds or math.inf), now + LEASE / 2
        self.move_to(caret)

    def move_to(self, caret: Rect) -> None:
        if self.items:
            self._show(OverlayContent(self.items, caret))

    def hide(self) -> None:
        if self.items:
            self._show(None)
        self.items, self._seen_at, self._closes_at, self._renew_at = (), [], math.inf, math.inf

    def accepted(self, chord: Chord | None) -> None:
        self._eager_until = self._clock() + LINGER
        self._lingering = {chord: self._eager_until} if chord else {}

    def forget_accept(self) -> None:
        self._eager_until, self._lingering = -math.inf, {}

    def tick(self) -> None:
        if self._clock() >= self._closes_at:
            self.hide()
            self._lingering = {self.settings.key_dismiss: self._clock() + LINGER}
        elif self._clock() >= self._renew_at:
            self._renew_at = self._clock() + LEASE / 2

    def deadline(self) -> float:
        return min(
            [
                self._closes_at,
                self._renew_at,
                *(at for at in (self._first_seen_at, *self._seen_at) if at > self._clock()),
            ]
        )

    def item_for(self, chord: Chord) -> Item | None:
        return next((item for item in self._seen() if chord in item.keys), None)

    def words_read(self) -> list[str]:
        """The suggestions that have been there long enough to read and turn down."""
        return [item.edits[0].new for item in self._seen(READ_AFTER - SEEN_AFTER) if item.role is Role.WORD]

    def lingers(self, chord: Chord) -> bool:
        return self._clock() < self._lingering.get(chord, -math.inf)

    def keys(self) -> dict[Chord, float]:
        """The keys that are ours, and until when."""
        keys = {chord: until for chord, until in self._lingering.items() if until > self._clock()}
        if self.items and self._first_seen_at <= self._clock():  # Esc is for the overlay, whatever it has come to show.
            until = min(self._closes_at, self._renew_at + LEASE / 2)
            keys |= {chord: until for item in self._seen() for chord in item.keys}
            keys[self.settings.key_dismiss] = until + LINGER
        return keys

    def _seen(self, for_seconds: float = 0.0) -> list[Item]:
        return [item for item, at in zip(self.items, self._seen_at, strict=True) if at + for_seconds <= self._clock()]

    def _keys_of(self, item: Item, slot: int, with_tab: bool) -> tuple[Chord, ...]:
        settings = self.settings
        if item.role is Role.NOTE:
            return ()
        if item.role is Role.PHRASE:
            return (settings.key_phrase,)
        if item.role is Role.ADD_WORD:
            return (settings.pick(0),)
        # Only a bare Tab or Enter has a job in the application that the typist may mean.
        accepts = slot == 0 and (with_tab or settings.key_accept not in (Chord("Tab"), Chord("Enter")))
        return (*[settings.key_accept] * accepts, settings.pick(slot + 1))


def _identity(slot: int, item: Item) -> object:
    return slot, item.role, tuple((edit.start, edit.new) for edit in item.edits)

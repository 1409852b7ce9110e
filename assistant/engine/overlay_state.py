"""What is on the overlay since when, and so which keys it may take."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.debug import log
from assistant.engine.overlay_content import Item, OverlayContent, Role
from assistant.engine.presentation import Presentation
from assistant.protocol.snapshot import Rect, Snapshot
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings

# Nobody means to accept what they have had no time to see.
SEEN_AFTER_S = 0.15
# A word that has stood for this long has been read, so typing on turns it down.
READ_AFTER_S = 0.4
# A second Tab, or an Esc aimed at an overlay that has just gone, must not reach the application.
KEY_LINGERS_S = 0.3
# Only these have a job in the application that the typist may mean instead of accepting.
_KEYS_WITH_THEIR_OWN_JOB = (Chord("Tab"), Chord("Enter"))


class HideReason(Enum):
    """Why the overlay goes, for the debug log."""

    NOTHING_TO_SHOW = auto()
    TIMED_OUT = auto()
    DISMISSED = auto()
    NEW_LINE = auto()
    SESSION_ENDED = auto()
    EDIT_REFUSED = auto()
    RECONFIGURED = auto()


@dataclass(frozen=True)
class _ShownItem:
    """An item on the overlay, and the time from which the user counts as having seen it."""

    item: Item
    seen_at: float

    def is_same_as(self, item: Item) -> bool:
        """Whether `item` offers the same words at the same place, though more of their letters may be typed."""
        places = [(edit.start, edit.new) for edit in item.edits]
        return item.role is self.item.role and places == [(edit.start, edit.new) for edit in self.item.edits]


class OverlayState:
    """The overlay's items with their timing: when each was seen, when it closes, and which key lingers.

    An item's keys become ours only once it has been seen. An item that keeps its slot from one result to the next
    keeps its time too. Straight after an accept the user is looking at the overlay, so new items count as seen.
    """

    def __init__(
        self, settings: Settings, clock: Callable[[], float], draw: Callable[[OverlayContent | None], None]
    ) -> None:
        self.settings = settings
        # The text before the caret when the items were put up.
        self.shown_for_text = ""
        self._clock = clock
        self._draw = draw
        self._shown: list[_ShownItem] = []
        self._first_seen_at = math.inf
        self._closes_at = math.inf
        self._user_is_looking_until = -math.inf
        self._lingering_until: dict[Chord, float] = {}

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(shown.item for shown in self._shown)

    def show(self, presentation: Presentation, snapshot: Snapshot) -> None:
        if not presentation.items:
            self.hide(HideReason.NOTHING_TO_SHOW)
            return
        now = self._clock()
        is_user_looking = presentation.is_requested or now < self._user_is_looking_until
        seen_at = now if is_user_looking else now + SEEN_AFTER_S
        self._first_seen_at = min(seen_at, self._first_seen_at)
        self._shown = [
            _ShownItem(
                replace(item, keys=self._keys_of(item, slot, tab_accepts=presentation.leave_tab is None)),
                min(seen_at, self._seen_earlier_at(item, slot)),
            )
            for slot, item in enumerate(presentation.items)
        ]
        self._closes_at = now + presentation.stays_s
        self.shown_for_text = snapshot.before
        log.debug(
            "Showing %d items, first a %s. Its keys work in %.0f ms. Reason to leave Tab alone: %s",
            len(self._shown),
            presentation.items[0].role,
            max(0, self._shown[0].seen_at - now) * 1000,
            presentation.leave_tab,
        )
        self.move_to(snapshot.rectangle)

    def move_to(self, caret: Rect) -> None:
        if self._shown:
            self._draw(OverlayContent(self.items, caret, self.settings.overlay_place))

    def hide(self, reason: HideReason) -> None:
        if self._shown:
            log.debug("Hiding the overlay: %s", reason)
            self._draw(None)
        self._shown = []
        self._first_seen_at = math.inf
        self._closes_at = math.inf

    def note_accept(self, chord: Chord | None) -> None:
        """For a moment, new items count as seen, and the key that accepted stays ours."""
        until = self._clock() + KEY_LINGERS_S
        self._user_is_looking_until = until
        self._lingering_until = {chord: until} if chord else {}

    def forget_accept(self) -> None:
        """Ends that moment early, because the user has typed on."""
        self._user_is_looking_until = -math.inf
        self._lingering_until = {}

    def tick(self) -> None:
        """Closes the overlay if its time is up."""
        if self._clock() >= self._closes_at:
            self.hide(HideReason.TIMED_OUT)
            self._lingering_until = {self.settings.key_dismiss: self._clock() + KEY_LINGERS_S}

    def deadline(self) -> float:
        """When it closes, or else when the next item will have been seen."""
        seen_times = [self._first_seen_at, *(shown.seen_at for shown in self._shown)]
        return min([self._closes_at, *(seen_at for seen_at in seen_times if seen_at > self._clock())])

    def item_for(self, chord: Chord) -> Item | None:
        """The item that the key accepts, among those that have been seen."""
        return next((item for item in self._seen_items() if chord in item.keys), None)

    def words_read(self) -> list[str]:
        """The suggestions that have been there long enough to read and turn down."""
        read_items = self._seen_items(for_s=READ_AFTER_S - SEEN_AFTER_S)
        return [item.edits[0].new for item in read_items if item.role is Role.WORD]

    def is_lingering(self, chord: Chord) -> bool:
        return self._clock() < self._lingering_until.get(chord, -math.inf)

    def wanted_keys(self) -> dict[Chord, float]:
        """The keys that belong to the overlay, and until when."""
        wanted = dict(self._lingering_until)
        if self._first_seen_at <= self._clock():
            wanted |= {chord: self._closes_at for item in self._seen_items() for chord in item.keys}
            # Esc is for the overlay, whatever it has come to show.
            wanted[self.settings.key_dismiss] = self._closes_at + KEY_LINGERS_S
        return wanted

    def _seen_items(self, for_s: float = 0.0) -> list[Item]:
        return [shown.item for shown in self._shown if shown.seen_at + for_s <= self._clock()]

    def _seen_earlier_at(self, item: Item, slot: int) -> float:
        """When the item was seen, if it already stands in this slot."""
        if slot < len(self._shown) and self._shown[slot].is_same_as(item):
            return self._shown[slot].seen_at
        return math.inf

    def _keys_of(self, item: Item, slot: int, tab_accepts: bool) -> tuple[Chord, ...]:
        settings = self.settings
        if item.role is Role.NOTE:
            return ()
        if item.role is Role.PHRASE:
            return (settings.key_phrase,)
        if item.role is Role.ADD_WORD:
            return (settings.pick(0),)
        pick_key = settings.pick(slot + 1)
        if slot == 0 and (tab_accepts or settings.key_accept not in _KEYS_WITH_THEIR_OWN_JOB):
            return (settings.key_accept, pick_key)
        return (pick_key,)

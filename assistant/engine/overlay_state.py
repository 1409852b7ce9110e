"""What is on the overlay since when, and so what is highlighted and which keys it may take."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from assistant.debug import log
from assistant.engine.highlight import accept_key, may_highlight
from assistant.engine.overlay_content import GUESS_ROLES, OWN_TEXT_ROLES, Item, OverlayContent, Role
from assistant.engine.presentation import Presentation
from assistant.engine.request_schedule import TYPING_PAUSE_S
from assistant.engine.typing_rules import edits_to_accept, reason_to_leave_tab
from assistant.engine.typing_session import TypingSession
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.text.words import begun_word

# Nobody means to accept what they have had no time to see.
SEEN_AFTER_S = 0.15
# A fix that comes late takes the highlight this long after it is seen. By then a finger on its way has landed.
HANDOVER_S = 0.3
# A second Tab, or an Esc aimed at an overlay that has just gone, must not reach the application.
KEY_LINGERS_S = 0.3
_NUMBERED_ROLES = (*OWN_TEXT_ROLES, Role.WORD, Role.FIX, Role.MENU_ENTRY)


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
class _TimedItem:
    """An item, and the time from which the user counts as having seen it."""

    item: Item
    seen_at: float


class OverlayState:
    """The overlay's items with their timing: when each was seen, when it closes, and which key lingers.

    An item's keys become ours only once it has been seen. An item that keeps its slot from one result to the next
    keeps its time too. Straight after an accept the user is looking at the overlay, so new items count as seen.

    The highlight and the accept key are given out together, anew at each key. So they cannot differ.
    """

    def __init__(
        self, settings: Settings, clock: Callable[[], float], draw: Callable[[OverlayContent | None], None]
    ) -> None:
        self.settings = settings
        self._clock = clock
        self._draw = draw
        self._presentation = Presentation((), math.inf)
        # The presentation's items in their order on the overlay, and then those of them that are on offer, with keys.
        self._presented: list[_TimedItem] = []
        self._offered: list[_TimedItem] = []
        self._content: OverlayContent | None = None
        self._first_seen_at = math.inf
        self._closes_at = math.inf
        self._user_is_looking_until = -math.inf
        self._lingering_until: dict[Chord, float] = {}

    @property
    def items(self) -> tuple[Item, ...]:
        """The items on offer, with their keys."""
        return tuple(offered.item for offered in self._offered)

    @property
    def is_showing(self) -> bool:
        return self._content is not None

    def show(self, presentation: Presentation, session: TypingSession) -> None:
        now = self._clock()
        is_user_looking = presentation.is_requested or now < self._user_is_looking_until
        seen_at = now + presentation.reading_time_s if is_user_looking else now + SEEN_AFTER_S
        self._presented = [
            _TimedItem(item, min(seen_at, self._seen_earlier_at(item, slot)))
            for slot, item in enumerate(self._in_order(presentation))
        ]
        self._presentation = presentation
        self._closes_at = now + presentation.stays_s
        self.refresh(session)
        if self._content:
            self._first_seen_at = min(seen_at, self._first_seen_at)
            log.debug(
                "Showing %d items, first a %s. Its keys work in %.0f ms. Reason for Tab to take no word: %s",
                len(self._offered),
                self._offered[0].item.role,
                max(0, self._offered[0].seen_at - now) * 1000,
                reason_to_leave_tab(session.snapshot, presentation.is_word_finished),
            )

    def refresh(self, session: TypingSession) -> None:
        """Fits the items to the text and the caret as they are now, with no wait for the worker."""
        self._offered = self._with_keys(session)
        content = self._content_for(session)
        if not self._offered:
            self.hide(HideReason.NOTHING_TO_SHOW)
        elif content != self._content:
            self._content = content
            self._draw(content)
        if not content:
            self._first_seen_at = math.inf

    def hide(self, reason: HideReason) -> None:
        if self._content:
            log.debug("Hiding the overlay: %s", reason)
            self._draw(None)
        self._content = None
        self._presented = []
        self._offered = []
        self._first_seen_at = math.inf
        self._closes_at = math.inf

    def note_accept(self, chord: Chord | None) -> None:
        """For a moment, new items count as seen, and the key that accepted stays ours."""
        until = self._clock() + KEY_LINGERS_S
        self._user_is_looking_until = until
        self._lingering_until = {chord: until} if chord else {}

    def hold_key(self, chord: Chord, seconds: float) -> None:
        """Keeps a key from the application for a while, though no item has it yet."""
        self._lingering_until[chord] = self._clock() + seconds

    def forget_accept(self) -> None:
        """Ends that moment early, because the user has typed on."""
        self._user_is_looking_until = -math.inf
        self._lingering_until = {}

    def tick(self, session: TypingSession) -> None:
        """Closes the overlay if its time is up, and hands the highlight on if that is due."""
        if self._clock() >= self._closes_at:
            self.hide(HideReason.TIMED_OUT)
            self._lingering_until = {self.settings.key_dismiss: self._clock() + KEY_LINGERS_S}
        self.refresh(session)

    def deadline(self) -> float:
        """When it closes, or else when the next item will have been seen or will get the highlight."""
        times = [self._first_seen_at, *(offered.seen_at for offered in self._offered)]
        times += [each.seen_at + HANDOVER_S for each in self._offered[1:] if each.item.role is Role.FIX]
        return min([self._closes_at, *(time for time in times if time > self._clock())])

    def item_for(self, chord: Chord) -> Item | None:
        """The item that the key accepts, among those that have been seen."""
        return next((item for item in self._seen_items() if chord in item.keys), None)

    def words_read(self) -> list[str]:
        """The listed words that have stood through a pause, so that typing on turns them down."""
        read_items = self._seen_items(for_s=TYPING_PAUSE_S - SEEN_AFTER_S) if self._presentation.is_list else []
        return [item.edits[0].new for item in read_items if item.role is Role.WORD]

    def is_lingering(self, chord: Chord) -> bool:
        return self._clock() < self._lingering_until.get(chord, -math.inf)

    def wanted_keys(self) -> dict[Chord, float]:
        """The keys that belong to the overlay, and until when."""
        wanted = dict(self._lingering_until)
        acceptable = [item for item in self._seen_items() if item.role is not Role.SHORTCUT]
        wanted |= {chord: self._closes_at for item in acceptable for chord in item.keys}
        if self._first_seen_at <= self._clock():
            # Esc is for the overlay, whatever it has come to show.
            wanted[self.settings.key_dismiss] = self._closes_at + KEY_LINGERS_S
        return wanted

    def _seen_items(self, for_s: float = 0.0) -> list[Item]:
        return [offered.item for offered in self._offered if offered.seen_at + for_s <= self._clock()]

    def _seen_earlier_at(self, item: Item, slot: int) -> float:
        """When the item was seen, if it already stands in this slot. A late fix may have stood in any.

        Whoever types a trigger knows what will come, and does not wait to see it.
        """
        if item.role is Role.TRIGGERED_SNIPPET:
            return self._clock()
        earlier = self._offered if item.role is Role.FIX else self._offered[slot : slot + 1]
        return next((each.seen_at for each in earlier if each.item.offers_the_same_as(item)), math.inf)

    def _in_order(self, presentation: Presentation) -> Sequence[Item]:
        """A fix that comes once the words have been seen goes after them, so that each keeps its place and its key."""
        items = presentation.items
        if presentation.is_requested or len(items) < 2 or not self._offered:
            return items
        fix, word, *_ = items
        first = self._offered[0].item
        is_same_list = first.role is word.role is Role.WORD and first.edits[0].start == word.edits[0].start
        is_late = bool(self._seen_items()) or any(item.role is Role.FIX for item in self.items)
        if fix.role is not Role.FIX or not (is_same_list and is_late):
            return items
        guesses = [item for item in items if item.role in GUESS_ROLES]
        return [*guesses, fix, *(item for item in items[1:] if item.role not in GUESS_ROLES)]

    def _highlighted(self, session: TypingSession) -> _TimedItem | None:
        """The first item, or a fix that has come late, if the accept key may take it here."""
        snapshot = session.text_for_items
        candidates = self._presented[:1]
        if any(each.item.role is Role.NOTE for each in candidates) and not self._presentation.is_requested:
            return None  # Whoever presses Tab for a snippet that is not on offer wants nothing else in its place.
        keeps_highlight = self._presentation.is_requested or any(
            each.item.role in OWN_TEXT_ROLES for each in candidates
        )
        if not keeps_highlight and accept_key(snapshot, self.settings) != self.settings.pick(1):
            late_fixes = [each for each in self._presented[1:] if each.item.role is Role.FIX]
            is_due = any(each.seen_at + HANDOVER_S <= self._clock() for each in late_fixes)
            candidates = late_fixes + candidates if is_due else candidates + late_fixes
        is_finished = self._presentation.is_word_finished
        return next(
            (each for each in candidates if may_highlight(each.item, snapshot, self.settings, is_finished)), None
        )

    def _with_keys(self, session: TypingSession) -> list[_TimedItem]:
        """The items that are on offer. One for which no key is left is not."""
        highlighted = self._highlighted(session)
        has_words = self._presentation.is_list or (highlighted is not None and highlighted.item.role is Role.WORD)
        pick_keys = iter(self.settings.pick_keys())
        offered = []
        for each in self._presented:
            item = each.item
            if item.role in GUESS_ROLES and not has_words:
                continue
            if item.role in OWN_TEXT_ROLES and not edits_to_accept(item, session.snapshot):
                continue
            key = next(pick_keys, None) if item.role in _NUMBERED_ROLES else self._own_key(item)
            keys = [accept_key(session.snapshot, self.settings), key] if each is highlighted else [key]
            keyed = replace(item, keys=tuple(dict.fromkeys(filter(None, keys))), is_highlighted=each is highlighted)
            if keyed.keys or item.role is Role.NOTE:
                offered.append(_TimedItem(keyed, each.seen_at))
        return offered

    def _own_key(self, item: Item) -> Chord | None:
        match item.role:
            case Role.PHRASE:
                return self.settings.key_phrase
            case Role.ADD_WORD:
                return self.settings.pick(0)
            case _:
                return item.shortcut

    def _content_for(self, session: TypingSession) -> OverlayContent | None:
        snapshot = session.snapshot
        items = self.items
        is_guess = not self._presentation.is_list and any(item.role is Role.WORD for item in items)
        if is_guess and not session.has_paused and _saves_no_letter(items, session):
            # The guess is not worth a glance now. Its key still works, for a finger that is on its way.
            items = tuple(item for item in items if item.role not in GUESS_ROLES)
            is_guess = False
        if not items:
            return None
        anchor = session.caret_track.anchor(self._start_of(items, session), snapshot)
        content = OverlayContent(items, snapshot.rectangle, self.settings.overlay_place, anchor)
        return content.with_grey_text(snapshot, session.caret_track.line_end(snapshot)) if is_guess else content

    def _start_of(self, items: Sequence[Item], session: TypingSession) -> int:
        """Where in the text the items stand: at what the first replaces, but for a fix that has words beside it."""
        snapshot = session.snapshot
        is_only_fix = items[0].role is Role.FIX and not any(item.role is Role.WORD for item in items)
        if is_only_fix or items[0].role in OWN_TEXT_ROLES:
            return items[0].edits[0].start
        return snapshot.caret - len(begun_word(snapshot.before))


def _saves_no_letter(items: Sequence[Item], session: TypingSession) -> bool:
    """Whether the guess is being typed, and lacks only its last letter."""
    longest = [item.edits[0] for item in items if item.role in GUESS_ROLES][-1]
    return session.snapshot.since(longest.start) == longest.new[:-1]

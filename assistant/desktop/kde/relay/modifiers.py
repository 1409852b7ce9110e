"""The modifiers: which are truly down, and which KWin and the application take to be."""

from typing import NamedTuple

from assistant.desktop.linux.keys import HELD_MODIFIERS, MASK_BY_KEYSYM, mask_after


class Modifiers(NamedTuple):
    """The keyboard's state, as Wayland's event of that name gives it."""

    depressed: int = 0
    latched: int = 0
    locked: int = 0
    # Which of the user's layouts is on.
    group: int = 0

    @property
    def mask(self) -> int:
        return self.depressed | self.latched | self.locked


class ModifierTracker:
    """The true modifiers, and whether KWin must be told them.

    An application takes a key with the modifiers that it was last told of. So we set those of a key's own moment,
    send the key, and set the present ones again. KWin takes what we set for the keyboard's own state, though, and
    our idea of the present may be a moment old:

    1. We send `A` with Shift, and then set Shift, which we believe to be down.
    2. Shift has come up meanwhile. Our request arrives after that, so KWin has it down again.
    3. The user presses Ctrl, and KWin reports Ctrl+Shift. If we believed that, Shift would be stuck.

    So from a request of ours until KWin is known to agree with us, the held modifiers follow the keys alone.
    """

    def __init__(self) -> None:
        self.present = Modifiers()
        # What we set last, or None if we have set nothing under this grab.
        self._last_set: Modifiers | None = None
        self._unconfirmed_requests = 0
        self._agrees_with_kwin = True

    @property
    def must_be_set(self) -> bool:
        """Whether to set the present modifiers. While we have the keys, later KWins tell the application of none."""
        needs_check = not self._agrees_with_kwin and not self._unconfirmed_requests
        return self.present != self._last_set or needs_check

    def follow_key(self, plain_keysym: int, is_press: bool) -> None:
        """Takes a key, by the keysym that it has with no modifier."""
        self.present = self.present._replace(depressed=mask_after(self.present.depressed, plain_keysym, is_press))
        if is_press and plain_keysym not in MASK_BY_KEYSYM:
            self.present = self.present._replace(latched=0)  # KWin's Sticky Keys end here, and it does not report that.

    def follow_report(self, reported: Modifiers) -> None:
        """Takes KWin's event."""
        if not self._agrees_with_kwin:
            held = self.present.depressed & HELD_MODIFIERS
            reported = reported._replace(depressed=reported.depressed & ~HELD_MODIFIERS | held)
        self.present = reported

    def note_set(self, modifiers: Modifiers) -> None:
        """Records a request of ours. `note_confirmed` must follow once KWin has dealt with it."""
        self._last_set = modifiers
        self._unconfirmed_requests += 1
        self._agrees_with_kwin = False

    def note_confirmed(self) -> None:
        self._unconfirmed_requests -= 1
        self._agrees_with_kwin = not self._unconfirmed_requests and self.present == self._last_set

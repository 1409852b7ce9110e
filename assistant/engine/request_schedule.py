"""When the engine asks the worker, and when a result may be shown."""

import math

from assistant.service.requests import Purpose, SuggestionRequest, SuggestionResult

# After this long with no key, the typist has paused: the list opens, and the last word is checked too.
TYPING_PAUSE_S = 0.5


class RequestSchedule:
    """The request whose results are wanted, and two timers: the typist's pause, and the overlay's delay."""

    def __init__(self) -> None:
        self._latest: SuggestionRequest | None = None
        # Whether the desktop is reading the whole field, for a review that is still wanted.
        self.awaits_field = False
        self._pause_at = math.inf
        self._delay_ends_at = -math.inf
        self._delayed_result: SuggestionResult | None = None

    @property
    def is_idle(self) -> bool:
        """Whether no result is wanted."""
        return self._latest is None and not self.awaits_field

    @property
    def is_for_typing(self) -> bool:
        """Whether the results that are wanted are those of a key, or of the pause after it."""
        return self._latest is not None and self._latest.purpose.is_from_typing

    def begin(self, request: SuggestionRequest, now: float) -> None:
        """Makes this the only request whose results are wanted."""
        self._latest = request
        self.awaits_field = False
        self._pause_at = now + TYPING_PAUSE_S if request.purpose is Purpose.TYPING else math.inf

    def cancel(self) -> None:
        """No result that is on its way is wanted, and no pause is waited for."""
        self._latest = None
        self.awaits_field = False
        self._pause_at = math.inf

    def await_field(self) -> None:
        self.cancel()
        self.awaits_field = True

    def is_wanted(self, result: SuggestionResult) -> bool:
        return result.request is self._latest

    def has_typist_paused(self, now: float) -> bool:
        return now >= self._pause_at

    def delay_overlay_until(self, moment: float) -> None:
        self._delay_ends_at = moment

    def hold_if_delayed(self, result: SuggestionResult, now: float) -> bool:
        """Keeps the result for later if the overlay may not open yet, and says whether it did."""
        if now >= self._delay_ends_at:
            return False
        self._delayed_result = result
        return True

    def take_delayed_result(self, now: float) -> SuggestionResult | None:
        """The result that was held, once its delay is over."""
        if now < self._delay_ends_at:
            return None
        result = self._delayed_result
        self._delayed_result = None
        return result

    def deadline(self) -> float:
        if self._delayed_result:
            return min(self._pause_at, self._delay_ends_at)
        return self._pause_at

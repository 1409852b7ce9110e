"""What the engine needs from the user interface, the dictionary and the worker. The desktop's side is in `protocol`."""

from collections.abc import Sequence
from typing import Protocol

from assistant.engine.overlay_content import OverlayContent
from assistant.engine.status import Status
from assistant.personal.statistics import Tally
from assistant.personal.writing import Writing
from assistant.service.requests import SuggestionRequest


class View(Protocol):
    """The user interface. The engine's thread calls it, and no method waits."""

    def show(self, content: OverlayContent | None) -> None:
        """Shows the overlay, or hides it for None."""

    def set_status(self, status: Status) -> None: ...

    def warn(self, message: str) -> None: ...

    def count(self, tally: Tally) -> None:
        """Adds an edit that has landed to the statistics."""

    def ask_to_pause(self) -> None: ...


class OwnWords(Protocol):
    """The user's dictionary."""

    def add(self, *words: str) -> None: ...

    def forget(self, texts: Sequence[str]) -> object: ...


class ModelClient(Protocol):
    """The way to the worker thread, which has the models. Neither method waits."""

    def ask(self, request: SuggestionRequest) -> None:
        """Sends a request. Its results come back to the engine as events."""

    def learn(self, writing: Writing) -> None:
        """Has what the user has typed learned."""

"""The engine's thread."""

import contextlib
import math
import queue
import time

from assistant.engine.engine import Engine
from assistant.engine.overlay_content import Item
from assistant.errors import describe
from assistant.protocol.desktop import Report
from assistant.service.requests import SuggestionResult
from assistant.settings.declarations import Settings

Event = Report | SuggestionResult | Item | Settings


def run_engine(engine: Engine, events: "queue.SimpleQueue[Event]") -> None:
    """Never returns. It sleeps until an event comes or a deadline is due."""
    while True:
        wait = engine.deadline() - time.monotonic()
        event = None
        with contextlib.suppress(queue.Empty):
            event = events.get(timeout=None if math.isinf(wait) else wait) if wait > 0 else None
        try:
            engine.tick() if event is None else engine.handle(event)
        except Exception as error:
            engine.recover(describe(error))

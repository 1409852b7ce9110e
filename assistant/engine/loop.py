"""The loop of the engine's thread in the tray."""

import math
import queue
import time
from typing import NoReturn

from assistant.engine.engine import Engine, Event
from assistant.errors import describe


def run_engine(engine: Engine, events: "queue.SimpleQueue[Event]") -> NoReturn:
    """Feeds the engine for ever. It sleeps until an event comes or a deadline is due."""
    while True:
        event = _next_event(events, engine.deadline())
        try:
            if event is None:
                engine.tick()
            else:
                engine.handle(event)
        except Exception as error:
            engine.recover(describe(error))


def _next_event(events: "queue.SimpleQueue[Event]", deadline: float) -> Event | None:
    """The next event, or None once the deadline has come."""
    wait_s = deadline - time.monotonic()
    if wait_s <= 0:
        return None
    try:
        return events.get(timeout=None if math.isinf(wait_s) else wait_s)
    except queue.Empty:
        return None

"""The engine's thread, which owns the typing state, and the worker's, which owns the models."""

import math
import queue
import threading
import time
from collections.abc import Callable

from assistant.engine.desktop import Report, Trouble
from assistant.engine.engine import Engine
from assistant.engine.offer import Offer, Question
from assistant.engine.strip import Item
from assistant.errors import describe

Event = Report | Offer | Item


def run_engine(engine: Engine, events: "queue.SimpleQueue[Event]") -> None:
    """Never returns. It sleeps until an event comes or a deadline is due."""
    while True:
        wait = engine.deadline() - time.monotonic()
        try:
            if wait <= 0:
                engine.tick()
            else:
                engine.handle(events.get(timeout=None if math.isinf(wait) else wait))
        except queue.Empty:
            engine.tick()
        except Exception as error:
            engine.recover(describe(error))


class Worker:
    """Answers the newest question. One that is overtaken while it waits is dropped."""

    def __init__(self, deliver: Callable[[Offer | Trouble], None]) -> None:
        self._deliver = deliver
        self._changed = threading.Condition()
        self._question: Question | None = None
        self._answer: Callable[[Question], Offer] | None = None
        threading.Thread(target=self._work, name="worker", daemon=True).start()

    def answer_with(self, answer: Callable[[Question], Offer]) -> None:
        with self._changed:
            self._answer = answer
            self._changed.notify()

    def ask(self, question: Question) -> None:
        with self._changed:
            self._question = question
            self._changed.notify()

    def _work(self) -> None:
        while True:
            with self._changed:
                while not (self._question and self._answer):
                    self._changed.wait()
                question, answer, self._question = self._question, self._answer, None
            try:
                self._deliver(answer(question))
            except Exception as error:
                self._deliver(Offer(question))
                self._deliver(Trouble(describe(error)))

"""The engine's thread, which owns the typing state, and the worker's, which owns the models."""

import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable

from assistant.engine.advisor import Advisor
from assistant.engine.desktop import Report, Trouble
from assistant.engine.engine import Engine
from assistant.engine.offer import Offer, Question
from assistant.engine.strip import Item
from assistant.errors import describe
from assistant.storage.settings import Settings

# Sentences that may wait to be learned. Past that the oldest is forgotten.
MOST_LESSONS = 200

Event = Report | Offer | Item | Settings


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
    """Answers the newest question. One that is overtaken while it waits is dropped. Learning fills the gaps."""

    def __init__(self, deliver: Callable[[Offer | Trouble], None]) -> None:
        self._deliver = deliver
        self._changed = threading.Condition()
        self._question: Question | None = None
        self._lessons: deque[tuple[str, int]] = deque(maxlen=MOST_LESSONS)
        self._advisor: Advisor | None = None
        threading.Thread(target=self._work, name="worker", daemon=True).start()

    def use(self, advisor: Advisor) -> None:
        with self._changed:
            self._advisor = advisor
            self._changed.notify()

    def ask(self, question: Question) -> None:
        with self._changed:
            self._question = question
            self._changed.notify()

    def learn(self, text: str, start: int) -> None:
        with self._changed:
            self._lessons.append((text, start))
            self._changed.notify()

    def _work(self) -> None:
        while True:
            with self._changed:
                while not (self._advisor and (self._question or self._lessons)):
                    self._changed.wait()
                question, advisor, self._question = self._question, self._advisor, None
            try:
                if question:
                    self._deliver(advisor.answer(question))
                else:
                    advisor.learn(*self._lessons.popleft())
            except Exception as error:
                if question:
                    self._deliver(Offer(question))
                self._deliver(Trouble(describe(error)))

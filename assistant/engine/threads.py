"""The engine's thread, which owns the typing state, and the worker's, which owns the models."""

import contextlib
import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.engine.advisor import Advisor
from assistant.engine.assembly import Assembly
from assistant.engine.desktop import Report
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
        event = None
        with contextlib.suppress(queue.Empty):
            event = events.get(timeout=None if math.isinf(wait) else wait) if wait > 0 else None
        try:
            engine.tick() if event is None else engine.handle(event)
        except Exception as error:
            engine.recover(describe(error))


Deliver = Callable[[Offer], None]
# Long work that yields often, so that no question waits for it.
Job = Callable[[Assembly], Iterator[None]]


class Worker:
    """Answers the newest question. One that is overtaken while it waits is dropped. Other work fills the gaps."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._changed = threading.Condition()
        self._question: tuple[Question, Deliver] | None = None
        self._lessons: deque[tuple[str, int]] = deque(maxlen=MOST_LESSONS)
        self._job: Job | None = None
        self._advisor: Advisor | None = None
        threading.Thread(target=self._work, name="worker", daemon=True).start()

    def use(self, advisor: Advisor) -> None:
        with self._changed:
            self._advisor = advisor
            self._changed.notify()

    def ask(self, question: Question, deliver: Deliver) -> None:
        with self._changed:
            self._question = question, deliver
            self._changed.notify()

    def learn(self, text: str, start: int) -> None:
        with self._changed:
            self._lessons.append((text, start))
            self._changed.notify()

    def begin(self, job: Job) -> None:
        """It takes the place of any job that is not yet done."""
        with self._changed:
            self._job = job
            self._changed.notify()

    def _work(self) -> None:
        answering: Iterator[None] | None = None
        steps: Iterator[None] | None = None
        while True:
            with self._changed:
                while not (self._advisor and (self._question or answering or self._lessons or self._job or steps)):
                    self._changed.wait()
                advisor = self._advisor
                if self._question:
                    answering, self._question = self._answer(advisor, *self._question), None
                if self._job:
                    steps, self._job = self._job(advisor.parts), None
            try:
                if answering:
                    answering = None if next(answering, True) else answering
                elif self._lessons:
                    advisor.learn(*self._lessons.popleft())
                elif steps and next(steps, True):
                    steps = None
            except Exception as error:
                self._warn(describe(error))

    @staticmethod
    def _answer(advisor: Advisor, question: Question, deliver: Deliver) -> Iterator[None]:
        try:
            for offer in advisor.answers(question):
                if offer:
                    deliver(offer)
                yield
        except Exception:
            deliver(Offer(question))  # What was offered for an earlier text must go.
            raise


@dataclass(frozen=True)
class Client:
    """One engine's line to the worker."""

    worker: Worker
    deliver: Deliver

    def ask(self, question: Question) -> None:
        self.worker.ask(question, self.deliver)

    def learn(self, text: str, start: int) -> None:
        self.worker.learn(text, start)

"""The worker thread, which owns the models."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.errors import describe
from assistant.service.model_set import ModelSet
from assistant.service.requests import SuggestionRequest, SuggestionResult
from assistant.service.suggestions import SuggestionService

# Sentences that may wait to be learned. Past that the oldest is forgotten.
MOST_LESSONS = 200

Deliver = Callable[[SuggestionResult], None]
# Long work that yields often, so that no question waits for it.
Job = Callable[[ModelSet], Iterator[None]]


class Worker:
    """Answers the newest question. One that is overtaken while it waits is dropped. Other work fills the gaps."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._changed = threading.Condition()
        self._request: tuple[SuggestionRequest, Deliver] | None = None
        self._lessons: deque[tuple[str, int]] = deque(maxlen=MOST_LESSONS)
        self._job: Job | None = None
        self._service: SuggestionService | None = None
        threading.Thread(target=self._work, name="worker", daemon=True).start()

    def use(self, service: SuggestionService) -> None:
        with self._changed:
            self._service = service
            self._changed.notify()

    def ask(self, request: SuggestionRequest, deliver: Deliver) -> None:
        with self._changed:
            self._request = request, deliver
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
                while not (self._service and (self._request or answering or self._lessons or self._job or steps)):
                    self._changed.wait()
                service = self._service
                if self._request:
                    answering, self._request = self._answer(service, *self._request), None
                if self._job:
                    steps, self._job = self._job(service.parts), None
            try:
                if answering:
                    answering = None if next(answering, True) else answering
                elif self._lessons:
                    service.learn(*self._lessons.popleft())
                elif steps and next(steps, True):
                    steps = None
            except Exception as error:
                self._warn(describe(error))

    @staticmethod
    def _answer(service: SuggestionService, request: SuggestionRequest, deliver: Deliver) -> Iterator[None]:
        try:
            for result in service.answers(request):
                if result:
                    deliver(result)
                yield
        except Exception:
            deliver(SuggestionResult(request))  # What was offered for an earlier text must go.
            raise


@dataclass(frozen=True)
class WorkerClient:
    """One engine's line to the worker."""

    worker: Worker
    deliver: Deliver

    def ask(self, request: SuggestionRequest) -> None:
        self.worker.ask(request, self.deliver)

    def learn(self, text: str, start: int) -> None:
        self.worker.learn(text, start)

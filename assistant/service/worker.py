"""The worker thread, which runs the models."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from assistant.debug import log
from assistant.errors import describe
from assistant.personal.writing import Writing
from assistant.service.model_set import ModelSet
from assistant.service.requests import SuggestionRequest, SuggestionResult, Unchecked
from assistant.service.suggestions import SuggestionService

# Sentences that may wait to be learned. Past that the oldest is dropped.
MOST_WAITING_SENTENCES = 200

Deliver = Callable[[SuggestionResult], None]
# Long work that yields often, so that no request waits for it.
Job = Callable[[ModelSet], Iterator[None]]


class _Task:
    """Work that the worker does a step at a time: a step runs its iterator to the next `yield`."""

    def __init__(self, steps: Iterator[None]) -> None:
        self._steps = steps
        self.is_done = False

    def step(self) -> None:
        try:
            next(self._steps)
        except StopIteration:
            self.is_done = True


class Worker:
    """The one thread that runs the models. Any thread may call its methods, and none of them waits for a model.

    It works in short steps, and takes the most urgent one each time:

    1. Dropping cached answers, after the user's words have changed.
    2. Answering the newest request. An older one is dropped, whether it is waiting or half answered.
    3. Learning a sentence.
    4. The background job.
    """

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        # The condition guards what other threads hand over, from here to the blank line.
        self._changed = threading.Condition()
        self._service: SuggestionService | None = None
        self._words_changed = False
        self._new_request: tuple[SuggestionRequest, Deliver] | None = None
        self._to_learn: deque[Writing] = deque(maxlen=MOST_WAITING_SENTENCES)
        self._new_job: Job | None = None

        self._answering: _Task | None = None
        self._background: _Task | None = None
        threading.Thread(target=self._run, name="worker", daemon=True).start()

    def use(self, service: SuggestionService) -> None:
        """Has that service answer from now on. Until the first call, all work waits."""
        with self._changed:
            self._service = service
            self._changed.notify()

    def on_words_changed(self) -> None:
        """Keeps every answer that was worked out before this call from being used again."""
        with self._changed:
            self._words_changed = True
            self._changed.notify()

    def ask(self, request: SuggestionRequest, deliver: Deliver) -> None:
        """Has `deliver` called with each result, on the worker's thread."""
        with self._changed:
            if self._new_request:
                dropped, _ = self._new_request
                log.debug("Dropped a waiting %s request for a newer one", dropped.purpose)
            self._new_request = request, deliver
            self._changed.notify()

    def learn(self, writing: Writing) -> None:
        with self._changed:
            if len(self._to_learn) == MOST_WAITING_SENTENCES:
                log.debug("Dropped the oldest sentence that waited to be learned")
            self._to_learn.append(writing)
            self._changed.notify()

    def begin(self, job: Job) -> None:
        """Starts a background job, in the place of any that is not yet done."""
        with self._changed:
            self._new_job = job
            self._changed.notify()

    def _run(self) -> None:
        while True:
            try:
                step = self._wait_for_step()
                step()
            except Exception as error:
                self._warn(describe(error))

    def _wait_for_step(self) -> Callable[[], None]:
        with self._changed:
            while (step := self._next_step()) is None:
                self._changed.wait()
            return step

    def _next_step(self) -> Callable[[], None] | None:
        """Takes the most urgent step, if there is any. The caller holds the condition."""
        service = self._service
        if service is None:
            return None
        self._start_new_tasks(service)
        if self._words_changed:
            self._words_changed = False
            return service.on_words_changed
        if self._answering and not self._answering.is_done:
            return self._answering.step
        if self._to_learn:
            return partial(service.learn, self._to_learn.popleft())
        if self._background and not self._background.is_done:
            return self._background.step
        return None

    def _start_new_tasks(self, service: SuggestionService) -> None:
        if self._new_request:
            request, deliver = self._new_request
            self._new_request = None
            self._answering = _Task(_answer(service, request, deliver))
        if self._new_job:
            job = self._new_job
            self._new_job = None
            self._background = _Task(job(service.models))


def _answer(service: SuggestionService, request: SuggestionRequest, deliver: Deliver) -> Iterator[None]:
    """The steps of answering one request."""
    started = time.perf_counter()
    try:
        for result in service.answers(request):
            if result:
                deliver(result)
                _log_result(result, started)
            yield
    except GeneratorExit:
        log.debug("Cut short the work on a %s request after %.1f ms", request.purpose, _milliseconds_since(started))
        raise
    except Exception:
        deliver(SuggestionResult(request, unchecked=Unchecked.FAULT))  # What was suggested for an earlier text must go.
        raise


def _log_result(result: SuggestionResult, started: float) -> None:
    request = result.request
    log.debug(
        "%s request, %d characters before the caret and %d after: %d words and %d fixes after %.1f ms",
        request.purpose,
        len(request.snapshot.before),
        len(request.snapshot.after),
        len(result.words),
        len(result.fixes),
        _milliseconds_since(started),
    )


def _milliseconds_since(started: float) -> float:
    return (time.perf_counter() - started) * 1000


@dataclass(frozen=True)
class WorkerClient:
    """One engine's connection to the worker, which all the engines share."""

    worker: Worker
    deliver: Deliver

    def ask(self, request: SuggestionRequest) -> None:
        self.worker.ask(request, self.deliver)

    def learn(self, writing: Writing) -> None:
        self.worker.learn(writing)

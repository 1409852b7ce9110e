"""Helpers for the tests of the loader and the worker, which answer on threads of their own."""

import queue
import threading

from assistant.protocol.snapshot import Rect, Snapshot
from assistant.service.requests import Purpose, SuggestionRequest

TIMEOUT_S = 60


def request_for(before, purpose=Purpose.TYPING):
    """A request from a field that holds this text, with the caret at its end."""
    return SuggestionRequest(Snapshot(1, "field", "editor", True, 0, before, "", Rect(0, 0, 1, 9)), purpose)


def wait_until_idle(worker):
    """A background job runs only once all else is done."""
    idle = threading.Event()

    def job(models):
        idle.set()
        yield

    worker.begin(job)
    assert idle.wait(TIMEOUT_S)


def fullest_result(worker, before):
    """The worker's last result for a typed text."""
    results = []
    worker.ask(request_for(before), results.append)
    wait_until_idle(worker)
    return results[-1]


class Inbox(queue.SimpleQueue):
    """A queue of what another thread has sent, which a test waits on."""

    def next(self):
        return self.get(timeout=TIMEOUT_S)

    def next_where(self, condition):
        while not condition(item := self.next()):
            pass
        return item

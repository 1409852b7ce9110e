"""Tests of the order in which the worker does things, with stand-ins for the service."""

import threading
from types import SimpleNamespace

from assistant import debug
from assistant.personal.writing import Writing
from assistant.service.requests import SuggestionResult, Unchecked
from assistant.service.worker import Worker
from tests.service.driving import TIMEOUT_S, Inbox, request_for, wait_until_idle


def test_the_worker_drops_requests_that_were_overtaken():
    results = Inbox()
    started = threading.Event()
    go_on = threading.Event()

    def answers(request):
        started.set()
        go_on.wait(TIMEOUT_S)
        yield SuggestionResult(request)

    worker = Worker(results.put)
    worker.use(SimpleNamespace(answers=answers))
    worker.ask(request_for("first"), results.put)
    assert started.wait(TIMEOUT_S)
    for text in ("second", "third", "newest"):
        worker.ask(request_for(text), results.put)
    go_on.set()
    assert results.next().request == request_for("first")
    assert results.next().request == request_for("newest")


def test_the_most_urgent_work_comes_first():
    done = Inbox()

    def job(models):
        done.put("job")
        yield

    worker = Worker(done.put)
    worker.begin(job)
    worker.learn(Writing("A sentence."))
    worker.ask(request_for("A"), lambda result: done.put("answer"))
    worker.on_words_changed()
    worker.use(
        SimpleNamespace(
            models=None,
            answers=lambda request: [SuggestionResult(request)],
            learn=lambda writing: done.put("learn"),
            on_words_changed=lambda: done.put("drop the caches"),
        )
    )
    assert [done.next() for _ in range(4)] == ["drop the caches", "answer", "learn", "job"]


def worker_that_fails_on_all_but_known(warn):
    def answers(request):
        return {"known": [SuggestionResult(request)]}[request.snapshot.before]  # A KeyError quotes the text.

    worker = Worker(warn)
    worker.use(SimpleNamespace(answers=answers, models=None))
    return worker


def test_the_worker_outlives_an_error_and_does_not_repeat_the_typed_text():
    inbox = Inbox()
    worker = worker_that_fails_on_all_but_known(inbox.put)
    worker.ask(request_for("secret"), inbox.put)
    assert inbox.next() == SuggestionResult(request_for("secret"), unchecked=Unchecked.FAULT)
    warning = inbox.next()
    assert "KeyError" in warning
    assert "secret" not in warning
    worker.ask(request_for("known"), inbox.put)
    assert inbox.next() == SuggestionResult(request_for("known"))


def test_the_debug_log_has_lengths_and_frames_and_no_text():
    worker = worker_that_fails_on_all_but_known(print)
    debug.set_enabled(True)
    try:
        for text in ("known", "secret"):
            worker.ask(request_for(text), print)
            wait_until_idle(worker)
        logged = "\n".join(debug.kept_lines())
    finally:
        debug.set_enabled(False)
    assert "TYPING request, 5 characters before the caret" in logged
    assert "KeyError" in logged
    assert "in answers" in logged
    assert "known" not in logged
    assert "secret" not in logged

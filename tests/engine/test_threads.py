import queue
import threading
from types import SimpleNamespace

from assistant.service.requests import SuggestionResult
from assistant.service.worker import Worker


def test_the_worker_skips_questions_that_were_overtaken():
    answers, started, go_on = queue.SimpleQueue(), threading.Event(), threading.Event()

    def answer(request):
        started.set()
        go_on.wait(30)
        yield SuggestionResult(request)

    worker = Worker(answers.put)
    worker.use(SimpleNamespace(answers=answer))
    worker.ask("first", answers.put)
    assert started.wait(30)
    for request in ("second", "third", "newest"):
        worker.ask(request, answers.put)
    go_on.set()
    assert [answers.get(timeout=30).request for _ in range(2)] == ["first", "newest"]


def test_the_worker_outlives_an_error_and_does_not_repeat_the_typed_text():
    answers = queue.SimpleQueue()
    worker = Worker(answers.put)
    worker.use(SimpleNamespace(answers=lambda request: {"known": [SuggestionResult(request)]}[request]))
    worker.ask("secret", answers.put)
    assert answers.get(timeout=30) == SuggestionResult("secret")
    trouble = answers.get(timeout=30)
    assert "KeyError" in trouble
    assert "secret" not in trouble
    worker.ask("known", answers.put)
    assert answers.get(timeout=30) == SuggestionResult("known")

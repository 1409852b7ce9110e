import queue
import threading
from types import SimpleNamespace

from assistant.engine.offer import Offer
from assistant.engine.threads import Worker


def test_the_worker_skips_questions_that_were_overtaken():
    answers, started, go_on = queue.SimpleQueue(), threading.Event(), threading.Event()

    def answer(question):
        started.set()
        go_on.wait(30)
        yield Offer(question)

    worker = Worker(answers.put)
    worker.use(SimpleNamespace(answers=answer))
    worker.ask("first", answers.put)
    assert started.wait(30)
    for question in ("second", "third", "newest"):
        worker.ask(question, answers.put)
    go_on.set()
    assert [answers.get(timeout=30).question for _ in range(2)] == ["first", "newest"]


def test_the_worker_outlives_an_error_and_does_not_repeat_the_typed_text():
    answers = queue.SimpleQueue()
    worker = Worker(answers.put)
    worker.use(SimpleNamespace(answers=lambda question: {"known": [Offer(question)]}[question]))
    worker.ask("secret", answers.put)
    assert answers.get(timeout=30) == Offer("secret")
    trouble = answers.get(timeout=30)
    assert "KeyError" in trouble
    assert "secret" not in trouble
    worker.ask("known", answers.put)
    assert answers.get(timeout=30) == Offer("known")

"""The single instance's lock and requests."""

from assistant.storage import instance
from assistant.storage.folders import data_folder


def test_the_app_counts_as_running_only_while_it_holds_the_lock():
    assert not instance.is_running()
    assert not data_folder().exists()
    lock = instance.claim()
    assert instance.is_running()
    assert instance.claim() is None
    lock.release()
    assert not instance.is_running()


def test_a_request_is_taken_once_and_a_damaged_one_is_dropped():
    instance.request(instance.Action.OPEN_PAD, "letter.txt")
    (instance.requests_folder() / "damaged.json").write_text("[")
    assert list(instance.take_requests()) == [["pad", "letter.txt"]]
    assert not any(instance.requests_folder().iterdir())

"""A reply in Thunderbird. What is checked is the draft that it saves."""

import pytest

from assistant.text.quoted_message import QuotedMessage, newest_message, quoted_text
from tests.desktop.forms.thunderbird import MESSAGE_TEXT, SUBJECT, Reply
from tests.desktop.session import stop
from tests.desktop.waiting import wait_for

pytestmark = pytest.mark.slow


@pytest.fixture
def reply(session, assistant, tmp_path):
    opened = Reply(session, tmp_path)
    yield opened
    stop(opened.process)


def body_of(draft):
    return " ".join(draft.get_body().get_content().split())


def test_a_completion_and_fixes_in_the_body_leave_the_quoted_text(session, assistant, reply):
    assistant.start_thanking()
    assistant.accept()
    assistant.type("for teh ")
    assistant.wait_for_overlay("Tab: teh → the")
    assistant.accept()
    assistant.type("parcel")
    session.press("alt+period")
    assistant.wait_for_overlay("No")  # No errors, though the quoted message has two slips.
    body = body_of(reply.save())
    assert "<p>Thank you very much for the parcel</p>" in body.replace("<br> ", "")
    assert MESSAGE_TEXT in body.partition("<blockquote")[2]


def test_the_quoted_message_and_the_subject_are_read(session, listener, tmp_path, request):
    listener.switch(read_conversation=True)
    reply = Reply(session, tmp_path)
    request.addfinalizer(lambda: stop(reply.process))
    wait_for(lambda: listener.surroundings.subject, lambda: f"the subject, in {listener.surroundings}")
    assert (listener.surroundings.subject, listener.surroundings.messages) == (f"Re: {SUBJECT}", "")
    assert newest_message(quoted_text(listener.surroundings.later)) == QuotedMessage(MESSAGE_TEXT, "Siobhan")


def test_a_name_in_the_quoted_message_is_completed(assistant, reply):
    assistant.type("Please thank Tsh")
    assistant.wait_for_overlay("Tab: Tshepiso")


def test_tab_leaves_the_subject_while_a_word_is_offered(session, assistant, reply):
    session.press("alt+s", "End")
    assistant.type(" for tomo")
    assistant.wait_for_overlay("Right: tomorrow")
    assistant.accept("Tab")
    session.type("Hello")
    draft = reply.save()
    assert draft["Subject"] == f"Re: {SUBJECT} for tomo"
    assert "<p>Hello" in body_of(draft)

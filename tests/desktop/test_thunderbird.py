"""A reply in Thunderbird. What is checked is the draft that it saves."""

import pytest

from tests.desktop.forms.thunderbird import MESSAGE_TEXT, SUBJECT, Reply
from tests.desktop.session import stop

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


def test_tab_leaves_the_subject_while_a_word_is_offered(session, assistant, reply):
    session.press("alt+s", "End")
    assistant.type(" for tomo")
    assistant.wait_for_overlay("Right: tomorrow")
    assistant.accept("Tab")
    session.type("Hello")
    draft = reply.save()
    assert draft["Subject"] == f"Re: {SUBJECT} for tomo"
    assert "<p>Hello" in body_of(draft)

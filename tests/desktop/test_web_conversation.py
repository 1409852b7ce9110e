"""What is read around a field in real browsers: a chat's messages, and a reply's subject and quotation."""

import pytest

from assistant.protocol.off import Off
from assistant.protocol.surroundings import MOST_MESSAGE_CHARACTERS, Surroundings
from tests.desktop.forms.browsers import BROWSERS
from tests.desktop.forms.chat import MESSAGES, NEW_MESSAGE, ChatPage
from tests.desktop.session import stop
from tests.desktop.waiting import wait_for, wait_until_idle

QUOTATION = "\nOn Monday, Siobhan wrote:\n> Has the parcel reached Llandudno?\n> Do tell me.\n"


@pytest.fixture(scope="module", params=BROWSERS)
def open_page(request, session):
    page = ChatPage(session, request.param)
    yield page
    stop(page.process)


@pytest.fixture
def chat(open_page, listener):
    open_page.reload()
    listener.switch(read_conversation=True)
    return open_page


def test_the_messages_above_the_field_are_read_and_nothing_else_on_the_page(session, chat, listener):
    chat.go_to("plain")
    listener.sees_around(messages=MESSAGES)
    chat.go_to("rich")
    chat.receive_message()
    session.type("Y")
    listener.sees_around(messages=f"{MESSAGES}\n{NEW_MESSAGE}")
    session.type("es")
    session.press("Return")
    listener.sees_around(earlier="\nYes\n", messages=f"{MESSAGES}\n{NEW_MESSAGE}")


def test_no_message_is_read_beside_a_password_on_a_site_that_is_off_or_without_the_setting(session, chat, listener):
    chat.go_to("password")
    listener.sees(Off.PASSWORD)
    listener.switch(read_conversation=True, off_sites=["127.0.0.1"])
    chat.go_to("plain")
    session.type("Y")
    listener.sees(Off.SITE_SWITCHED_OFF)
    listener.switch(read_conversation=False)
    session.type("es")
    listener.sees("Yes")
    wait_until_idle()
    assert not any(report.messages for report in listener.all(Surroundings))
    listener.switch(read_conversation=True)
    listener.sees_around(messages=MESSAGES)
    listener.switch(read_conversation=False)
    listener.sees_around()


def test_only_the_end_of_a_long_thread_is_read(chat, listener):
    chat.receive_long_thread()
    chat.go_to("plain")
    messages = wait_for(lambda: listener.surroundings.messages, "the messages")
    assert messages.endswith("number 499.\nThis is message number 500.")
    assert len(messages) <= MOST_MESSAGE_CHARACTERS


def test_a_replys_quotation_is_always_read_and_its_subject_with_the_setting(chat, listener):
    chat.go_to("mail")
    listener.sees_around(later=QUOTATION, subject="Re: The parcel")
    listener.switch(read_conversation=False)
    listener.sees_around(later=QUOTATION)

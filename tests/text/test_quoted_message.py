"""The message that a reply quotes is found in the ways that mail programs quote."""

import pytest

from assistant.text.quoted_message import QuotedMessage, newest_message, quoted_text

QUESTION = "Can you come on Friday?"


@pytest.mark.parametrize(
    ("after_caret", "message"),
    [
        (f"\n\n> {QUESTION}\n", QuotedMessage(QUESTION)),
        (f"\n\nOn Monday, Ann Lee wrote:\n> {QUESTION}\n>\n> > An older one\n", QuotedMessage(QUESTION, "Ann")),
        (f"\r\n\r\nOn Monday, Ann wrote:\r\n> {QUESTION}\r\n> -- \r\n> Sales team\r\n", QuotedMessage(QUESTION, "Ann")),
        # With no marks, as UI Automation gives a quotation.
        (f"\nOn 04/01/2027 10:00, Ann wrote:\n{QUESTION}", QuotedMessage(QUESTION, "Ann")),
        (
            f"\nOn Mon, Jan 4 at 9:00 AM Ann Lee <\nann@letters.test> wrote:\n> {QUESTION}",
            QuotedMessage(QUESTION, "Ann"),
        ),
        (
            "\nMy signature\n\n-----Original Message-----\nFrom: Ann Lee <ann@letters.test>\nSent: Monday\nTo: Tom\n"
            f"Subject: Plans\n\n{QUESTION}\n\nFrom: Tom\nSent: Sunday\nSubject: Older\n\nAn older one",
            QuotedMessage(QUESTION, "Ann", "Plans"),
        ),
        (
            f"\nFrom: Ann Lee\nSent: Monday\nTo: Tom\nSubject: RE: Plans\n\n{QUESTION}",
            QuotedMessage(QUESTION, "Ann", "RE: Plans"),
        ),
    ],
)
def test_the_newest_quoted_message(after_caret, message):
    assert newest_message(quoted_text(after_caret)) == message


@pytest.mark.parametrize(
    "after_caret", ["", " and so on.\nMy next paragraph.", "\n>5 people came", "\nOn Monday I wrote:"]
)
def test_the_writers_own_text_is_no_quote(after_caret):
    assert quoted_text(after_caret) == ""


def test_lines_that_a_mail_program_has_wrapped_are_joined():
    lines = ["We looked at the figures for the last quarter again, and all of us think that the", "plan is sound."]
    assert newest_message(quoted_text("".join(f"\n> {line}" for line in lines))).body == " ".join(lines)


@pytest.mark.parametrize(
    ("heading", "sender"),
    [
        ("On Mon, Jan 4, 2027 at 9:00 AM <ann@letters.test> wrote:", ""),
        ("On Mon, Jan 4, 2027 at 9:00 AM ann@letters.test wrote:", ""),
        ("On Mon, Jan 4, 2027 at 9:00 AM ann lee <ann@letters.test> wrote:", ""),
        ("On 4 Jan 2027, at 09:00, DeShawn Lee <d4@letters.test> wrote:", "DeShawn"),
        ('On 1/4/27 9:00 PM, "D\'Arcy Lee" wrote:', "D'Arcy"),
        ("From: Lee, Ann [mailto:ann@letters.test]", "Ann"),
    ],
)
def test_the_senders_first_name(heading, sender):
    assert newest_message(f"{heading}\n> {QUESTION}").sender == sender

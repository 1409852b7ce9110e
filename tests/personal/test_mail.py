"""Of files, folders and mailboxes, only the user's own writing is taken."""

import mailbox
import zipfile
from contextlib import closing
from email.message import EmailMessage

import pytest

from assistant.errors import UserError
from assistant.personal.importing.mail import parse_mail
from assistant.personal.importing.writing_files import WritingCollector

ANN = "Ann Lee <ann@example.com>"
BO = "bo@example.org"
OWN = "Thanks, the café is booked."


def mail(body=OWN, sender=ANN, to=BO, subtype="plain", **headers):
    message = EmailMessage()
    for name, value in {"From": sender, "To": to, "Subject": "Walrus", **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body, subtype=subtype)
    return message


def collected(path, senders=()):
    collector = WritingCollector()
    collector.read(path)
    return [writing.text for writing in collector.writings(senders)], " ".join(collector.notes)


def mbox_of(path, *messages):
    with closing(mailbox.mbox(path)) as box:
        for message in messages:
            box.add(message)
    return path


@pytest.mark.parametrize(
    "quote",
    [
        "On Monday, Bo wrote:\n> The walrus is here.\n>> Good.",
        "On Mon, 4 Jan 2027 at 10:00, Bo Wu <bo@example.org>\nwrote:\n\n> The walrus is here.",
        "Am 4. Januar 2027 schrieb Bo Wu:\n> The walrus is here.",
        "Am 04.01.2027 um 09:30 schrieb Bo <bo@example.org>:\nThe walrus is here.",
        "> The walrus is\nhere and it\n> is big.",
        "-----Original Message-----\nFrom: Bo\nSent: Monday\n\nThe walrus is here.",
        "-----Ursprüngliche Nachricht-----\nVon: Bo\nGesendet: Montag\n\nThe walrus is here.",
        "________________________________\nFrom: Bo\nSent: Monday\nTo: Ann\n\nThe walrus is here.",
        "De : Bo\nEnvoyé : lundi\n\nThe walrus is here.",
        "Bo Wu on 01/04/2027 10:00 AM\nTo: Ann\ncc:\nSubject: Hi\n\nThe walrus is here.",
        "---------- Forwarded message ---------\nFrom: Bo <bo@example.org>\n\nThe walrus is here.",
    ],
)
def test_a_quoted_reply_is_left_out(quote):
    assert parse_mail(bytes(mail(f"{OWN}\n\n{quote}\n"))).text == OWN


def test_what_the_mail_program_has_added_is_left_out():
    body = (
        "*Ann Lee*\n+44 113 496 0123 <+44%20113%20496%200123>\nE: ann@example.com<mailto:ann@example.com>\n"
        f"[image: Logo]\nSent from my iPhone\n{'_' * 80}\nMicrosoft Teams meeting\n"
    )
    assert parse_mail(bytes(mail(body))).text == "Ann Lee\n+44 113 496 0123\nE: ann@example.com"


def test_answers_between_quotes_are_taken():
    assert parse_mail(bytes(mail(f"> Is it?\n{OWN}\n> When?\nAt noon.\n"))).text.split("\n\n") == [OWN, "At noon."]


@pytest.mark.parametrize(
    "quote",
    [
        '<div class="gmail_quote"><div class="gmail_attr">Bo wrote:</div><blockquote><p>Walrus</blockquote></div>',
        '<div class="gmail_quote"><div class="gmail_attr">Forwarded message</div><div>Walrus</div></div>',
        "<!-- <p>Walrus</p>",
        "<blockquote><blockquote>Walrus</blockquote>Walrus</blockquote>",
        '<![if x]><![endif]><hr><div id="divRplyFwdMsg">Bo</div><p>Walrus</p>',
        "<div><b>From:</b> Bo<br><b>Sent:</b> Monday<br></div><p>Walrus</p>",
    ],
)
def test_a_mail_in_html_gives_its_own_text(quote):
    body = f"<head><style>p {{}}</style></head><p>Thanks, the <b>caf&eacute;</b>\nis booked.</p>{quote}"
    assert parse_mail(bytes(mail(body, subtype="html"))).text == OWN


@pytest.mark.parametrize(("charset", "transfer"), [("utf-8", "base64"), ("iso-8859-1", "quoted-printable")])
def test_encodings_and_attachments_make_no_difference(charset, transfer):
    message = mail()
    message.set_content(OWN.replace("is ", "is \n"), charset=charset, cte=transfer, params={"format": "flowed"})
    message.add_alternative("<p>Walrus</p>", subtype="html")
    message.add_attachment("Walrus")
    message.add_attachment(mail("Walrus", sender=BO))
    assert parse_mail(bytes(message).replace(b"\n", b"\r\n")).text == OWN


def test_of_a_mixed_mailbox_only_the_owners_mail_is_taken_from_each_address(tmp_path):
    box = mbox_of(
        tmp_path / "All mail",
        mail("From here it is easy."),
        mail("It is sent.", sender="Ann Lee <lee@example.net>", to="cy@example.org"),
        *(mail("Walrus", sender=BO, to=ANN, Received="by example.com") for _ in range(5)),
        mail("Walrus", sender="cy@example.org", to=ANN),
    )
    texts, notes = collected(box)
    assert texts == ["From here it is easy.", "It is sent."]
    assert "others wrote them: 6" in notes


def test_an_inbox_gives_nothing_though_one_person_wrote_it_all(tmp_path):
    box = mbox_of(tmp_path / "Inbox", *(mail("Walrus", sender=BO, to=ANN, Received="by example.com") for _ in range(3)))
    assert collected(box)[0] == []


def test_the_users_own_lines_above_a_quote_stay():
    own = "Date: Monday\nSubject: the budget\n+44 113 496 0000"
    assert parse_mail(bytes(mail(f"{own}\nOn Monday, Bo wrote:\n> Walrus\n"))).text == own


@pytest.mark.parametrize("recipients", [[ANN, "undisclosed-recipients:;"], [ANN, "lee@example.net"]])
def test_a_sender_whose_mail_was_all_delivered_here_is_not_taken_for_the_user(tmp_path, recipients):
    box = mbox_of(tmp_path / "Inbox", *(mail("Walrus", sender=BO, to=to, Received="by x") for to in recipients))
    with pytest.raises(UserError, match="which sender is you"):
        collected(box)


def test_but_one_who_writes_to_many_is_and_drafts_are_left_out(tmp_path):
    sent = [mail(to=f"{name}@example.org", Received="by x") for name in "abcde"]
    box = mbox_of(tmp_path / "Sent", *sent, mail("Walrus", X_Gmail_Labels="Drafts"))
    assert list(filter(None, collected(box)[0])) == [OWN] * 5


def test_where_the_mail_does_not_say_whose_it_is_the_user_is_asked(tmp_path):
    box = mbox_of(tmp_path / "Thread", mail(), mail("Walrus", sender=BO, to=ANN))
    with pytest.raises(UserError, match="--from"):
        collected(box)
    assert collected(box, ["ANN@example.com"])[0] == [OWN]


def test_a_folder_gives_its_texts_documents_and_mail_and_notes_the_rest(tmp_path):
    (tmp_path / "cur").mkdir()
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/notes.txt").write_text("Walrus")
    (tmp_path / "a.txt").write_bytes("From me to you.".encode("utf-16"))
    (tmp_path / "b.md").write_bytes(b"\0\1\2")
    (tmp_path / "c.png").write_bytes(b"\x89PNG")
    for name in ("cur/1700:2,S", "copy.eml"):
        (tmp_path / name).write_bytes(bytes(mail(Message_ID="<1@example.com>")))
    with zipfile.ZipFile(tmp_path / "d.docx", "w") as document:
        runs = "<w:r><w:t>It is re</w:t></w:r><w:r><w:delText>Walrus</w:delText><w:t>ady.</w:t></w:r>"
        document.writestr("word/document.xml", f"<w:body><w:p>{runs}</w:p></w:body>")
    texts, notes = collected(tmp_path)
    assert sorted(texts) == ["From me to you.", "It is ready.", OWN]
    assert "b.md is not text" in notes
    assert "1 file of other kinds, such as c.png." in notes

"""`snippets`, `words import`, and `learn` on sent mail."""

import json

from tests.personal.test_mail import mail, mbox_of

SIGNATURE = "Kind regards,\nSiobhan Okafor"


def first_suggestion(profile, before):
    (answer,) = profile.jsonl("predict", "--model", "instant", lines=[{"before": before}])
    return answer["suggestions"][0]


def test_a_snippet_is_added_listed_predicted_replaced_and_removed(bare_profile):
    run = bare_profile.run
    assert run("snippets", "add", ":sig", "-", stdin=SIGNATURE.replace("\n", "\r\n") + "\r\n").returncode == 0
    assert run("snippets").stdout.decode() == ":sig\tKind regards, ↵ Siobhan Okafor\n"
    assert json.loads(run("snippets", "--jsonl").stdout) == {"trigger": ":sig", "text": SIGNATURE}
    assert first_suggestion(bare_profile, "Bye :sig") == {"text": SIGNATURE, "probability": 1.0, "replaces": ":sig"}
    assert len(run("predict", "--model", "instant", "-n", "2", ":sig").stdout.splitlines()) == 2
    assert SIGNATURE in run("snippets", "add", ":sig", "Ann").stdout.decode()
    assert "quotation marks" in run("snippets", "add", ":sig", "Ann", "Lee").message
    assert run("snippets", "remove", ":sig").returncode == 0
    assert "Not among your snippets: :sig" in run("snippets", "remove", ":sig").message


def test_imports_take_standard_input_and_say_what_they_skipped(bare_profile):
    words = bare_profile.run("words", "import", stdin="Jean-Luc\nB2B\n---\nann@example.com\n".encode("utf-16"))
    assert words.stdout.decode() == "Took 3 entries, and skipped 1.\nSkipped line 3: '---' does not look like a term.\n"
    assert first_suggestion(bare_profile, "Write to ann@e")["text"] == "ann@example.com"
    espanso = "matches: [{trigger: ':ip', replace: x, vars: [{name: out, type: shell}]}, {trigger: ':a', replace: b}]"
    snippets = bare_profile.run("snippets", "import", "-", stdin=espanso)
    assert snippets.stdout.decode() == "Took 1 snippet, and skipped 1.\nSkipped ':ip': It runs a command.\n"


def test_sent_mail_teaches_its_signature_once_and_nothing_that_it_quotes(bare_profile):
    quote = "On Monday, Bo wrote:\n> I saw Thandeka at {}.\n> See you at the zoo."
    bodies = [f"It is at {time}.\n\n{SIGNATURE}\n\n{quote.format(time)}" for time in ("noon", "one", "two", "ten")]
    mbox_of(bare_profile.folder / "Sent", *map(mail, bodies))
    reports = bare_profile.run("learn", "--jsonl", "--model", "instant", "Sent").stdout.splitlines()
    assert json.loads(reports[0]) == {
        "stage": "reading",
        "done": 0,
        "total": (bare_profile.folder / "Sent").stat().st_size,
    }
    assert json.loads(reports[-1])["lines"] == 2
    assert first_suggestion(bare_profile, "Kind regards,\n")["text"] == "Siobhan Okafor"
    export = bare_profile.run("words", "export").stdout
    assert not [word for word in (b"thandeka", b"zoo", b"walrus", b"example", b"monday") if word in export.lower()]
    assert (
        b"have not changed since they were learned: 4" in bare_profile.run("learn", "--model", "instant", "Sent").stdout
    )
    assert bare_profile.run("words", "export").stdout == export

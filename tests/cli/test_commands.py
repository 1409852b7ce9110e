"""The commands, run as a user runs them, with no display."""

import json
import sqlite3
from contextlib import closing

import pytest

from assistant.program import VERSION


def suggested_words(answer):
    return [suggestion["text"] for suggestion in answer["suggestions"]]


def test_version(bare_profile):
    result = bare_profile.run("--version")
    assert result.returncode == 0
    assert result.stdout.decode() == f"typing-assistant {VERSION}\n"


def test_predict(profile):
    assert profile.run("predict", "I will call you tomo").stdout.startswith(b"tomorrow\t")
    (line,) = profile.run("predict", "-n", "1", stdin="Thank you very \n").stdout.splitlines()
    assert line.startswith(b"much\t")


def test_predict_leaves_out_words_that_the_typist_has_passed_over(profile):
    lines = [{"before": before, "id": 1} for before in ("Thank you very m", "Thank you very mu", "Thank you very mu")]
    first, typed_on, afresh = map(suggested_words, profile.jsonl("predict", lines=lines))
    assert first[0] == afresh[0] == "much"
    assert len(typed_on) == 3
    assert not set(first) & set(typed_on)


def test_predict_takes_the_message_that_is_answered_and_a_quote_after_the_caret(profile):
    message = "Could you ask Zorvanek?"
    more_fields = [{"context": message}, {"after": f"\n> {message}"}, {"context": None, "after": ""}]
    answers = profile.jsonl("predict", lines=[{"before": "I asked Zo", **fields} for fields in more_fields])
    assert ["Zorvanek" in suggested_words(answer) for answer in answers] == [True, True, False]
    refused = profile.run("predict", "--jsonl", stdin='{"before": "I", "context": ["Hello"]}')
    assert json.loads(refused.stdout) == {"error": 'Line 1: The field "context" is not a string.'}


def test_guard(profile):
    assert profile.run("guard", "It is now open.", "It is not open.").stdout.decode() == (
        "refuse: “now” → “not” changes a negation.\n"
    )
    (answer,) = profile.jsonl("guard", lines=[{"typed": "I am nto going.", "proposed": "I am not going."}])
    assert answer == {"verdict": "apply", "reason": "“nto” → “not” repairs a misspelling."}


def test_a_bad_line_gets_an_error_and_the_rest_go_on(bare_profile):
    good = b'{"before": "tomorr"}'
    bad = [
        b"{oops",
        b"[1]",
        b"{}",
        b'{"before": 3}',
        b"\x81",
        b'{"before": "\\ud800"}',
        b"[" * 100_000,
        b"x" * 5_000_000,
    ]
    stdin = b"\xef\xbb\xbf" + b"\r\n".join([good, b"", *bad, good])
    result = bare_profile.run("predict", "--jsonl", "--model", "instant", stdin=stdin)
    first, *errors, last = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1
    assert first == last
    assert last["suggestions"][0]["text"] == "tomorrow"
    causes = ["not JSON", "not a JSON object", "missing", "not a string", "UTF-8", "Unicode", "nested", "limit"]
    for number, (answer, cause) in enumerate(zip(errors, causes, strict=True), 3):
        assert answer["error"].startswith(f"Line {number}: ")
        assert cause in answer["error"]


def test_config(bare_profile):
    assert bare_profile.run("config", "autocorrect").stdout == b"false\n"
    assert bare_profile.run("config", "autocorrect", "true").returncode == 0
    assert b"autocorrect = true" in bare_profile.run("config").stdout
    lines = [{"key": "suggestions", "value": 5}, {"key": "autocorrect"}, {}]
    saved, read, everything = bare_profile.jsonl("config", lines=lines)
    assert saved["value"] == 5
    assert read["value"] is True
    assert everything["settings"]["suggestions"] == 5


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        ([], {}, "DISPLAY is not set"),
        ([], {"DISPLAY": "/no/such/socket:0"}, "cannot be opened"),
        ([], {"XDG_SESSION_TYPE": "wayland", "QT_QPA_PLATFORM": "xcb"}, "Wayland"),
        (["--model", "fsat"], {}, "no model 'fsat'"),
        (["predict", "--model", "fsat", "a"], {}, "no model 'fsat'"),
        (["config", "model", "fsat"], {}, "no model 'fsat'"),
        (["config", "colour", "red"], {}, "no setting 'colour'"),
        (["models", "remove", "accurate"], {}, "not on this computer"),
        (["correct", "missing.txt"], {}, "missing.txt"),
        (["guard", "one"], {}, "both TYPED and PROPOSED"),
        (["words", "add", "two\nlines"], {}, "not a term"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(bare_profile, arguments, environment, cause):
    result = bare_profile.run(*arguments, **environment)
    assert result.returncode == 1
    assert result.stdout == b""
    assert cause in result.message
    assert not any(bare_profile.folder.iterdir())


@pytest.mark.parametrize("arguments", [[], ["predict", "a"], ["config", "autocorrect", "true"]])
def test_a_broken_settings_file_is_named_and_kept(bare_profile, arguments):
    bare_profile.settings.parent.mkdir(parents=True)
    bare_profile.settings.write_text("model = fast\n")
    result = bare_profile.run(*arguments)
    assert result.returncode == 1
    assert f"{bare_profile.settings} is broken" in result.message
    assert bare_profile.settings.read_text() == "model = fast\n"


def test_a_word_in_the_dictionary_is_left_alone_until_it_is_forgotten(profile):
    text = "We sell the best coffe in town."
    assert profile.run("words", "add", "Coffe").returncode == 0
    assert profile.run("correct", stdin=text).stdout.decode() == text
    assert profile.run("words", "forget", "coffe").returncode == 0
    assert b"coffee" in profile.run("correct", stdin=text).stdout


def test_words_from_a_newer_version_are_refused_and_kept(bare_profile):
    bare_profile.run("words", "add", "Okafor")
    (path,) = bare_profile.folder.rglob("words.sqlite3")
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "upgrade" in bare_profile.run("words", "add", "Siobhan").message
    assert path.read_bytes() == before


def test_predict_and_correct_store_nothing_and_the_runtime_keeps_no_telemetry(bare_profile, stored):
    models = bare_profile.cache / "typing-assistant/models"
    models.mkdir(parents=True)
    (models / stored.home.name).symlink_to(stored.home)
    before = set(bare_profile.folder.rglob("*"))
    assert bare_profile.run("predict", "tomo").returncode == 0
    assert bare_profile.run("correct", stdin="teh end").returncode == 0
    assert set(bare_profile.folder.rglob("*")) == before

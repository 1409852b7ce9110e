"""Snippets: their dates, what may be stored, and the files that they are imported from."""

import plistlib
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.errors import UserError
from assistant.personal.importing.snippet_files import read_snippets
from assistant.personal.snippet_dates import as_plain_text, with_dates
from assistant.personal.snippets import MOST_SNIPPET_CHARACTERS, Snippet

NOW = datetime(2027, 3, 9, 14, 5)


def read(data):
    """The text that each trigger gives at `NOW`, and the reason for each that is skipped."""
    imported = read_snippets(data if isinstance(data, bytes) else data.encode(), "mine.yml")
    return {each.trigger: with_dates(each.text, NOW) for each in imported.entries}, dict(imported.skipped)


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("On {date}.", "On 9 March 2027."),
        ("{date:%d/%m/%Y} at {date:%-I:%M %p}", "09/03/2027 at 2:05 PM"),
        ("{date+23:%a %e %b} {date-1:%F}", "Thu  1 Apr 2027-03-08"),
        (r"\{date} {name} {{x}} 100%", "{date} {name} {{x}} 100%"),
    ],
)
def test_a_date_is_filled_in(text, filled):
    assert with_dates(text, NOW) == filled


@given(st.lists(st.sampled_from(["{date}", "{date:%Q}", "\\", "{", "}", "date", "+1", " "])).map("".join))
def test_any_text_can_be_kept_as_it_is(text):
    assert with_dates(as_plain_text(text), NOW) == text


@pytest.mark.parametrize(
    ("trigger", "text", "cause"),
    [
        (" ", "Ann", "A trigger has"),
        ("a\nb", "Ann", "A trigger has"),
        (":x", " \n", "empty"),
        (":x", "a" * (MOST_SNIPPET_CHARACTERS + 1), "limit"),
        (":x", "a\x1b[2J", r"U\+001B"),
        (":x", "{date:%Q}", "%Q"),
    ],
)
def test_what_cannot_be_typed_is_refused(trigger, text, cause):
    with pytest.raises(UserError, match=cause):
        Snippet.checked(trigger, text)


def test_espansos_texts_and_dates_are_taken():
    snippets, skipped = read(
        r"""
        global_vars:
          - {name: me, type: echo, params: {echo: Ann Lee}}
        matches:
          - triggers: [":bye", ":ttfn"]
            replace: |-
              Yours,
              {{ me }}
          - trigger: ":due"
            replace: "By {{day}}"
            vars: [{name: day, type: date, params: {format: "%A", offset: 86400}}]
          - {trigger: 007, replace: no}
          - {trigger: ":f", replace: 'f"{date}" $|$\{\{x\}\} $(ls)'}
        """
    )
    assert snippets == {
        ":bye": "Yours,\nAnn Lee",
        ":ttfn": "Yours,\nAnn Lee",
        ":due": "By Wednesday",
        "007": "no",
        ":f": 'f"{date}" {{x}} $(ls)',
    }
    assert skipped == {}


def test_what_would_run_or_ask_is_skipped_by_name_and_nothing_runs(tmp_path):
    snippets, skipped = read(
        f"""
        global_vars:
          - {{name: host, type: script, params: {{args: [touch, {tmp_path}/ran]}}}}
        matches:
          - {{trigger: ":ip", replace: "x", vars: [{{name: out, type: shell, params: {{cmd: touch {tmp_path}/ran}}}}]}}
          - {{trigger: ":host", replace: "{{{{host}}}}"}}
          - {{trigger: ":clip", replace: "{{{{c}}}}", vars: [{{name: c, type: clipboard}}]}}
          - {{trigger: ":who", replace: "{{{{elsewhere}}}}"}}
          - {{trigger: ":form", form: "Hi [[name]]"}}
          - {{regex: ":hi(.*)", replace: Hi}}
          - {{trigger: ":tag", replace: !!python/object/apply:os.system [touch {tmp_path}/ran]}}
          - {{trigger: ":ok", replace: fine}}
        """
    )
    assert snippets == {":ok": "fine"}
    assert list(skipped) == ["':ip'", "':host'", "':clip'", "':who'", "':form'", "':hi(.*)'", "':tag'"]
    assert skipped["':ip'"] == skipped["':host'"] == "It runs a command."
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "data",
    [
        "# Gboard Dictionary version:1\r\n\tVorn\ten-GB\r\nbrb\tbe right back {date}\ten-GB\r\n",
        plistlib.dumps([{"shortcut": "brb", "phrase": "be right back {date}"}]),
        plistlib.dumps([{"shortcut": "brb", "phrase": "be right back {date}"}], fmt=plistlib.FMT_BINARY),
        '{"text": "Vorn", "added": true}\n{"text": "be right back \\\\{date}", "trigger": "brb"}\n',
    ],
    ids=["Gboard", "Apple", "Apple, binary", "our export"],
)
def test_a_phones_shortcuts_are_taken_as_plain_text(data):
    assert read(data) == ({"brb": "be right back {date}"}, {})


@pytest.mark.parametrize(
    "data",
    [
        "",
        "Vorn\n",
        "matches: [\n",
        "[" * 5000,
        'matches: "\\U00110000"',
        "<plist><array>",
        b"bplist00",
        plistlib.dumps({"a": 1}),
    ],
    ids=lambda data: ascii(data[:10]),
)
def test_another_kind_of_file_is_refused_by_name(data):
    with pytest.raises(UserError, match=r"^mine\.yml is not"):
        read(data)


def test_an_import_replaces_no_snippet(store):
    store.save_snippet(Snippet(":a", "mine"))
    outcome = store.take(read_snippets(b"matches: [{trigger: ':a', replace: x}, {trigger: ':b', replace: y}]", "file"))
    assert store.snippets.listed() == [Snippet(":a", "mine"), Snippet(":b", "y")]
    assert outcome.summary("snippet", "snippets") == "Took 1 snippet, and skipped 1."


def test_a_removed_snippet_leaves_no_trace(store):
    store.save_snippet(Snippet(":a", "12 Walrus Lane"))
    assert store.remove_snippets([":a", ":b"]) == [":b"]
    assert b"alrus" not in store.path.read_bytes()

"""`correct` on files as people really save them."""

import json
import subprocess

import pytest

DOCUMENT = """\
# Notes 😀

We {received} your parcel.\tIt’s in {the} hall.\x20\x20

```python
recieved = teh(yuor)  # teh
```

\tRun `teh yuor` to see {the} list at https://example.com/recieved.
Cafe\u0301 au lait\u00a0is {definitely} the best"""
TYPED = DOCUMENT.format(received="recieved", the="teh", definitely="definately")
MEANT = DOCUMENT.format(received="received", the="the", definitely="definitely")


@pytest.mark.parametrize(
    "save",
    [lambda text: text.encode(), lambda text: (text + "\n\n").replace("\n", "\r\n").encode("utf-8-sig")],
    ids=["plain", "BOM and CRLF"],
)
def test_every_byte_outside_a_fix_survives(profile, save):
    path = profile.folder / "notes.md"
    path.write_bytes(save(TYPED))
    assert profile.run("correct", "notes.md", LC_ALL="C").stdout == save(MEANT)
    assert path.read_bytes() == save(TYPED)

    diff = profile.run("correct", "--diff", "notes.md").stdout
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], input=diff, cwd=profile.folder, check=True)
    assert path.read_bytes() == save(MEANT)


def test_edits_count_code_points_and_sure_keeps_only_apply(profile):
    lines = [{"typed": "😀 I got teh letter form the bank."}]
    (everything,) = profile.jsonl("correct", lines=lines)
    (sure,) = profile.jsonl("correct", "--sure", lines=lines)
    fields = ("start", "end", "replacement", "kind", "rule", "verdict")
    assert [tuple(edit[field] for field in fields) for edit in everything["edits"]] == [
        (8, 11, "the", "spelling", "misspelling", "apply"),
        (19, 23, "from", "real-word", "homophone", "propose"),
    ]
    assert sure["corrected"] == "😀 I got the letter form the bank."


@pytest.mark.parametrize(("encoding", "bom"), [("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff"), ("cp1252", "")])
def test_a_file_keeps_its_encoding(profile, encoding, bom):
    typed = f"{bom}It’s in teh café.\r\nSo is Zoë.\n".encode(encoding)
    meant = f"{bom}It’s in the café.\r\nSo is Zoë.\n".encode(encoding)
    (profile.folder / "old.txt").write_bytes(typed)
    assert profile.run("correct", "old.txt").stdout == meant
    assert profile.run("correct", stdin=typed).stdout == meant
    diff_encoding = "utf-8" if bom else encoding
    assert "+It’s in the café.\r\n".encode(diff_encoding) in profile.run("correct", "--diff", "old.txt").stdout


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_json_lines_as_windows_saves_them(profile, encoding):
    result = profile.run("correct", "--jsonl", stdin=('{"typed": "It’s in teh café."}\r\n' * 2).encode(encoding))
    assert [json.loads(line)["corrected"] for line in result.stdout.splitlines()] == ["It’s in the café."] * 2


def test_a_file_that_is_no_text_is_refused_with_advice(bare_profile):
    (bare_profile.folder / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0\0\0")
    result = bare_profile.run("correct", "old.doc")
    assert (result.returncode, result.stdout) == (1, b"")
    assert "old.doc is not text in UTF-8" in result.message


def test_a_file_past_the_limit_is_refused_before_the_model_loads(bare_profile):
    assert "limit of 20 MB" in bare_profile.run("correct", stdin=b"a " * 10_000_001).message

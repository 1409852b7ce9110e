"""`correct` on files as people really save them."""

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
    (bold,), (sure,) = profile.jsonl("correct", lines=lines), profile.jsonl("correct", "--sure", lines=lines)
    fields = "start", "end", "replacement", "kind", "verdict"
    assert [tuple(edit[field] for field in fields) for edit in bold["edits"]] == [
        (8, 11, "the", "spelling", "apply"),
        (19, 23, "from", "real-word", "propose"),
    ]
    assert sure["corrected"] == "😀 I got the letter form the bank."


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_file_that_is_not_utf_8_is_refused_with_the_cure(bare_profile, encoding):
    (bare_profile.folder / "old.txt").write_bytes("teh café".encode(encoding))
    result = bare_profile.run("correct", "old.txt")
    assert (result.returncode, result.stdout) == (1, b"")
    assert "old.txt is not UTF-8 text (line 1). Save it as" in result.message


def test_a_file_past_the_limit_is_refused_before_the_model_loads(bare_profile):
    assert "limit of 20 MB" in bare_profile.run("correct", stdin=b"a " * 10_000_001).message

"""Files as people save them are read alike, and written back as they were."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.cli import streams
from assistant.errors import UserError
from assistant.storage.document import MOST_DOCUMENT_CHARACTERS, Document
from assistant.storage.encodings import Encoding, decode
from assistant.storage.saved_text import SavedText

ENCODINGS = [
    Encoding("UTF-8"),
    Encoding("UTF-8", has_bom=True),
    Encoding("UTF-16-LE", has_bom=True),
    Encoding("UTF-16-BE", has_bom=True),
    Encoding("Windows-1252"),
]


@pytest.mark.parametrize("encoding", ENCODINGS, ids=str)
@pytest.mark.parametrize("text", ["é", "°C", "“a”", "£5 €6 ±½", "It’s a café – really…\r\n", "<meta charset=latin1> ñ"])
def test_even_a_short_text_is_read_rightly(encoding, text):
    assert decode(encoding.encode(text), "it") == (text, encoding)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "it") == (text, Encoding())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("café".encode("utf-16-le"), "UTF-16 with a BOM"),
        ("café".encode("utf-16")[:-1], "is not text"),
        ("café".encode("utf-32"), "is not text"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not text"),
        ("café ".encode() + "café".encode("cp1252"), "partly UTF-8"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_cause(data, cause):
    with pytest.raises(UserError, match=f"^notes.txt.*{cause}"):
        decode(data, "notes.txt")


@pytest.mark.parametrize("encoding", ENCODINGS, ids=str)
def test_a_corpus_is_cut_into_pieces_only_between_words(tmp_path, monkeypatch, encoding):
    monkeypatch.setattr(streams, "PIECE_BYTES", 40)
    text = "".join(f"{'café ' * count}it’s\n" for count in range(30)) + "the end "
    (tmp_path / "corpus").write_bytes(encoding.encode(text))
    pieces = list(streams.read_pieces(str(tmp_path / "corpus")))
    assert "".join(pieces) == text
    assert len(pieces) > 10
    assert all(piece[-1].isspace() for piece in pieces)


@pytest.mark.parametrize(
    ("text", "exact"),
    [
        ("a\nb\nc\nd\ne", "a\r\nb\nc\rd\r\ne"),
        ("a\nB!\nc\nd\ne", "a\r\nB!\nc\rd\r\ne"),
        ("new\na\nb\nc\nd\ne\n", "new\r\na\r\nb\nc\rd\r\ne\r\n"),
        ("b\nc\n", "b\nc\r"),
    ],
)
def test_each_line_keeps_its_own_end(text, exact):
    assert SavedText("a\r\nb\nc\rd\r\ne").changed_to(text).exact == exact


@given(st.text("ab\r\n", max_size=12), st.text("ab\n", max_size=12))
def test_whatever_the_line_ends_a_text_reads_as_it_was_written(old, new):
    saved = SavedText(old)
    assert saved.changed_to(saved.text).exact == old
    assert saved.changed_to(new).text == new


def test_the_longest_text_that_the_pad_saves_opens_again_and_a_longer_one_is_not_saved(tmp_path):
    document = Document(tmp_path / "long.txt")
    document.write("é" * MOST_DOCUMENT_CHARACTERS, Encoding())
    for text in ("é" * (MOST_DOCUMENT_CHARACTERS + 1), "a\0b"):
        with pytest.raises(UserError, match="Nothing was saved"):
            document.write(text, Encoding())
    assert len(Document(document.path).read()) == MOST_DOCUMENT_CHARACTERS

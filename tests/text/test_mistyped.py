"""A word with one wrong key is one word, and an identifier is none."""

import pytest

from assistant.text.mistyped import looks_mistyped
from assistant.text.prose import prose_words


def words(text):
    return [word.text for word in prose_words(text)]


@pytest.mark.parametrize(
    "word", "y0ur Y0ur imp0rtant wor4d f0r th3 Wh0 d0n't you’4e don;t I;m peop;e tHANKS tHE wE dON'T sTRONG".split()
)
def test_a_mistyped_word_is_one_word(word):
    assert words(f"See ({word}), or {word}.") == ["See", word, "or", word]
    assert looks_mistyped(word)


@pytest.mark.parametrize(
    "identifier",
    [
        *"IPv4 utf8 sha256 mp3 pip3 3rd 5mg B2B x86 h3 getUserId iPhone mW mA pH kWh mRNA gRPC".split(),
        *"a1b2c y0ur_name y0ur.txt @y0ur y0ur() /y0ur y0ur-f1le `y0ur`".split(),
    ],
)
def test_an_identifier_is_no_word(identifier):
    assert words(f"See {identifier} now") == ["See", "now"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("well-kn0wn", "well kn0wn"), ("a;b;c", "a b c"), ("one; two;", "one two"), ("one;Two", "one Two")],
)
def test_where_such_a_word_ends(text, expected):
    assert words(text) == expected.split()


@pytest.mark.parametrize("word", ["your", "Your", "YOUR", "don't", "I", "a", "THe"])
def test_other_words_do_not_look_mistyped(word):
    assert not looks_mistyped(word)

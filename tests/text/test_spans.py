"""Where prose, sentences and the begun word lie in a text."""

import pytest

from assistant.text.prose import prose_words
from assistant.text.sentences import at_sentence_start, find_sentences
from assistant.text.words import begun_word


@pytest.mark.parametrize(
    "literal",
    [
        *"http://example.com/teh www.teh.org teh@example.com /usr/teh ~/teh C:\\teh teh.txt .teh @teh #teh".split(),
        *"teh_len getTeh teh2 --teh $teh teh() <teh> {teh} %teh% :teh: teh=1 &teh; std::teh __teh__".split(),
        "`teh wrod`",
        "``a ` teh``",
        "<code>teh wrod</code>",
        '<a title="teh wrod">',
        "teh = wrod",
    ],
)
def test_a_literal_holds_no_prose(literal):
    assert [word.text for word in prose_words(f"See {literal}, or not")] == ["See", "or", "not"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a\n```py\nteh\n\nteh\n```\nb", "a b"),
        ("a\r\n~~~\r\nteh\r\n```\r\n~~~\r\nb", "a b"),
        ("\ufeff```\nteh\n```\nb", "b"),
        ("a\n\n    teh wrod\n    more\nb", "a b"),
        ("a\n\n\tIndented prose", "a Indented prose"),
        ("- a\n    - b", "a b"),
        ("$ git sttaus\nb", "b"),
        ("**bold** _slanted_ (aside) “quoted” well-known it’s", "bold slanted aside quoted well known it’s"),
        ("[a link](http://example.com/teh) here", "a link here"),
        ("See [docs][teh].\n\n[teh]: http://example.com", "See docs"),
        ("x" * 33 + " b", "b"),
    ],
)
def test_prose_is_found_around_markup(text, words):
    assert [word.text for word in prose_words(text)] == words.split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["One.", "Two!", "Three?"],
        ["Dr. Who met J. Smith, e.g. at 3.30 p.m. today."],
        ['He said "Go."', "She went... slowly"],
    ],
)
def test_a_text_is_divided_into_its_sentences(sentences):
    text = "  ".join(sentences)
    assert [text[start:end] for start, end in find_sentences(text)] == sentences


@pytest.mark.parametrize("before", ["", "One\n  ", "One. ", 'He said "Go!" '])
def test_a_sentence_starts_with_a_line_or_after_an_ending(before):
    assert at_sentence_start(before)


@pytest.mark.parametrize("before", ["One ", "One, ", "Ask Dr. ", "Well... "])
def test_no_sentence_starts_elsewhere(before):
    assert not at_sentence_start(before)


@pytest.mark.parametrize(
    ("before", "word"), [("", ""), ("a b ", ""), ("I don’", "don’"), ("(café", "café"), ("say 'hel", "hel"), ("a,", "")]
)
def test_the_begun_word(before, word):
    assert begun_word(before) == word

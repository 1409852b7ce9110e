"""The choice between "a" and "an"."""

import pytest

from assistant.correction.rules.order import grammar_options
from assistant.correction.word_in_context import WordInContext
from assistant.english.articles import articles_before
from assistant.text.prose import prose_words

AFTER_A = """
    honeymoon unanimous one-off European ewe union unidirectional uranium user utility Ukrainian year house OneDrive
    USB UFO UK US UN BBC PDFs HUNDRED U-turn T-shirt B2B 100 180 110th 1,100 7 $5 1.8 118
"""
AFTER_AN = """
    hour heir honest honourable unimportant uninvited unarmed umbrella urgent usher onerous apple iPhone
    MRI FBI HTML NGOs EU MP API X-ray n-gram mRNA MP3 F 8-hour 11-year 18th 80 800 11,000 18000 11.5 $8
"""
AFTER_EITHER = "SQL FAQ NASA LED URL SUV NY historic herb hotel 1800 1/8 0 mri hr MHz xqzzy ( é"


@pytest.mark.parametrize(
    ("texts", "articles"),
    [(AFTER_A, {"a"}), (AFTER_AN, {"an"}), (AFTER_EITHER, {"a", "an"})],
    ids=["a", "an", "either"],
)
def test_the_article_follows_the_sound(lexicon, texts, articles):
    found = {text: set(articles_before(f"{text} thing", lexicon)) for text in texts.split()}
    assert found == dict.fromkeys(texts.split(), articles)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("an USB stick", ["a"]),
        ("a MRI scan", ["an"]),
        ("a 8-hour shift", ["an"]),
        ("an 100 metres", ["a"]),
        ("a\r\napple", ["an"]),
        ("a honeymoon", []),
        ("a unanimous vote", []),
        ("a SQL query", []),
        ("an SQL query", []),
        ("a is small", []),
        ("a, apple", []),
        ("a\n\napple", []),
        ("an ", []),
    ],
)
def test_grammar_proposes_the_other_article_only_where_this_one_is_wrong(lexicon, text, options):
    article = WordInContext(text, list(prose_words(text)), 0)
    assert [form for form, _ in grammar_options(article, lexicon)] == options

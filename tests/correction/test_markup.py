"""A glaring typo is fixed in the writer's prose, and nowhere else."""

import pytest

from assistant.correction.rewrite import judge_rewrite, worst
from tests.correction.marked_text import corrected

# "TYPO" is in the writer's prose, and every "teh" is not.
DOCUMENTS = {
    "html": '<p class="teh box"\n   id="teh">We got TYPO parcel.</p>\n<p>Run <code>\nadd teh file\n</code> now.</p>',
    "markdown": '+++\ntags = ["teh"]\n+++\nRead TYPO guide at [this page][teh] or [teh].\n\n[teh]: /a "teh title"',
    "latex": "We add TYPO numbers $a + teh$ as in \\cite{teh}.\n\\begin{verbatim}\nadd teh file\n\\end{verbatim}",
    "pipes": "| name | note |\n|---|---|\n| teh | She has paid for TYPO room. |",
    "tabs": "name\tnote\nteh\tShe has paid for TYPO room.",
    "commas": "first,last,note\nwei,teh,She has paid for TYPO room.",
    "quotes": "> I sent teh parcel.\n\nWe got TYPO parcel, but not the infor-\nmation.",
    "reply": "We got TYPO parcel.\n\n-----Original Message-----\nSubject: teh parcel\n\nI sent teh parcel.",
}


@pytest.mark.parametrize("document", DOCUMENTS.values(), ids=DOCUMENTS)
def test_only_prose_is_corrected(corrector, document):
    typed = document.replace("TYPO", "teh")
    assert corrected(corrector, typed) == document.replace("TYPO", "the")


@pytest.mark.parametrize(
    ("typed", "old", "new", "reason"),
    [
        ("It draws 5 mW at most.", "mW", "MW", "a unit"),
        ("Take 5mg a day.", "5mg", "5g", "a unit"),
        ("> I sent teh parcel.", "teh", "the", "quoted text"),
        ("Let $a + teh + b$ be small.", "teh", "the", "maths"),
        ('See <a title="in teh box">this</a>.', "teh", "the", "markup"),
        ("| wei | teh |", "teh", "the", "a table cell"),
        ("Ask about the iPhone.", "iPhone", "phone", "a name or an identifier"),
    ],
)
def test_the_guard_names_the_literal_that_a_rewrite_changes(corrector, typed, old, new, reason):
    verdict, given_reason = worst(judge_rewrite(corrector, typed, typed.replace(old, new)))
    assert verdict == "refuse"
    assert reason in given_reason

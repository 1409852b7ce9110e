"""What the guard refuses in a fix of grammar, whatever the scores. No model has a say in these tests."""

import math

import pytest

from assistant.correction.fix import SENTENCE_KINDS
from assistant.correction.grammar.sentence import Sentence
from assistant.correction.guard.grammar_meaning import objection_to
from assistant.correction.guard.reasons import Reason
from assistant.correction.passages import find_passages
from tests.correction.marked_text import sides


def objections(corrector, marked):
    """Returns the guard's objection to each candidate that makes the marked change."""
    typed, meant = sides(marked)
    sentence = Sentence(next(find_passages(typed)), [], corrector.lexicon)
    candidates = corrector.grammar.candidates(sentence, -math.inf, SENTENCE_KINDS)
    return {objection_to(candidate) for candidate in candidates if sentence.text(candidate.edit) == meant}


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("He [is>was] a friend that I met last year.", Reason.CHANGES_TENSE),
        ("He [is>was] a friend I met last year.", Reason.CHANGES_TENSE),
        ("He [is>was] a painter born in 1990.", Reason.CHANGES_TENSE),
        ("I was born in 1990 and I [am>was] in Paris.", Reason.CHANGES_TENSE),
        ("I [>have ]lived in Paris.", Reason.CHANGES_TENSE),
        ("People say it [cost>costs] a lot.", Reason.CHANGES_TENSE),
        ("Here [most >]older people dislike it.", Reason.CHANGES_QUANTIFIER),
        ("We need [more >]younger people.", Reason.CHANGES_QUANTIFIER),
        ("I have [a >]very little money.", Reason.CHANGES_QUANTIFIER),
        ("It costs [about >]five dollars.", Reason.CHANGES_RELATION),
        ("Prices rose [>to ]5 percent.", Reason.CHANGES_RELATION),
        ("Send it [by>on] Monday.", Reason.CHANGES_RELATION),
        ("We flew [to>from] the island.", Reason.CHANGES_RELATION),
        ("There are [two>too] many.", Reason.CHANGES_NUMBER),
        ("When can we eat[>,] grandma?", Reason.CHANGES_GROUPING),
    ],
)
def test_a_change_of_meaning_has_an_objection(corrector, marked, reason):
    assert objections(corrector, marked) == {reason}


@pytest.mark.parametrize(
    "marked",
    [
        "Yesterday he [is>was] very tired.",
        "He [is>was] very tired last night.",
        "When I was young, I [have>had] a dog.",
        "I [have>had] a dog when I was young.",
        "This is the [most >]biggest one.",
        "Where [you bought>did you buy] it?",
    ],
)
def test_a_repair_has_none(corrector, marked):
    assert objections(corrector, marked) == {None}


@pytest.mark.parametrize(
    "text",
    [
        "Yesterday I have been, however, more better to be in 2³ of these informations since",
        "Where is she not a the most big that who does it will has .",
    ],
)
def test_every_rule_copes_with_a_sentence_that_is_cut_anywhere(corrector, text):
    words = text.split()
    for count in range(1, len(words)):
        for part in (words[:count], words[count:]):
            for passage in find_passages(" ".join(part)):
                sentence = Sentence(passage, [], corrector.lexicon)
                for candidate in corrector.grammar.candidates(sentence, -math.inf, SENTENCE_KINDS):
                    assert objection_to(candidate) in (None, *Reason)
                    assert sentence.text(candidate.edit) != ""

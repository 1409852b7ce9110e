"""From given odds to a verdict, with no language model."""

import pytest

from assistant.correction.fix import Evidence, Fit, Kind, Proposal
from assistant.correction.guard.odds import Odds
from assistant.correction.guard.rules import MeaningRules
from assistant.correction.guard.verdicts import Guard
from assistant.correction.passages import find_passages
from assistant.correction.spelling import speller_for
from assistant.correction.writer import WriterRecord

WEAK_SPELLER = WriterRecord(words=20, misspelt=5)


@pytest.fixture
def judge(lexicon):
    """Judges the first of the readings. Each is a word with its probability, its cost and its gain."""

    def judge(typed, *readings, writer=None, boldness="normal", family="neural"):
        word = next(find_passages(f"we saw {typed} there")).words_in_context()[2]
        is_suspect = not lexicon.is_everyday(typed)
        kind = Kind.SPELLING if is_suspect else Kind.REAL_WORD
        fits = {None: Fit(0, 0, 0)}
        chances = {}
        for new, chance, cost, gain in readings:
            proposal = Proposal(word.edit(new), kind, cost)
            fits[proposal] = Fit(gain, 0, 0)
            chances[proposal] = chance
        odds = Odds(Evidence(fits, is_suspect), writer or WriterRecord(), None, 1 - sum(chances.values()), 0, chances)
        guard = Guard(lexicon, MeaningRules(lexicon, speller_for(lexicon), family), boldness)
        return guard.judge(word, next(iter(chances)), odds)

    return judge


@pytest.mark.parametrize(("chance", "verdict"), [(0.3, "refuse"), (0.7, "propose"), (0.99, "apply")])
def test_the_verdict_rises_with_the_probability(judge, chance, verdict):
    assert judge("gardn", ("garden", chance, 4, 10)).verdict == verdict


def test_the_bar_is_lower_for_a_bold_user_and_for_a_weak_speller(judge):
    reading = ("garden", 0.5, 4, 10)
    assert judge("gardn", reading).verdict == "refuse"
    assert judge("gardn", reading, boldness="bold").verdict == "propose"
    assert judge("gardn", reading, writer=WEAK_SPELLER).verdict == "propose"


def test_a_fix_needs_a_clear_lead_over_a_reading_that_is_nearer_to_the_keys(judge):
    assert "“boy” may be meant" in judge("doy", ("dog", 0.64, 6, 15), ("boy", 0.3, 5, 14)).reason
    assert judge("doy", ("boy", 0.64, 5, 15), ("dog", 0.3, 6, 14)).verdict == "propose"


def test_a_number_that_explains_the_keys_is_ruled_out_only_where_it_cannot_stand(judge):
    assert "“sixty” may be meant" in judge("sixy", ("sexy", 0.9, 5, 12), ("sixty", 0.01, 4, 8)).reason
    assert judge("sixy", ("sexy", 0.9, 5, 12), ("sixty", 0.01, 4, 2)).verdict == "propose"


def test_a_possible_word_gives_way_only_where_it_cannot_stand_and_never_unasked(judge):
    assert judge("memoize", ("memorize", 0.99, 4, 5)).verdict == "refuse"
    assert judge("memoize", ("memorize", 0.99, 4, 12)).verdict == "propose"


def test_an_n_gram_model_must_be_nearly_certain_of_a_real_word(judge):
    reading = ("form", 0.9, 3, 10)
    assert judge("from", reading).verdict == "propose"
    assert judge("from", reading, family="ngram").verdict == "refuse"

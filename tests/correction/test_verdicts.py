"""From given odds to a verdict, with no language model."""

from typing import NamedTuple

import pytest

from assistant import debug
from assistant.correction.fix import Evidence, Fit, Kind, Proposal
from assistant.correction.guard.judge import Guard
from assistant.correction.guard.meaning_checks import MeaningChecks
from assistant.correction.guard.odds import Odds
from assistant.correction.passages import find_passages
from assistant.correction.speller import Speller
from assistant.correction.writer_record import WriterRecord

WEAK_SPELLER = WriterRecord(words=20, misspelt=5)


class Scored(NamedTuple):
    """A reading, with what the search and the fitted model are supposed to have made of it."""

    text: str
    probability: float
    cost: float
    gain: float


@pytest.fixture
def judge(lexicon):
    """A function that gives the verdict on the first of a typed word's readings."""

    def judge(typed, *readings, writer=None, boldness="normal", family="neural"):
        _, _, word, _ = next(find_passages(f"we saw {typed} there")).words_in_context()
        is_suspect = not lexicon.is_everyday(typed)
        kind = Kind.SPELLING if is_suspect else Kind.REAL_WORD
        fits = {None: Fit(0, 0, 0)}
        probabilities = {}
        for reading in readings:
            proposal = Proposal(word.edit(reading.text), kind, reading.cost)
            fits[proposal] = Fit(reading.gain, 0, 0)
            probabilities[proposal] = reading.probability
        odds = Odds(
            Evidence(fits, is_suspect),
            writer or WriterRecord(),
            others=None,
            as_typed=1 - sum(probabilities.values()),
            lacking=0,
            proposed=probabilities,
        )
        guard = Guard(lexicon, MeaningChecks(lexicon, Speller(lexicon), family), boldness)
        return guard.judge(word, next(iter(probabilities)), odds)

    return judge


@pytest.fixture
def debug_log():
    debug.set_enabled(True)
    yield
    debug.set_enabled(False)


@pytest.mark.parametrize(("probability", "verdict"), [(0.3, "refuse"), (0.7, "propose"), (0.99, "apply")])
def test_the_verdict_rises_with_the_probability(judge, probability, verdict):
    assert judge("gardn", Scored("garden", probability, cost=4, gain=10)).verdict == verdict


def test_the_threshold_is_lower_for_a_bold_user_and_for_a_weak_speller(judge):
    garden = Scored("garden", 0.5, cost=4, gain=10)
    assert judge("gardn", garden).verdict == "refuse"
    assert judge("gardn", garden, boldness="bold").verdict == "propose"
    assert judge("gardn", garden, writer=WEAK_SPELLER).verdict == "propose"


def test_a_fix_needs_a_clear_lead_over_a_reading_that_is_nearer_to_the_keys(judge):
    further = judge("doy", Scored("dog", 0.64, cost=6, gain=15), Scored("boy", 0.3, cost=5, gain=14))
    assert "“boy” may be meant" in further.reason
    nearer = judge("doy", Scored("boy", 0.64, cost=5, gain=15), Scored("dog", 0.3, cost=6, gain=14))
    assert nearer.verdict == "propose"


def test_a_number_that_explains_the_keys_is_ruled_out_only_where_it_cannot_stand(judge):
    sexy = Scored("sexy", 0.9, cost=5, gain=12)
    assert "“sixty” may be meant" in judge("sixy", sexy, Scored("sixty", 0.01, cost=4, gain=8)).reason
    assert judge("sixy", sexy, Scored("sixty", 0.01, cost=4, gain=2)).verdict == "propose"


def test_a_possible_word_gives_way_only_where_it_cannot_stand_and_never_unasked(judge):
    assert judge("memoize", Scored("memorize", 0.99, cost=4, gain=5)).verdict == "refuse"
    assert judge("memoize", Scored("memorize", 0.99, cost=4, gain=12)).verdict == "propose"


def test_an_n_gram_model_must_be_nearly_certain_of_a_real_word(judge):
    form = Scored("form", 0.9, cost=3, gain=10)
    assert judge("from", form).verdict == "propose"
    assert judge("from", form, family="ngram").verdict == "refuse"


@pytest.mark.usefixtures("debug_log")
def test_the_debug_log_has_each_verdict_with_its_kind_and_reason_and_none_of_the_words(judge):
    judge("gardn", Scored("garden", 0.99, cost=4, gain=10))
    judge("sixy", Scored("sexy", 0.9, cost=5, gain=12), Scored("sixty", 0.01, cost=4, gain=8))
    applied, refused = [line for line in debug.kept_lines() if "Verdict" in line]
    assert "APPLY for kind SPELLING: REPAIRS_SPELLING" in applied
    assert "REFUSE for kind SPELLING: CHOOSES_BETWEEN_MEANINGS" in refused
    logged = "\n".join(debug.kept_lines()).lower()
    assert not any(word in logged for word in ("gardn", "garden", "sixy", "sexy", "sixty"))

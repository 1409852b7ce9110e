"""Turns a searched sentence into what the network learns from: each word's readings, and which of them are right."""

from dataclasses import dataclass
from random import Random

from assistant.correction.fix import Evidence, Kind, Proposal
from assistant.correction.guard.features import Features, reading_features, writer_features
from assistant.correction.guard.odds import Weigher
from assistant.correction.speller import Speller
from assistant.correction.word_in_context import WordInContext
from assistant.correction.writer_record import REMEMBERED_WORDS, WriterRecord
from assistant.english.dialects import without_dialect
from assistant.english.lexicon import Lexicon
from assistant.text.edit import Edit, apply_edits
from assistant.text.words import fold
from models.guard.examples import Searched
from models.guard.writers import WRITER_KINDS, Case

# The share of a writer's errors that the guard notices, and how often it has seen any words before the sentence.
NOTICED_SHARE = 0.8
WITH_HISTORY_SHARE = 0.4
# Writers of one kind differ in their rate of errors. This is the standard deviation of its logarithm.
ERROR_RATE_SPREAD = 0.6
# Mail and chat have errors of their own, and a rare word in another's place can make nonsense. So a word that is right
# only by our assumption counts for less where another reading beats it by this much.
# All three figures were chosen on the tuning half of the correction benchmark.
DOUBTFUL_MARGIN_NATS = 3.0
DOUBTFUL_MARGIN_OF_SUSPECT_NATS = 5.0
DOUBTFUL_WEIGHT = 0.3


@dataclass(frozen=True)
class LabelledWord:
    """One word's readings, in the order of `reading_features`, and which of them are right."""

    readings: list[Features]
    is_right: list[bool]
    # How much the word counts in the loss.
    weight: float


def labelled_words(
    searched: Searched, lexicon: Lexicon, speller: Speller, history: WriterRecord, weigher: Weigher | None
) -> list[LabelledWord]:
    """The words as the guard's first pass meets them or, given a `weigher` for that pass, as its second does."""
    case = searched.case
    words = searched.passage.words_in_context()
    odds = weigher.weigh(searched.passage, searched.evidence, history) if weigher else {}
    labelled = []
    for index, evidence in searched.evidence.items():
        word = words[index]
        if any(repair.start < word.start < repair.end for repair in case.repairs):
            continue  # Its fix belongs to the word before it.
        of_writer = writer_features(history, odds[index].others if odds else None)
        of_readings = reading_features(word, evidence, lexicon, speller)
        readings = [features | of_writer for features in of_readings]
        repair = _repair_of(word, case)
        weight = DOUBTFUL_WEIGHT if repair is None and _looks_wrong(evidence) else 1.0
        labelled.append(LabelledWord(readings, _right_readings(evidence, case, repair), weight))
    return labelled


def simulated_history(case: Case, random: Random) -> WriterRecord:
    """What the guard may have seen of this writer before the sentence."""
    has_history = random.random() < WITH_HISTORY_SHARE
    words = random.randint(1, REMEMBERED_WORDS) if has_history else 0
    rate = NOTICED_SHARE * WRITER_KINDS[case.writer].error_rate * random.lognormvariate(0, ERROR_RATE_SPREAD)
    misspelt = sum(1 for _ in range(words) if random.random() < rate)
    return WriterRecord(words, misspelt)


def _looks_wrong(evidence: Evidence) -> bool:
    margin = max(evidence.fits[proposal].gain - proposal.cost for proposal in evidence.proposals)
    return margin > (DOUBTFUL_MARGIN_OF_SUSPECT_NATS if evidence.is_suspect else DOUBTFUL_MARGIN_NATS)


def _repair_of(word: WordInContext, case: Case) -> Edit | None:
    return next((repair for repair in case.repairs if repair.start < word.end and word.start < repair.end), None)


def _right_readings(evidence: Evidence, case: Case, repair: Edit | None) -> list[bool]:
    """Which of a word's readings are right. `repair` is the one that the word needs, if any."""
    proposed = [_is_right(proposal, case, repair) for proposal in evidence.proposals]
    is_lacking = repair is not None and not any(proposed)
    # Nothing tells a real word that is wrong in some other way from one that is right.
    is_right_as_typed = repair is None or (is_lacking and not evidence.is_suspect)
    return [is_right_as_typed, is_lacking, *proposed]


def _is_right(proposal: Proposal, case: Case, repair: Edit | None) -> bool:
    if proposal.kind is Kind.CAPITAL and not case.typed.islower():
        return repair is not None and repair.new == proposal.edit.new
    return _words_after(case.typed, proposal.edit) == _words_after(case.typed, repair)


def _words_after(typed: str, edit: Edit | None) -> list[str]:
    """The text's words once the edit is made, without their case and dialect."""
    edited = apply_edits(typed, [edit]) if edit else typed
    return [without_dialect(key) for key in fold(edited).split()]

"""How likely each reading of a word is, given the search's evidence and the writer's other words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from assistant.correction.fix import Evidence, Kind, Proposal
from assistant.correction.guard.features import Features, reading_features, writer_features
from assistant.correction.guard.fitted_model import ReadingModel
from assistant.correction.guard.meaning_checks import is_far_leap
from assistant.correction.passages import Passage
from assistant.correction.speller import Speller
from assistant.correction.writer_record import OtherWords, WriterRecord
from assistant.english.dialects import without_dialect
from assistant.english.lexicon import Lexicon
from assistant.text.words import fold

_MORE_LIKELY_THAN_NOT = 0.5


@dataclass(frozen=True)
class Odds:
    """The probabilities of one word's readings, which add up to 1, and what they were worked out from."""

    evidence: Evidence
    writer: WriterRecord
    # None in the first pass, before anything is known of the passage's other words.
    others: OtherWords | None
    # That the word is right as it is.
    as_typed: float
    # That it is a slip of a word which is not among the proposals.
    lacking: float
    proposed: Mapping[Proposal, float]

    def of(self, proposal: Proposal) -> float:
        """The probability of the proposal's words, whatever their case or dialect."""
        return sum(probability for other, probability in self.proposed.items() if says_the_same(other, proposal))

    @cached_property
    def best(self) -> Proposal:
        """The proposal with the likeliest words, in their likeliest case and dialect."""
        return max(self.proposed, key=lambda proposal: (self.of(proposal), self.proposed[proposal]))

    @property
    def writer_misspells(self) -> bool:
        """Whether any other word of this writer's is seen to be misspelt."""
        return bool(self.writer.misspelt or (self.others and self.others.misspelt))

    @property
    def is_among_jargon(self) -> bool:
        """Whether the passage is likely to have another right word that the lexicon lacks."""
        return self.others is not None and self.others.unlisted > _MORE_LIKELY_THAN_NOT

    @cached_property
    def shows_misspelling(self) -> bool:
        """Whether the word shows that this writer misspells. A far leap does not, or two would excuse each other."""
        best = self.best
        return self.of(best) > _MORE_LIKELY_THAN_NOT and best.kind is not Kind.CAPITAL and not is_far_leap(best)


def says_the_same(one: Proposal, other: Proposal) -> bool:
    """Whether both put the same words for the same text, whatever their case or dialect."""
    if one.edit.old != other.edit.old:
        return False
    return one is other or without_dialect(fold(one.edit.new)) == without_dialect(fold(other.edit.new))


class Weigher:
    """Turns the evidence on the words of a passage into their odds.

    It takes two passes, because the words are evidence on each other. An odd string is likelier a misspelling among
    other misspellings, and likelier right among jargon. The first pass knows only the writer's earlier text. The
    second also knows what the first made of the passage's other words.
    """

    def __init__(self, lexicon: Lexicon, speller: Speller, model: ReadingModel) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._model = model

    def weigh(self, passage: Passage, evidence: Mapping[int, Evidence], history: WriterRecord) -> dict[int, Odds]:
        """The odds of each word that has evidence. Both go by the word's index in the passage."""
        words = passage.words_in_context()
        readings = {}
        first_pass = {}
        for index in evidence:
            readings[index] = reading_features(words[index], evidence[index], self._lexicon, self._speller)
            first_pass[index] = self._odds(evidence[index], readings[index], history, others=None)

        unknown = {word.index for word in words if word.text.islower() and not self._lexicon.knows(word.key)}
        second_pass = {}
        for index in evidence:
            others = _other_words(index, len(words), first_pass, unknown)
            second_pass[index] = self._odds(evidence[index], readings[index], history, others)
        return second_pass

    def _odds(
        self, evidence: Evidence, readings: list[Features], writer: WriterRecord, others: OtherWords | None
    ) -> Odds:
        of_writer = writer_features(writer, others)
        as_typed, lacking, *proposed = self._model.probabilities([features | of_writer for features in readings])
        by_proposal = dict(zip(evidence.proposals, proposed, strict=True))
        return Odds(evidence, writer, others, as_typed, lacking, by_proposal)


def _other_words(index: int, word_count: int, first_pass: Mapping[int, Odds], unknown: set[int]) -> OtherWords:
    """Sums up the first pass for all the words but one.

    `unknown` has the indexes of the words in small letters that the lexicon lacks. One of them with no odds had no
    other reading, and so counts as right.
    """
    others = [odds for other, odds in first_pass.items() if other != index]
    return OtherWords(
        words=word_count - 1,
        misspelt=len([odds for odds in others if odds.shows_misspelling]),
        errors=sum(1 - odds.as_typed for odds in others if odds.best.kind is not Kind.CAPITAL),
        unlisted=sum(first_pass[other].as_typed if other in first_pass else 1 for other in unknown - {index}),
    )

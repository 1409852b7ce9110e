"""How likely each reading of a word is, given the search's evidence and the writer's other words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from assistant.correction.fix import Evidence, Kind, Proposal
from assistant.correction.guard.features import Features, reading_features, writer_features
from assistant.correction.guard.model import ReadingModel
from assistant.correction.guard.rules import is_far_leap
from assistant.correction.passages import Passage
from assistant.correction.spelling import Speller
from assistant.correction.writer import OtherWords, WriterRecord
from assistant.english.inflection import without_dialect
from assistant.english.lexicon import Lexicon
from assistant.text.words import fold


@dataclass(frozen=True)
class Odds:
    """The probabilities of one word's readings. They add up to 1."""

    evidence: Evidence
    writer: WriterRecord
    others: OtherWords | None
    as_typed: float
    # That it is a slip of a word which is not among the proposals.
    lacking: float
    proposed: Mapping[Proposal, float]

    def of(self, proposal: Proposal) -> float:
        """The probability of its words, whatever their case or dialect."""
        return sum(chance for other, chance in self.proposed.items() if says_the_same(other, proposal))

    @cached_property
    def best(self) -> Proposal:
        return max(self.proposed, key=lambda proposal: (self.of(proposal), self.proposed[proposal]))

    @property
    def writer_misspells(self) -> bool:
        """Whether any other word of this writer's is seen to be misspelt."""
        return bool(self.writer.misspelt or (self.others and self.others.misspelt))

    @cached_property
    def shows_misspelling(self) -> bool:
        """Whether the word says that this writer misspells. Two far leaps do not vouch for each other."""
        best = self.best
        return self.of(best) > 0.5 and best.kind is not Kind.CAPITAL and not is_far_leap(best)


def says_the_same(one: Proposal, other: Proposal) -> bool:
    if one.edit.old != other.edit.old:
        return False
    return one is other or without_dialect(fold(one.edit.new)) == without_dialect(fold(other.edit.new))


class Weigher:
    """Weighs the words of a passage together."""

    def __init__(self, lexicon: Lexicon, speller: Speller, model: ReadingModel) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._model = model

    def weigh(self, passage: Passage, evidence: Mapping[int, Evidence], history: WriterRecord) -> dict[int, Odds]:
        """Each word is weighed twice: by the writer's history alone, and then beside what the others turned out to be.

        `evidence` and the result go by a word's index in the passage.
        """
        words = passage.words_in_context()
        features = {at: reading_features(words[at], its, self._lexicon, self._speller) for at, its in evidence.items()}
        first = {at: self._odds(evidence[at], features[at], history) for at in evidence}
        unknown = {word.index for word in words if word.text.islower() and not self._lexicon.knows(word.key)}
        return {
            at: self._odds(evidence[at], features[at], history, _other_words(at, len(words), first, unknown))
            for at in evidence
        }

    def _odds(
        self, evidence: Evidence, readings: list[Features], writer: WriterRecord, others: OtherWords | None = None
    ) -> Odds:
        of_writer = writer_features(writer, others)
        as_typed, lacking, *proposed = self._model.probabilities([features | of_writer for features in readings])
        return Odds(evidence, writer, others, as_typed, lacking, dict(zip(evidence.proposals, proposed, strict=True)))


def _other_words(index: int, word_count: int, first: Mapping[int, Odds], unknown: set[int]) -> OtherWords:
    """`unknown` has the indexes of the words in small letters that the lexicon lacks."""
    others = [odds for at, odds in first.items() if at != index]
    return OtherWords(
        words=word_count - 1,
        misspelt=len([odds for odds in others if odds.shows_misspelling]),
        errors=sum(1 - odds.as_typed for odds in others if odds.best.kind is not Kind.CAPITAL),
        unlisted=sum(first[at].as_typed if at in first else 1 for at in unknown - {index}),
    )

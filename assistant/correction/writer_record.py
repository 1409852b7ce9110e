"""Counts of how often this writer errs, which say how far to doubt their next odd word."""

from collections import OrderedDict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from assistant.correction.fix import Fix, Kind, allowed
from assistant.text.words import Word

REMEMBERED_WORDS = 60
_MISSPELLINGS = (Kind.SPELLING, Kind.REAL_WORD)


@dataclass(frozen=True)
class WriterRecord:
    """How many of the writer's earlier words were seen, and how many of them were misspelt."""

    words: int = 0
    misspelt: int = 0


@dataclass(frozen=True)
class OtherWords:
    """What a first weighing made of the other words in a word's passage."""

    words: int
    # Those that are more likely than not a plain misspelling.
    misspelt: int
    # The expected number of errors.
    errors: float
    # The expected number of right words that the lexicon lacks, which are a sign of jargon or dialect.
    unlisted: float


class RecentWords:
    """A record of whether each of the last few words was misspelt. It holds none of their letters."""

    def __init__(self) -> None:
        self._was_misspelt: OrderedDict[Hashable, bool] = OrderedDict()

    def note(self, words: Iterable[Word], fixes: Iterable[Fix]) -> None:
        """Records which of the words have a spelling fix. One that is noted again, at the same place, counts once."""
        misspelt = {fix.edit.start for fix in allowed(fixes) if fix.kind in _MISSPELLINGS}
        for word in words:
            self._was_misspelt[hash(word)] = word.start in misspelt
        while len(self._was_misspelt) > REMEMBERED_WORDS:
            self._was_misspelt.popitem(last=False)

    def record(self, without: Iterable[Word] = ()) -> WriterRecord:
        """Returns the counts. `without` holds words that are about to be judged, and are no evidence on themselves."""
        left_out = set(map(hash, without))
        others = [was_misspelt for key, was_misspelt in self._was_misspelt.items() if key not in left_out]
        return WriterRecord(len(others), others.count(True))

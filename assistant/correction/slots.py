"""Prepares the words of a text for the search: their readings, how far to doubt them, and what must be scored."""

from collections.abc import Callable, Sequence
from itertools import combinations

from assistant.correction.fix import Kind, Proposal
from assistant.correction.passages import Passage
from assistant.correction.proposers import Proposers
from assistant.correction.search_slot import SearchSlot
from assistant.correction.speller import SHORTEST_RARE_TARGET_LETTERS, Speller
from assistant.correction.vocabulary import EarlierWords, Vocabulary, WordSource
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon
from assistant.english.meaning import are_contrasting
from assistant.text.words import fold

# The language model has read typos too, so the search takes a suspect word as this much less likely than it says.
NON_WORD_DOUBT_NATS = 7.0
POSSIBLE_WORD_DOUBT_NATS = 2.5
# So many of a long word's cheapest readings are scored, if they explain the keys about as well as the best one.
MOST_CHEAP_READINGS = 2
AS_CHEAP_WITHIN_NATS = 1.5
# Two readings of different meaning are both scored if their costs come this near to the cheapest reading's.
CHEAPER_TWIN_WITHIN_NATS = 2 * AS_CHEAP_WITHIN_NATS
DEARER_TWIN_WITHIN_NATS = 6.0


class SlotMaker:
    """The maker of one text's search slots. It goes through in order, and remembers unlisted words for later ones."""

    def __init__(
        self, lexicon: Lexicon, speller: Speller, own_words: WordSource, is_misspelt: Callable[[WordInContext], bool]
    ) -> None:
        """`is_misspelt` says which unlisted words do not count as the writer's own for the rest of the text."""
        self._lexicon = lexicon
        self._earlier = EarlierWords(lexicon, is_misspelt)
        self._proposers = Proposers(lexicon, speller, Vocabulary(lexicon, [own_words, self._earlier.among]))

    def slots(self, passage: Passage, is_open: Callable[[WordInContext], bool]) -> list[SearchSlot]:
        """Returns a slot for each word. Those that are not open to change have no other reading."""
        slots = []
        for word in passage.words_in_context():
            slots.append(self._slot(word) if is_open(word) else SearchSlot(word.word))
            self._earlier.note(word)
        return slots

    def skip(self, passage: Passage) -> None:
        """Remembers the words of a passage that needs no slots."""
        if not passage.is_foreign(self._lexicon):
            for word in passage.words_in_context():
                self._earlier.note(word)

    def earlier_words_near(self, passage: Passage) -> frozenset[str]:
        """Returns the words of the passages before that bear on this one's fixes: its own, and those one slip away."""
        earlier = Vocabulary(self._lexicon, [self._earlier.among])
        uncommon = {fold(word.text) for word in passage.words if not self._lexicon.is_everyday(word.text)}
        found = {key for key in uncommon if key in earlier}
        for key in uncommon:
            if not self._lexicon.knows(key):
                found.update(earlier.near(key))
        return frozenset(found)

    def _slot(self, word: WordInContext) -> SearchSlot:
        findings = self._proposers.examine(word)
        proposals = findings.proposals
        required = [proposal for proposal in proposals if proposal.is_own_word]
        if not findings.is_suspect:
            return SearchSlot(word.word, proposals=proposals, required=required)
        required += _required_for_suspect(word, proposals)
        doubt = POSSIBLE_WORD_DOUBT_NATS if self._is_name_or_seen_as_written(word) else NON_WORD_DOUBT_NATS
        return SearchSlot(word.word, doubt, is_suspect=True, proposals=proposals, required=required)

    def _is_name_or_seen_as_written(self, word: WordInContext) -> bool:
        """Whether it looks like a name, or is listed or attested as it is written.

        The guard's tests of a possible word are wider: they pass over a missing capital, or accept a derived form.
        """
        lexicon = self._lexicon
        return word.looks_like_name or lexicon.is_spelt_right(word.text) or lexicon.attested[word.key].is_word


def _required_for_suspect(word: WordInContext, proposals: Sequence[Proposal]) -> list[Proposal]:
    """Returns the readings that the model underrates at first sight, such as rare words, or that the guard needs."""
    by_cost = [proposal for proposal in proposals if proposal.kind is not Kind.SPACING]
    if not by_cost:
        return []
    by_cost.sort(key=lambda proposal: proposal.cost)
    least_cost = by_cost[0].cost
    required = []
    if len(word.key) >= SHORTEST_RARE_TARGET_LETTERS:
        cheapest = by_cost[:MOST_CHEAP_READINGS]
        required += [proposal for proposal in cheapest if proposal.cost <= least_cost + AS_CHEAP_WITHIN_NATS]
    plausible = [proposal for proposal in by_cost if proposal.cost <= least_cost + DEARER_TWIN_WITHIN_NATS]
    for cheaper, dearer in combinations(plausible, 2):
        is_cheap = cheaper.cost <= least_cost + CHEAPER_TWIN_WITHIN_NATS
        if is_cheap and are_contrasting(fold(cheaper.edit.new), fold(dearer.edit.new)):
            required += [cheaper, dearer]
    return required

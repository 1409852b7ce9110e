"""Prepares the words of a text for the search: their readings, how far to doubt them, and what must be scored."""

from collections.abc import Callable, Sequence
from itertools import combinations

from assistant.correction.fix import Kind, Proposal
from assistant.correction.guard.meaning import are_twins
from assistant.correction.passages import Passage
from assistant.correction.proposers import Proposers
from assistant.correction.search import SearchSlot
from assistant.correction.spelling import SHORTEST_RARE_TARGET, Speller
from assistant.correction.vocabulary import EarlierWords, Vocabulary, WordSource
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon
from assistant.text.words import fold

# The language model has read typos too, so the search takes a suspect word as this many nats less likely than it says.
NON_WORD_DOUBT = 7.0
POSSIBLE_WORD_DOUBT = 2.5
# A reading explains the keys about as well as the best one if it costs at most this many nats more.
AS_CHEAP = 1.5
# Two readings of different meaning are both scored if neither costs this many nats more than the cheapest.
PLAUSIBLE = 6.0


class SlotMaker:
    """Goes through one text in order, and remembers its unlisted words for the words after them."""

    def __init__(
        self, lexicon: Lexicon, speller: Speller, own_words: WordSource, is_misspelt: Callable[[WordInContext], bool]
    ) -> None:
        self._lexicon = lexicon
        self._earlier = EarlierWords(lexicon, is_misspelt)
        self._proposers = Proposers(lexicon, speller, Vocabulary(lexicon, [own_words, self._earlier.among]))

    def slots(self, passage: Passage, is_open: Callable[[WordInContext], bool]) -> list[SearchSlot]:
        """A slot for each word. Those that are not open have no other reading."""
        slots = []
        for word in passage.words_in_context():
            slots.append(self._slot(word) if is_open(word) else SearchSlot(word.word))
            self._earlier.note(word)
        return slots

    def pass_over(self, passage: Passage) -> None:
        if not passage.is_foreign(self._lexicon):
            for word in passage.words_in_context():
                self._earlier.note(word)

    def earlier_words_near(self, passage: Passage) -> frozenset[str]:
        """The words of the passages before that bear on this one's fixes."""
        earlier = Vocabulary(self._lexicon, [self._earlier.among])
        unlisted = {fold(word.text) for word in passage.words if not self._lexicon.is_everyday(word.text)}
        found = {key for key in unlisted if key in earlier}
        return frozenset(found.union(*(earlier.near(key) for key in unlisted if not self._lexicon.knows(key))))

    def _slot(self, word: WordInContext) -> SearchSlot:
        lexicon = self._lexicon
        proposals = self._proposers.propose(word)
        if not self._proposers.is_suspect(word):
            return SearchSlot(word.word, proposals=proposals)
        may_be_right = word.looks_like_name or lexicon.is_spelt_right(word.text) or lexicon.attested[word.key].is_word
        doubt = POSSIBLE_WORD_DOUBT if may_be_right else NON_WORD_DOUBT
        return SearchSlot(word.word, doubt, is_suspect=True, proposals=proposals, required=_required(word, proposals))


def _required(word: WordInContext, proposals: Sequence[Proposal]) -> list[Proposal]:
    """The readings that the model underrates at first sight, as it does rare words, and those that the guard needs."""
    required = [proposal for proposal in proposals if proposal.is_own_word]
    by_cost = sorted((p for p in proposals if p.kind is not Kind.SPACING), key=lambda proposal: proposal.cost)
    if not by_cost:
        return required
    least = by_cost[0].cost
    if len(word.key) >= SHORTEST_RARE_TARGET:
        required += [proposal for proposal in by_cost[:2] if proposal.cost <= least + AS_CHEAP]
    for one, other in combinations((p for p in by_cost if p.cost <= least + PLAUSIBLE), 2):
        if one.cost <= least + 2 * AS_CHEAP and are_twins(fold(one.edit.new), fold(other.edit.new)):
            required += [one, other]
    return required

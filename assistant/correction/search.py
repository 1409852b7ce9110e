"""The search, which finds the likeliest reading of a passage, and how well each word's readings fit.

A reading's score is the language model's log probability of its text, less the cost of the errors that it implies.
Trying every mix of readings would take far too long. So the search keeps one draft of the passage, and tries other
readings in it a word at a time. Take this one:

    I got a letter form teh bank.

1. Each suspect word takes a provisional reading, left to right, by the words before it alone. Then no word is judged
   in a context that is itself misspelt. Here "teh" is suspect, and the draft becomes "I got a letter form the bank."
   Two suspects that stand near each other are then chosen again, as a pair.
2. Each word gets a shortlist. The rules offer "from", "for", "farm" and ten more for "form". A cheap estimate, from the
   words before, keeps the few that could come near the word in the draft. Here it keeps "from", and nothing for "bank".
3. Each shortlisted reading is scored in the draft, with the next two words: "I got a letter from the bank." beats
   "I got a letter form the bank." by over five nats. Readings that come close to the best are scored again with the
   next eight words. All these texts start alike, so a neural model runs them as one tree of tokens.
4. Where a reading beats the chosen one, it goes into the draft: "from" does. The words within two of a change now have
   another context, so "a", "letter", "teh" and "bank" go through steps 2 to 4 again, for at most three rounds in all.

The search decides nothing. Its scores only say which readings are worth the model's time, and in which context.
What it has found on the suspect and the contested words, here "form" and "teh", goes to the guard as `Evidence`.
"""

import heapq
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from assistant.correction.draft import Draft, Variant
from assistant.correction.fix import Evidence, Fit, Kind, Proposal, Reading
from assistant.correction.passages import Passage
from assistant.correction.search_slot import LocalFit, SearchSlot
from assistant.english.lexicon import Lexicon
from assistant.lm.model import LanguageModel
from assistant.text.words import fold

# The figures in this block were chosen on the tuning half of the correction benchmark. Costs are in nats.
# A writer's rate of errors is this at first, and moves toward the rate in the words at hand. It is above any
# real rate, because the model has read enough typos to forgive them in part.
USUAL_ERROR_RATE = 0.3
RATE_PRIOR_WORDS = 25
# The cost of there being an error at all, at a suspect word. At any other it follows from the rate.
SUSPECT_ERROR_COST = 2.5
# The right context for every shortlisted reading, and for those that then come close to the best one.
SHORT_LOOKAHEAD_WORDS = 2
LONG_LOOKAHEAD_WORDS = 8
CLOSE_WITHIN_NATS = 4.5
# A reading is shortlisted only if it could come this near the best one, given how ill the next words fit now.
SHORTLIST_WITHIN_NATS = 4.0
SUSPECT_SHORTLIST_WITHIN_NATS = 6.0
MOST_READINGS = 4
MOST_SUSPECT_READINGS = 6
# The most that the right word adds to the log probability of the word after it, and to that of the one after that.
USUAL_SUPPORT_NATS = (5.0, 2.5)
MOST_ROUNDS = 3
# For two suspects near each other, so many readings of each are tried in all their pairs.
READINGS_PER_PAIRED_SUSPECT = 3

# However well it is supported, a word is not expected to be likelier than this.
HIGHEST_EXPECTED_LOG_PROBABILITY = -1.0
# A typo is cut out of the context only if it has this many letters. A shorter string stands in too many words.
SHORTEST_COPIED_TYPO_LETTERS = 3

# The readings to score for each word, by its index.
Shortlists = dict[int, list[Reading]]


class Search:
    """The search over one passage. It records its choices and scores in the slots."""

    def __init__(
        self, model: LanguageModel, lexicon: Lexicon, context: str, passage: Passage, slots: list[SearchSlot]
    ) -> None:
        """`slots` are the passage's words, and the model reads `context` before them."""
        self._model = model
        self._lexicon = lexicon
        self._context = _without_typos_of(slots, context)
        self._slots = slots
        self._draft = Draft(passage, slots)
        self._error_cost = self._cost_of_erring()

    def run(self) -> dict[int, Evidence]:
        """Searches the passage, and returns the evidence on each word that may be wrong, by its index."""
        self._choose_provisionally()
        suspects = [index for index, slot in enumerate(self._slots) if slot.is_suspect and slot.chosen]
        for first, second in itertools.pairwise(suspects):
            if second - first <= SHORT_LOOKAHEAD_WORDS:
                self._choose_pair(first, second)

        with_proposals = [index for index, slot in enumerate(self._slots) if slot.proposals]
        waiting = with_proposals
        for round_number in range(1, MOST_ROUNDS + 1):
            self._score(self._shortlists(waiting))
            changed = self._take_better_readings(waiting, is_last_round=round_number == MOST_ROUNDS)
            waiting = [index for index in with_proposals if _is_near(index, changed, SHORT_LOOKAHEAD_WORDS)]

        contested = [index for index, slot in enumerate(self._slots) if slot.is_contested]
        return {index: self._evidence(index) for index in contested if self._draft.stands_alone(index)}

    def weigh_chosen(self) -> dict[int, Evidence]:
        """Returns the evidence on the readings that are already in `chosen`, and on their rivals. None is changed."""
        indexes = [index for index, slot in enumerate(self._slots) if slot.chosen and slot.proposals]
        shortlists = self._shortlists(indexes)
        self._score(shortlists)
        return {index: self._evidence(index) for index in shortlists}

    def rank(self, index: int, count: int) -> list[Proposal]:
        """Returns one slot's required proposals and its `count` most promising ones, best first."""
        slot = self._slots[index]
        promising = _best(self._estimates(index), count)
        self._score({index: _distinct([None, *slot.required, *promising])})
        return sorted(filter(None, slot.scores), key=slot.scores.__getitem__, reverse=True)

    def gain(self) -> float:
        """Returns the nats by which the draft beats the text as typed, with no word doubted for being unknown."""
        last = self._draft.last_index
        as_drafted, as_typed = self._log_probabilities([self._draft.text_through(last), self._draft.text_as_typed()])
        costs = sum(self._cost(slot, reading) for slot, reading in self._draft.readings(last) if reading)
        return as_drafted - as_typed - costs

    def _evidence(self, index: int) -> Evidence:
        slot = self._slots[index]
        by_model_alone = {reading: score + self._cost(slot, reading) for reading, score in slot.scores.items()}
        fits = {}
        for reading, score in by_model_alone.items():
            local_fit = slot.local_fits[reading]
            fits[reading] = Fit(score - by_model_alone[None], local_fit.log_probability, local_fit.support)
        return Evidence(fits, slot.is_suspect)

    # Costs and estimates.

    def _log_probabilities(self, texts: Sequence[str]) -> list[float]:
        return self._model.score(self._context, texts)

    def _cost_of_erring(self) -> float:
        """Returns the cost of there being an error at a word, by the share of the words that have one in the draft."""
        errors = [slot for slot in self._slots if slot.chosen and slot.chosen.kind is not Kind.CAPITAL]
        rate = (USUAL_ERROR_RATE * RATE_PRIOR_WORDS + len(errors)) / (RATE_PRIOR_WORDS + len(self._slots))
        return -math.log(rate)

    def _cost(self, slot: SearchSlot, reading: Reading) -> float:
        if reading is None:
            return slot.doubt
        return reading.cost + (SUSPECT_ERROR_COST if slot.is_suspect else self._error_cost)

    def _log_frequency(self, slot: SearchSlot, reading: Reading) -> float:
        """Returns the reading's log probability with no context."""
        text = reading.edit.new if reading else slot.word.text
        return sum(map(self._lexicon.log_frequency, fold(text).split()))

    def _estimates(self, index: int) -> dict[Proposal, float]:
        """Returns a cheap score for each of the word's proposals, by the words before it alone."""
        slot = self._slots[index]
        words = [proposal.edit.new for proposal in slot.proposals]
        log_probabilities = self._model.estimate(self._context, self._draft.text_before(index), words)
        return {
            proposal: log_probability - self._cost(slot, proposal)
            for proposal, log_probability in zip(slot.proposals, log_probabilities, strict=True)
        }

    def _estimates_within_word(self, index: int) -> dict[Proposal, float]:
        """Returns the estimates without the proposals that take in the next word, whose scores do not compare."""
        return {
            proposal: estimate
            for proposal, estimate in self._estimates(index).items()
            if not self._draft.takes_next_word(index, proposal)
        }

    # Step 1: provisional readings.

    def _choose_provisionally(self) -> None:
        for index, slot in enumerate(self._slots):
            if not (slot.is_suspect and slot.proposals and self._draft.stands_alone(index)):
                continue
            before = self._draft.text_before(index)
            without_word, with_word = self._log_probabilities([before.rstrip(" "), f"{before}{slot.word.text} "])
            as_typed = with_word - without_word - slot.doubt
            estimates = self._estimates_within_word(index)
            best = max(estimates, key=estimates.__getitem__, default=None)
            if best and estimates[best] > as_typed:
                slot.chosen = best
        self._error_cost = self._cost_of_erring()

    def _choose_pair(self, first: int, second: int) -> None:
        """Chooses two suspects' readings together. Each could make the other's wrong one look right: "dit the doy"."""
        last = self._draft.index_after(second, SHORT_LOOKAHEAD_WORDS)
        texts = {}
        for one in _best(self._estimates_within_word(first), READINGS_PER_PAIRED_SUSPECT):
            self._slots[first].chosen = one
            for other in _best(self._estimates_within_word(second), READINGS_PER_PAIRED_SUSPECT):
                texts[one, other] = self._draft.text_through(last, Variant(second, other))
        totals = self._log_probabilities(list(texts.values()))
        scores = {
            (one, other): total - one.cost - other.cost for (one, other), total in zip(texts, totals, strict=True)
        }
        best_first, best_second = max(scores, key=scores.__getitem__)
        self._slots[first].chosen = best_first
        self._slots[second].chosen = best_second

    # Step 2: shortlists.

    def _shortlists(self, indexes: Sequence[int]) -> Shortlists:
        if not indexes:
            return {}
        last = self._draft.index_after(indexes[-1], len(USUAL_SUPPORT_NATS))
        totals = self._log_probabilities([self._draft.text_through(index) for index in range(last + 1)])
        by_word = [after - before for before, after in itertools.pairwise([0.0, *totals])]
        return {index: self._shortlist(index, by_word) for index in indexes if self._draft.stands_alone(index)}

    def _shortlist(self, index: int, by_word: Sequence[float]) -> list[Reading]:
        """Returns the readings that are worth scoring. `by_word` has each word's log probability in the draft."""
        slot = self._slots[index]
        estimates = self._estimates(index)
        for proposal in estimates:
            if self._draft.takes_next_word(index, proposal):  # Then the draft is spared that word.
                estimates[proposal] -= self._chosen_score(index + 1, by_word)
        chosen_score = self._chosen_score(index, by_word)
        if slot.is_suspect:
            least = max(chosen_score, *estimates.values()) - SUSPECT_SHORTLIST_WITHIN_NATS
            count = MOST_SUSPECT_READINGS
        else:
            least = chosen_score - SHORTLIST_WITHIN_NATS - self._possible_gain_after(index, by_word)
            count = MOST_READINGS
        promising = {proposal: estimate for proposal, estimate in estimates.items() if estimate > least}
        return _distinct([None, slot.chosen, *slot.required, *_best(promising, count)])

    def _chosen_score(self, index: int, by_word: Sequence[float]) -> float:
        slot = self._slots[index]
        return by_word[index] - self._cost(slot, slot.chosen)

    def _possible_gain_after(self, index: int, by_word: Sequence[float]) -> float:
        """Returns how much better the next words could fit after another word here."""
        gain = 0.0
        for later, support in enumerate(USUAL_SUPPORT_NATS, index + 1):
            if later < len(by_word):
                slot = self._slots[later]
                expected = min(self._log_frequency(slot, slot.chosen) + support, HIGHEST_EXPECTED_LOG_PROBABILITY)
                gain += max(0.0, expected - by_word[later])
        return gain

    # Step 3: scores.

    def _score(self, shortlists: Shortlists) -> None:
        """Fills in the slots' scores and local fits, with the short lookahead and then the long one."""
        for index in shortlists:
            self._slots[index].scores = {None: 0.0}

        totals = self._totals(shortlists, SHORT_LOOKAHEAD_WORDS)
        self._note_local_fits(totals)
        close: Shortlists = {}
        for index, scores in self._less_costs(totals, SHORT_LOOKAHEAD_WORDS).items():
            slot = self._slots[index]
            slot.scores |= _relative_to(max(scores, key=scores.__getitem__), scores)
            close[index] = [reading for reading in scores if slot.scores[reading] > -CLOSE_WITHIN_NATS]

        totals = self._totals(close, LONG_LOOKAHEAD_WORDS)
        for index, scores in self._less_costs(totals, LONG_LOOKAHEAD_WORDS).items():
            slot = self._slots[index]
            # The reading that was best with the short lookahead stays at 0, so that both kinds of score compare.
            slot.scores |= _relative_to(max(scores, key=slot.scores.__getitem__), scores)

    def _totals(self, shortlists: Shortlists, lookahead: int) -> dict[Variant, float]:
        """Returns the log probability of the draft with each reading, through `lookahead` words after it."""
        draft = self._draft
        variants = [
            Variant(index, reading)
            for index, readings in shortlists.items()
            for reading in readings
            if len(readings) > 1
        ]
        texts = [draft.text_through(draft.index_after(variant.index, lookahead), variant) for variant in variants]
        return dict(zip(variants, self._log_probabilities(texts), strict=True))

    def _less_costs(self, totals: Mapping[Variant, float], lookahead: int) -> dict[int, dict[Reading, float]]:
        """Returns each total less the costs of all the readings in its text, by the word's index and its reading."""
        scores: dict[int, dict[Reading, float]] = defaultdict(dict)
        for variant, total in totals.items():
            readings = self._draft.readings(self._draft.index_after(variant.index, lookahead), variant)
            scores[variant.index][variant.reading] = total - sum(self._cost(slot, read) for slot, read in readings)
        return scores

    def _note_local_fits(self, totals: Mapping[Variant, float]) -> None:
        """Splits each total at the reading's start and end. The model has run all these tokens already."""
        draft = self._draft
        indexes = dict.fromkeys(variant.index for variant in totals)
        texts_before = [draft.text_before(index).rstrip(" ") for index in indexes]
        to_start = dict(zip(indexes, self._log_probabilities(texts_before), strict=True))
        to_ends = self._log_probabilities([draft.text_ending_in(variant) for variant in totals])
        for (variant, total), to_end in zip(totals.items(), to_ends, strict=True):
            log_probability = to_end - to_start[variant.index]
            support = total - to_end - self._log_frequency_after(variant)
            self._slots[variant.index].local_fits[variant.reading] = LocalFit(log_probability, support)

    def _log_frequency_after(self, variant: Variant) -> float:
        """Returns the log probability, with no context, of the words in the short lookahead."""
        start = self._slots[variant.index].word.start
        readings = self._draft.readings(self._draft.index_after(variant.index, SHORT_LOOKAHEAD_WORDS), variant)
        return sum(self._log_frequency(slot, reading) for slot, reading in readings if slot.word.start > start)

    # Step 4: changes to the draft.

    def _take_better_readings(self, indexes: Sequence[int], is_last_round: bool) -> list[int]:
        """Puts the readings that beat the chosen ones into the draft, and returns where.

        Of two near each other, the lesser waits a round, because it was scored beside the other's old reading.
        In the last round there is none to wait for, and it gives way only to the very next word.
        """
        better: dict[int, Reading] = {}
        gains: dict[int, float] = {}
        for index in filter(self._draft.stands_alone, indexes):
            slot = self._slots[index]
            best = max(slot.scores, key=slot.scores.__getitem__)
            if best != slot.chosen:
                better[index] = best
                gains[index] = slot.scores[best] - slot.scores[slot.chosen]
        reach = 1 if is_last_round else SHORT_LOOKAHEAD_WORDS
        changed: list[int] = []
        for index in sorted(gains, key=gains.__getitem__, reverse=True):
            if not _is_near(index, changed, reach):
                self._slots[index].chosen = better[index]
                changed.append(index)
        return changed


def _is_near(index: int, others: Iterable[int], reach: int) -> bool:
    """Whether another of the indexes is at most `reach` words away."""
    return any(0 < abs(index - other) <= reach for other in others)


def _best(estimates: Mapping[Proposal, float], count: int) -> list[Proposal]:
    """Returns the best proposals, best first. Those that tie keep the rules' order."""
    return heapq.nlargest(count, estimates, key=estimates.__getitem__)


def _distinct(readings: Iterable[Reading]) -> list[Reading]:
    return list(dict.fromkeys(readings))


def _relative_to(anchor: Reading, scores: Mapping[Reading, float]) -> dict[Reading, float]:
    return {reading: score - scores[anchor] for reading, score in scores.items()}


def _without_typos_of(slots: Sequence[SearchSlot], context: str) -> str:
    """Returns the context from after the last use of each suspect word.

    A typo that still stood there would look right to the model, which copies.
    """
    for slot in slots:
        if slot.doubt <= 0 or len(slot.word.text) < SHORTEST_COPIED_TYPO_LETTERS:
            continue
        _, typo, rest = context.rpartition(slot.word.text)
        is_start_of_longer_word = rest[:1].isalpha()
        if typo and not is_start_of_longer_word:
            context = rest.lstrip(" ")
    return context

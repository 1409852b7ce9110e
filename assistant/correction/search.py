"""Finds the likeliest reading of a run of words, and how well each word's readings fit.

A reading's score is the language model's log probability of its text, less the cost of the errors that it
implies. Suspect words first take a provisional reading, left to right, so that no word is judged in a context
that is itself misspelt. Two that stand side by side are chosen together. Then every word's best readings are scored
with the words after them, all in one tree, and the words around each change are looked at again.

The search decides nothing. Its scores only say which readings are worth the model's time, and in which context.
What it has found goes to the guard as `Evidence`.
"""

import heapq
import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from assistant.correction.fix import Evidence, Fit, Kind, Proposal, Reading
from assistant.correction.passages import Passage
from assistant.english.lexicon import Lexicon
from assistant.lm.model import LanguageModel
from assistant.text.words import Word, fold

# Figures are in nats, and were chosen on the tuning half of the correction benchmark.
# A writer's rate of errors is this at first, and moves toward the rate in the words at hand. It is above any
# real rate, because the model has read enough typos to forgive them in part.
USUAL_ERROR_RATE = 0.3
RATE_PRIOR_WORDS = 25
SUSPECT_ERROR_COST = 2.5
# Words of right context: a few for every reading, and more for the readings that are still close.
FIRST_LOOK = 2
SECOND_LOOK = 8
CLOSE = 4.5
# A reading is scored only if it could come this near the best one, given how ill the next words fit now.
WORTH_SCORING = 4.0
SUSPECT_WORTH_SCORING = 6.0
MOST_READINGS = 4
MOST_SUSPECT_READINGS = 6
# What the right word before it adds to a word's log probability, at most, and to that of the word after.
USUAL_SUPPORT = (5.0, 2.5)
MOST_ROUNDS = 3
# For two suspects side by side, so many readings of each are tried in all their pairs.
READINGS_TOGETHER = 3
# A word that is not suspect goes to the guard only if another reading comes this near.
CONTESTED = 2.5


@dataclass(eq=False)
class SearchSlot:
    """One word of a passage, with its readings and their scores so far."""

    word: Word
    # The cost of leaving the word as typed.
    doubt: float = 0.0
    is_suspect: bool = False
    proposals: Sequence[Proposal] = ()
    # The proposals that are scored however little they promise.
    required: Collection[Proposal] = ()
    chosen: Reading = None
    scores: dict[Reading, float] = field(default_factory=dict)
    # The `log_probability` and the `support` of each scored reading's `Fit`.
    local_fits: dict[Reading, tuple[float, float]] = field(default_factory=dict)

    @property
    def is_contested(self) -> bool:
        rivals = [score for reading, score in self.scores.items() if reading]
        return self.is_suspect or max(rivals, default=-math.inf) > self.scores.get(None, 0.0) - CONTESTED


class Search:
    """The search over one passage."""

    def __init__(
        self, model: LanguageModel, lexicon: Lexicon, context: str, passage: Passage, slots: list[SearchSlot]
    ) -> None:
        """`slots` are the passage's words, and the model reads `context` before them."""
        self._model = model
        self._lexicon = lexicon
        self._context = _without_typos_of(slots, context)
        self._passage = passage
        self._slots = slots
        self._error_cost = self._cost_of_erring()

    def run(self) -> dict[int, Evidence]:
        """The evidence on each word that may be wrong, by its index."""
        self._choose_provisionally()
        suspects = [index for index, slot in enumerate(self._slots) if slot.is_suspect and slot.chosen]
        for first, second in itertools.pairwise(suspects):
            if second - first <= FIRST_LOOK:
                self._choose_together(first, second)
        waiting = [index for index, slot in enumerate(self._slots) if slot.proposals]
        for round_ in range(MOST_ROUNDS):
            self._score(self._shortlists(waiting))
            changed = self._choose(waiting, all_at_once=round_ == MOST_ROUNDS - 1)
            waiting = [
                index
                for index, slot in enumerate(self._slots)
                if slot.proposals and any(0 < abs(index - other) <= FIRST_LOOK for other in changed)
            ]
        contested = (index for index, slot in enumerate(self._slots) if slot.is_contested and len(slot.scores) > 1)
        return {index: self._evidence(index) for index in contested if self._is_open(index)}

    def weigh_chosen(self) -> dict[int, Evidence]:
        """The evidence on the readings that are already in `chosen`, and on their rivals. None is changed."""
        indexes = [index for index, slot in enumerate(self._slots) if slot.chosen and slot.proposals]
        shortlists = self._shortlists(indexes)
        self._score(shortlists)
        return {index: self._evidence(index) for index in shortlists}

    def rank(self, index: int, count: int) -> list[Proposal]:
        """One slot's required proposals and its `count` most promising ones, best first."""
        slot = self._slots[index]
        estimates = self._estimates(index)
        promising = sorted(estimates, key=estimates.__getitem__, reverse=True)[:count]
        self._score({index: list(dict.fromkeys([None, *slot.required, *promising]))})
        return sorted(filter(None, slot.scores), key=slot.scores.__getitem__, reverse=True)

    def gain(self) -> float:
        """By how much the chosen reading beats the text as typed, with no word doubted for being unknown."""
        last = len(self._slots) - 1
        typed = self._passage.text[self._passage.start : self._passage.end].replace("\n", " ")
        new, old = self._model.score(self._context, [self._ending(last), typed + self._closing_space()])
        costs = sum(self._cost(slot, reading) for slot, reading in self._readings(last) if reading)
        return new - old - costs

    def _evidence(self, index: int) -> Evidence:
        slot = self._slots[index]
        by_model = {reading: score + self._cost(slot, reading) for reading, score in slot.scores.items()}
        fits = {reading: Fit(score - by_model[None], *slot.local_fits[reading]) for reading, score in by_model.items()}
        return Evidence(fits, slot.is_suspect)

    def _cost_of_erring(self) -> float:
        errors = [slot for slot in self._slots if slot.chosen and slot.chosen.kind is not Kind.CAPITAL]
        return -math.log((USUAL_ERROR_RATE * RATE_PRIOR_WORDS + len(errors)) / (RATE_PRIOR_WORDS + len(self._slots)))

    def _cost(self, slot: SearchSlot, reading: Reading) -> float:
        if reading is None:
            return slot.doubt
        return reading.cost + (SUSPECT_ERROR_COST if slot.is_suspect else self._error_cost)

    def _readings(self, last: int, index: int = -1, reading: Reading = None) -> Iterator[tuple[SearchSlot, Reading]]:
        """The slots up to `last` with their readings, `reading` at `index`, less those inside an earlier edit."""
        done = 0
        for at, slot in enumerate(self._slots[: last + 1]):
            if slot.word.start >= done:
                chosen = reading if at == index else slot.chosen
                done = chosen.edit.end if chosen else 0
                yield slot, chosen

    def _written(self, last: int, end: int, index: int = -1, reading: Reading = None) -> str:
        text = self._passage.text
        pieces = []
        done = self._passage.start
        for _, chosen in self._readings(last, index, reading):
            if chosen:
                pieces += [text[done : chosen.edit.start], chosen.edit.new]
                done = chosen.edit.end
        return "".join([*pieces, text[done:end]]).replace("\n", " ")  # A break here is only a wrap.

    def _before(self, index: int) -> str:
        return self._written(index - 1, self._slots[index].word.start)

    def _ending(self, last: int, index: int = -1, reading: Reading = None) -> str:
        """The text through the word at `last`, and through the closing punctuation after the last of all."""
        if last < len(self._slots) - 1:
            return self._written(last, self._slots[last].word.end, index, reading)
        return self._written(last, self._passage.end, index, reading) + self._closing_space()

    def _closing_space(self) -> str:
        """Tells the model that the last word ends, where no punctuation does."""
        return " " if self._slots[-1].word.end == self._passage.end else ""

    def _is_open(self, index: int) -> bool:
        return any(slot is self._slots[index] for slot, _ in self._readings(index))

    def _covers_next_word(self, index: int, proposal: Proposal) -> bool:
        return index + 1 < len(self._slots) and proposal.edit.end > self._slots[index + 1].word.start

    def _estimates(self, index: int) -> dict[Proposal, float]:
        """Each proposal's score by its left context alone."""
        slot = self._slots[index]
        chances = self._model.estimate(self._context, self._before(index), [p.edit.new for p in slot.proposals])
        return {p: chance - self._cost(slot, p) for p, chance in zip(slot.proposals, chances, strict=True)}

    def _estimates_within_word(self, index: int) -> dict[Proposal, float]:
        """Without the proposals that take in the next word, whose scores do not compare."""
        return {p: e for p, e in self._estimates(index).items() if not self._covers_next_word(index, p)}

    def _choose_provisionally(self) -> None:
        for index, slot in enumerate(self._slots):
            if slot.is_suspect and slot.proposals and self._is_open(index):
                before = self._before(index)
                without, typed = self._model.score(self._context, [before.rstrip(" "), f"{before}{slot.word.text} "])
                estimates = self._estimates_within_word(index)
                best = max(estimates, key=estimates.__getitem__, default=None)
                if best and estimates[best] > typed - without - slot.doubt:
                    slot.chosen = best
        self._error_cost = self._cost_of_erring()

    def _choose_together(self, first: int, second: int) -> None:
        """Two errors side by side can each make the other's wrong reading look right: "dit the doy"."""
        one = self._slots[first]
        other = self._slots[second]
        last = min(second + FIRST_LOOK, len(self._slots) - 1)
        pairs = []
        endings = []
        for reading in self._most_promising(first):
            one.chosen = reading
            for following in self._most_promising(second):
                pairs.append((reading, following))
                endings.append(self._ending(last, second, following))
        chances = dict(zip(pairs, self._model.score(self._context, endings), strict=True))
        one.chosen, other.chosen = max(pairs, key=lambda pair: chances[pair] - pair[0].cost - pair[1].cost)

    def _most_promising(self, index: int) -> list[Proposal]:
        estimates = self._estimates_within_word(index)
        return heapq.nlargest(READINGS_TOGETHER, estimates, key=estimates.__getitem__)

    def _shortlists(self, indexes: Sequence[int]) -> dict[int, list[Reading]]:
        if not indexes:
            return {}
        last = min(indexes[-1] + len(USUAL_SUPPORT), len(self._slots) - 1)
        totals = [0.0, *self._model.score(self._context, [self._ending(at) for at in range(last + 1)])]
        chances = [after - before for before, after in itertools.pairwise(totals)]

        shortlists = {}
        for index in filter(self._is_open, indexes):
            slot = self._slots[index]
            now = chances[index] - self._cost(slot, slot.chosen)
            estimates = self._estimates(index)
            for proposal in estimates:
                if self._covers_next_word(index, proposal):
                    covered = self._slots[index + 1]
                    estimates[proposal] -= chances[index + 1] - self._cost(covered, covered.chosen)
            if slot.is_suspect:
                least = max(now, *estimates.values()) - SUSPECT_WORTH_SCORING
                most = MOST_SUSPECT_READINGS
            else:
                least = now - WORTH_SCORING - self._room(index, chances)
                most = MOST_READINGS
            best = sorted((p for p in estimates if estimates[p] > least), key=estimates.__getitem__, reverse=True)
            shortlists[index] = list(dict.fromkeys([None, slot.chosen, *slot.required, *best[:most]]))
        return shortlists

    def _room(self, index: int, chances: Sequence[float]) -> float:
        """How much better the next words could fit after another word here."""
        room = 0.0
        for at, support in enumerate(USUAL_SUPPORT, index + 1):
            if at < len(chances):
                alone = self._log_frequency(self._slots[at], self._slots[at].chosen)
                room += max(0.0, min(alone + support, -1.0) - chances[at])
        return room

    def _log_frequency(self, slot: SearchSlot, reading: Reading) -> float:
        return sum(map(self._lexicon.log_frequency, fold(reading.edit.new if reading else slot.word.text).split()))

    def _score(self, shortlists: dict[int, list[Reading]]) -> None:
        for index in shortlists:
            self._slots[index].scores = {None: 0.0}
        for look in (FIRST_LOOK, SECOND_LOOK):
            asked = [
                (index, reading, min(index + look, len(self._slots) - 1))
                for index, readings in shortlists.items()
                for reading in readings
                if len(readings) > 1
            ]
            chances = self._model.score(self._context, [self._ending(last, at, its) for at, its, last in asked])
            if look == FIRST_LOOK:
                self._note_local_fits(asked, chances)
            fresh: dict[int, dict[Reading, float]] = {}
            for (index, reading, last), chance in zip(asked, chances, strict=True):
                costs = sum(self._cost(slot, chosen) for slot, chosen in self._readings(last, index, reading))
                fresh.setdefault(index, {})[reading] = chance - costs
            shortlists = {}
            for index, scores in fresh.items():
                # The best reading of the first look stays at 0, so that the scores of both looks compare.
                slot = self._slots[index]
                anchor = max(scores, key=scores.__getitem__ if look == FIRST_LOOK else slot.scores.__getitem__)
                slot.scores |= {reading: score - scores[anchor] for reading, score in scores.items()}
                shortlists[index] = [reading for reading in scores if slot.scores[reading] > -CLOSE]

    def _note_local_fits(self, asked: Sequence[tuple[int, Reading, int]], totals: Sequence[float]) -> None:
        """Splits each total at the reading's start and end. The model has run all these tokens already."""
        indexes = list({index: None for index, _, _ in asked})
        starts = self._model.score(self._context, [self._before(index).rstrip(" ") for index in indexes])
        before = dict(zip(indexes, starts, strict=True))
        endings = [self._written(at, self._slots[at].word.end, at, reading) + " " for at, reading, _ in asked]
        ends = self._model.score(self._context, endings)
        for (index, reading, last), end, total in zip(asked, ends, totals, strict=True):
            slot = self._slots[index]
            following = [pair for pair in self._readings(last, index, reading) if pair[0].word.start > slot.word.start]
            anywhere = sum(self._log_frequency(*pair) for pair in following)
            slot.local_fits[reading] = end - before[index], total - end - anywhere

    def _choose(self, indexes: Sequence[int], all_at_once: bool) -> list[int]:
        """Takes the better readings, and returns where. Of two near each other, the lesser waits a round."""
        gains = {}
        for index in filter(self._is_open, indexes):
            slot = self._slots[index]
            best = max(slot.scores, key=slot.scores.__getitem__)
            if best != slot.chosen:
                gains[index] = slot.scores[best] - slot.scores[slot.chosen], best
        changed: list[int] = []
        for index in sorted(gains, key=lambda at: gains[at][0], reverse=True):
            if all(abs(index - other) > (1 if all_at_once else FIRST_LOOK) for other in changed):
                self._slots[index].chosen = gains[index][1]
                changed.append(index)
        return changed


def _without_typos_of(slots: Sequence[SearchSlot], context: str) -> str:
    """A typo that still stands in the context would look right to the model, which copies."""
    for slot in slots:
        if slot.doubt > 0 and len(slot.word.text) > 2 and (at := context.rfind(slot.word.text)) >= 0:
            following = context[at + len(slot.word.text) :]
            context = context if following[:1].isalpha() else following.lstrip(" ")
    return context

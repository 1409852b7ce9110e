"""Finds the likeliest reading of a run of words, and how sure each part of it is.

A reading's score is the language model's log probability of its text, less the cost of the errors that it
implies. Suspect words first take a provisional reading, left to right, so that no word is judged in a context
that is itself misspelt. Then every word's best options are scored with the words after them, all in one tree,
and the words around each change are looked at again.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from assistant.correction.fix import Evidence, Kind, Proposal
from assistant.correction.passages import Passage
from assistant.english.inflection import without_dialect
from assistant.english.lexicon import Lexicon
from assistant.language.model import LanguageModel
from assistant.text.words import Word, fold

# Figures are in nats, and were chosen on the tuning half of the correction benchmark.
# A writer's rate of errors is this at first, and moves toward the rate in the words at hand. It is above any
# real rate, because the model has read enough typos to forgive them in part.
USUAL_ERROR_RATE = 0.3
RATE_PRIOR_WORDS = 25
SUSPECT_ERROR_COST = 2.5
# Words of right context: a few for every option, and more for the options that are still close.
FIRST_LOOK = 2
SECOND_LOOK = 8
CLOSE = 4.5
# An option is scored only if it could come this near the best one, given how ill the next words fit now.
WORTH_SCORING = 4.0
SUSPECT_WORTH_SCORING = 6.0
MOST_OPTIONS = 4
MOST_SUSPECT_OPTIONS = 6
# What the right word before it adds to a word's log probability, at most, and to that of the word after.
USUAL_SUPPORT = (5.0, 2.5)
MOST_ROUNDS = 3
# The models are surer than they should be, so scores are divided by this before they become probabilities.
TEMPERATURE = 1.3

Option = Proposal | None  # None leaves the word as typed.


@dataclass(eq=False)
class SearchSlot:
    word: Word
    # The cost of leaving the word as typed.
    doubt: float = 0.0
    suspect: bool = False
    proposals: Sequence[Proposal] = ()
    chosen: Option = None
    scores: dict[Option, float] = field(default_factory=dict)

    def evidence(self, proposal: Proposal) -> Evidence:
        best = max(self.scores.values())
        weights = {option: math.exp((score - best) / TEMPERATURE) for option, score in self.scores.items()}
        total = sum(weights.values())
        meaning = _meaning(proposal)
        rivals = {o.edit.new: w / total for o, w in weights.items() if o and _meaning(o) != meaning}
        rival = max(rivals, key=rivals.__getitem__, default="")
        confidence = sum(w for o, w in weights.items() if o and _meaning(o) == meaning) / total
        return Evidence(confidence, weights[None] / total, rival, rivals.get(rival, 0.0), self.suspect)


def _meaning(proposal: Proposal) -> str:
    return without_dialect(fold(proposal.edit.new))


class Search:
    def __init__(
        self, model: LanguageModel, lexicon: Lexicon, context: str, passage: Passage, slots: list[SearchSlot]
    ) -> None:
        """`slots` are the passage's words, and the model reads `context` before them."""
        self._model, self._lexicon, self._context = model, lexicon, context
        self._text, self._start, self._end, self._slots = passage.text, passage.start, passage.end, slots
        self._error_cost = self._cost_of_erring()

    def run(self) -> None:
        """Leaves each slot with its best option in `chosen`, and with its options' scores."""
        self._choose_provisionally()
        waiting = [index for index, slot in enumerate(self._slots) if slot.proposals]
        for round_ in range(MOST_ROUNDS):
            self._score(self._shortlists(waiting))
            changed = self._choose(waiting, all_at_once=round_ == MOST_ROUNDS - 1)
            waiting = [
                index
                for index, slot in enumerate(self._slots)
                if slot.proposals and any(0 < abs(index - other) <= FIRST_LOOK for other in changed)
            ]

    def weigh_chosen(self) -> None:
        """Scores the options that are already in `chosen` against their rivals, and changes none."""
        shortlists = self._shortlists(
            [index for index, slot in enumerate(self._slots) if slot.chosen and slot.proposals]
        )
        self._score(shortlists)

    def rank(self, index: int, count: int) -> None:
        """Scores the `count` most promising options of one slot."""
        estimates = self._estimates(index)
        self._score({index: [None, *sorted(estimates, key=estimates.__getitem__, reverse=True)[:count]]})

    def gain(self) -> float:
        """By how much the chosen reading beats the text as typed, with no word doubted for being unknown."""
        last = len(self._slots) - 1
        typed = self._text[self._start : self._end].replace("\n", " ") + " " * (self._slots[last].word.end == self._end)
        new, old = self._model.score(self._context, [self._ending(last), typed])
        costs = sum(self._cost(slot, option) for slot, option in self._reading(last) if option)
        return new - old - costs

    def _cost_of_erring(self) -> float:
        errors = sum(slot.chosen is not None and slot.chosen.kind is not Kind.CAPITAL for slot in self._slots)
        return -math.log((USUAL_ERROR_RATE * RATE_PRIOR_WORDS + errors) / (RATE_PRIOR_WORDS + len(self._slots)))

    def _cost(self, slot: SearchSlot, option: Option) -> float:
        if option is None:
            return slot.doubt
        return option.cost + (SUSPECT_ERROR_COST if slot.suspect else self._error_cost)

    def _reading(self, last: int, index: int = -1, option: Option = None) -> Iterator[tuple[SearchSlot, Option]]:
        """The slots up to `last` with their options, `option` at `index`, less those inside an earlier edit."""
        done = 0
        for at, slot in enumerate(self._slots[: last + 1]):
            if slot.word.start >= done:
                chosen = option if at == index else slot.chosen
                done = chosen.edit.end if chosen else 0
                yield slot, chosen

    def _written(self, last: int, end: int, index: int = -1, option: Option = None) -> str:
        pieces, done = [], self._start
        for _, chosen in self._reading(last, index, option):
            if chosen:
                pieces += [self._text[done : chosen.edit.start], chosen.edit.new]
                done = chosen.edit.end
        return "".join([*pieces, self._text[done:end]]).replace("\n", " ")  # A break here is only a wrap.

    def _before(self, index: int) -> str:
        return self._written(index - 1, self._slots[index].word.start)

    def _ending(self, last: int, index: int = -1, option: Option = None) -> str:
        """The reading through the word at `last`, and through the closing punctuation after the last of all."""
        end = self._slots[last].word.end
        if last < len(self._slots) - 1:
            return self._written(last, end, index, option)
        return self._written(last, self._end, index, option) + " " * (end == self._end)

    def _is_open(self, index: int) -> bool:
        return any(slot is self._slots[index] for slot, _ in self._reading(index))

    def _estimates(self, index: int) -> dict[Proposal, float]:
        """Each proposal's score by its left context alone."""
        slot = self._slots[index]
        chances = self._model.estimate(self._context, self._before(index), [p.edit.new for p in slot.proposals])
        return {p: chance - self._cost(slot, p) for p, chance in zip(slot.proposals, chances, strict=True)}

    def _choose_provisionally(self) -> None:
        for index, slot in enumerate(self._slots):
            if slot.suspect and slot.proposals and self._is_open(index):
                before = self._before(index)
                without, typed = self._model.score(self._context, [before.rstrip(" "), f"{before}{slot.word.text} "])
                estimates = {p: e for p, e in self._estimates(index).items() if p.edit.end == slot.word.end}
                best = max(estimates, key=estimates.__getitem__, default=None)
                if best and estimates[best] > typed - without - slot.doubt:
                    slot.chosen = best
        self._error_cost = self._cost_of_erring()

    def _shortlists(self, indexes: Sequence[int]) -> dict[int, list[Option]]:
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
                if proposal.edit.end > slot.word.end:
                    covered = self._slots[index + 1]
                    estimates[proposal] -= chances[index + 1] - self._cost(covered, covered.chosen)
            if slot.suspect:
                least, most = max(now, *estimates.values()) - SUSPECT_WORTH_SCORING, MOST_SUSPECT_OPTIONS
            else:
                least, most = now - WORTH_SCORING - self._room(index, chances), MOST_OPTIONS
            best = sorted((p for p in estimates if estimates[p] > least), key=estimates.__getitem__, reverse=True)
            shortlists[index] = list(dict.fromkeys([None, slot.chosen, *best[:most]]))
        return shortlists

    def _room(self, index: int, chances: Sequence[float]) -> float:
        """How much better the next words could fit after another word here."""
        room = 0.0
        for at, support in enumerate(USUAL_SUPPORT, index + 1):
            if at < len(chances):
                slot = self._slots[at]
                alone = self._lexicon.log_frequency(fold(slot.chosen.edit.new if slot.chosen else slot.word.text))
                room += max(0.0, min(alone + support, -1.0) - chances[at])
        return room

    def _score(self, shortlists: dict[int, list[Option]]) -> None:
        for index in shortlists:
            self._slots[index].scores = {None: 0.0}
        for look in (FIRST_LOOK, SECOND_LOOK):
            asked = [
                (index, option, min(index + look, len(self._slots) - 1))
                for index, options in shortlists.items()
                for option in options
                if len(options) > 1
            ]
            endings = [self._ending(last, index, option) for index, option, last in asked]
            fresh: dict[int, dict[Option, float]] = {}
            for (index, option, last), chance in zip(asked, self._model.score(self._context, endings), strict=True):
                costs = sum(self._cost(slot, chosen) for slot, chosen in self._reading(last, index, option))
                fresh.setdefault(index, {})[option] = chance - costs
            shortlists = {}
            for index, scores in fresh.items():
                # The best option of the first look stays at 0, so that the scores of both looks compare.
                slot = self._slots[index]
                anchor = max(scores, key=scores.__getitem__ if look == FIRST_LOOK else slot.scores.__getitem__)
                slot.scores |= {option: score - scores[anchor] for option, score in scores.items()}
                shortlists[index] = [option for option in scores if slot.scores[option] > -CLOSE]

    def _choose(self, indexes: Sequence[int], all_at_once: bool) -> list[int]:
        """Takes the better options, and returns where. Of two near each other, the lesser waits a round."""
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

    def choices(self) -> Iterator[tuple[SearchSlot, Proposal]]:
        return ((slot, option) for slot, option in self._reading(len(self._slots) - 1) if option)

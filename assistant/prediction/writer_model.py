"""The writer model, which bends a language model's probabilities towards what this writer has written before.

It does so in two ways. With invented figures, for a writer whose 10,000 words have "ferry" 12 times:

1. English at large would have "ferry" 0.1 times in so many words. So the model's probability for it is multiplied by
   a root of (12 + 0.5) / (0.1 + 0.5), such as 4.6. A word that the writer avoids loses in the same way.
2. The word gets a share of its own, whatever the model says: a little anywhere, and more where it has followed the
   last word or two, as after "the night".

Both count most at a text's start. Further on, the model has read enough to follow the writer by itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from assistant.english.lexicon import Lexicon
from assistant.lm.ngram.counts import Counts, Followers
from assistant.lm.ngram.tokens import history_of, is_word
from assistant.text.words import fold

# All these figures were chosen on the tuning half of `models.benchmarks.learning`.
RATIO_POWER = 0.6
# What is added to both the seen and the expected count, so that small ones say little.
RATIO_PRIOR = 0.5
LEAST_FACTOR = 0.6
MOST_FACTOR = 6.0
# A word gets a share anywhere only for the uses beyond so many times those that are expected.
EXPECTED_USES_MULTIPLE = 4
# The weights of the shares after no context, one word and two words.
SHARE_WEIGHTS = (0.1, 0.1, 0.2)
# Small counts say little, so each share is taken as if this many more words had been seen in its context.
SHARE_PRIORS = (300, 4, 4)
FOLLOWER_DISCOUNT = 0.8
# The power and the weights hold in an empty text. They fall to this share of that, and half-way in so many words.
LEAST_INFLUENCE = 0.3
HALF_INFLUENCE_WORDS = 30
# In an empty text the shares weigh this many times more besides. After `START_WORDS` words, half as much.
START_WEIGHT = 4.0
START_WORDS = 2
# A rarer word of the writer's has only its own share. So a large store costs the model no more than a small one.
LEAST_SCORED_FREQUENCY = 1e-4
# More of a text than this changes those too little to be worth counting.
_COUNTED_CHARACTERS = 2000

# Each way to write a word has an entry of its own: {"paris": 0.001, "Paris": 0.02}.
Probabilities = dict[str, float]


@dataclass(frozen=True)
class WriterModel:
    """The counts of one writer's words and phrases, and their use in a ranking."""

    lexicon: Lexicon
    counts: Counts
    # Gives the counts of those folded words that the writer has used, but too seldom for them to be learned.
    pending_counts: Callable[[Sequence[str]], Mapping[str, int]]

    def after(self, context: str) -> "WriterInContext":
        levels = self.counts.followers(history_of(context, self.counts.order - 1))
        words_so_far = len(context[-_COUNTED_CHARACTERS:].split())
        freshness = HALF_INFLUENCE_WORDS / (HALF_INFLUENCE_WORDS + words_so_far)
        influence = LEAST_INFLUENCE + (1 - LEAST_INFLUENCE) * freshness
        at_start = START_WEIGHT * START_WORDS / (START_WORDS + words_so_far)
        return WriterInContext(self, levels, power=RATIO_POWER * influence, weight=influence + at_start)


@dataclass(frozen=True)
class WriterInContext:
    """What the writer model has for one place in a text."""

    model: WriterModel
    # The followers of no context, of the last word and of the last two, as far as those have been learned.
    levels: Sequence[Followers]
    power: float
    weight: float

    def candidates(self, prefix: str, count: int) -> list[str]:
        """The writer's commonest words with the folded prefix, `count` from each level, as they write them."""
        keys = dict.fromkeys(key for level in self.levels for key in level.best(prefix, count))
        return [self.model.counts.form(key) for key in keys if is_word(key)]

    def worth_scoring(self, candidates: Sequence[str]) -> list[str]:
        """Those that are common enough in this writer's text for the language model to spend a pass on them."""
        words = self.levels[0]
        counts = words.counts([fold(form) for form in candidates])
        least = LEAST_SCORED_FREQUENCY * words.total
        return [form for form, count in zip(candidates, counts, strict=True) if count >= least]

    def adapt(self, probabilities: Probabilities, candidates: Sequence[str]) -> Probabilities:
        """The probabilities for this writer. `candidates` get their shares, though the model has not scored them."""
        words, *contexts = self.levels
        if not words.total:
            return probabilities
        form_by_key = {
            fold(form): form for form in [*sorted(probabilities, key=probabilities.__getitem__), *candidates]
        }
        keys = list(form_by_key)
        learned = dict(zip(keys, words.counts(keys), strict=True))
        pending = self.model.pending_counts([key for key in keys if not learned[key]])
        expected = {key: words.total * self.model.lexicon.frequency(key) for key in keys}

        adapted = {}
        for form, probability in probabilities.items():
            key = fold(form)
            ratio = ((learned[key] or pending.get(key, 0)) + RATIO_PRIOR) / (expected[key] + RATIO_PRIOR)
            adapted[form] = probability * min(max(ratio**self.power, LEAST_FACTOR), MOST_FACTOR)

        surpluses = [[learned[key] - EXPECTED_USES_MULTIPLE * expected[key] for key in keys]]
        surpluses += [[count - FOLLOWER_DISCOUNT for count in level.counts(keys)] for level in contexts]
        for level, its_surpluses, weight, prior in zip(
            self.levels, surpluses, SHARE_WEIGHTS, SHARE_PRIORS, strict=False
        ):
            for form, surplus in zip(form_by_key.values(), its_surpluses, strict=True):
                if surplus > 0:
                    adapted[form] = adapted.get(form, 0.0) + self.weight * weight * surplus / (level.total + prior)
        return adapted

"""The thresholds that decide which suggestions are worth the typist's glance."""

from collections.abc import Collection, Sequence

from assistant.prediction.predictor import Suggestion
from assistant.text.words import fold

# A list is shown only if its best word is this likely, and then without the words below the second figure.
# `models.benchmarks.keystrokes` gives the keystrokes that this costs.
LEAST_FIRST_PROBABILITY = 0.05
LEAST_LISTED_PROBABILITY = 0.01
# A word this likely stays, though it was passed over: the typist more likely did not look than means another.
NEARLY_CERTAIN_PROBABILITY = 0.9


def worth_showing(suggestions: Sequence[Suggestion], passed: Collection[str]) -> list[Suggestion]:
    """Those of the ranked suggestions that the overlay shows. `passed` holds the folded words that were typed past.

    What the passed words had is the others' to share. So if "the" had 60% and was passed over, "then" with 3% has
    7.5% of what is left, and is shown.
    """
    remaining = []
    withdrawn_probability = 0.0
    for suggestion in suggestions:
        if fold(suggestion.text) in passed and suggestion.probability < NEARLY_CERTAIN_PROBABILITY:
            withdrawn_probability += suggestion.probability
        else:
            remaining.append(suggestion)
    share_left = 1 - withdrawn_probability
    listed = [each for each in remaining if each.probability >= LEAST_LISTED_PROBABILITY * share_left]
    if listed and listed[0].probability >= LEAST_FIRST_PROBABILITY * share_left:
        return listed
    return []

"""The thresholds that decide which suggestions are worth the typist's glance."""

from collections.abc import Collection, Sequence

from assistant.prediction.predictor import Suggestion
from assistant.text.words import fold

# A list is shown only if its best word is this likely, and then without the words below the second figure.
# `models.benchmarks.keystrokes` gives the keystrokes that this costs.
LEAST_FIRST_PROBABILITY = 0.05
LEAST_LISTED_PROBABILITY = 0.01
# While the user types on, the first word is shown only if it is this likely and has this many letters to add.
# They were chosen on the tuning halves, by the measures of `models.benchmarks.typing_on`.
SURE_PROBABILITY = 0.6
LEAST_LETTERS_TO_ADD = 2
# The first figure will do where its letters are all but certain: "document", beside "documents" and "documentation".
LIKELY_PROBABILITY = 0.4
SURE_STEM_PROBABILITY = 0.9
# At the start of a line a word takes its pick key, so it is listed only if it is this likely and this long.
# `models.benchmarks.phrases` gives what each probability saves.
LEAST_LINE_START_PROBABILITY = 0.4
LEAST_LINE_START_LETTERS = 3


def is_sure(suggestions: Sequence[Suggestion], begun: str) -> bool:
    """Whether the first of the ranked suggestions is worth a glance of someone who is typing on."""
    if not suggestions or len(suggestions[0].text) - len(begun) < LEAST_LETTERS_TO_ADD:
        return False
    first = suggestions[0]
    stem_probability = sum(each.probability for each in suggestions if fold(each.text).startswith(fold(first.text)))
    is_sure_stem = first.probability >= LIKELY_PROBABILITY and stem_probability >= SURE_STEM_PROBABILITY
    return first.probability >= SURE_PROBABILITY or is_sure_stem


def worth_showing(suggestions: Sequence[Suggestion], passed: Collection[str]) -> list[Suggestion]:
    """Those of the ranked suggestions that a list shows. `passed` holds the folded words that were typed past.

    The likeliest word always stays: the typist more likely did not look than means another. What the other passed words
    had is the rest's to share. So if "the" has 50% and "then" with 30% was passed over, "the" counts as 71%.
    """
    remaining = list(suggestions[:1])
    withdrawn_probability = 0.0
    for suggestion in suggestions[1:]:
        if fold(suggestion.text) in passed:
            withdrawn_probability += suggestion.probability
        else:
            remaining.append(suggestion)
    share_left = 1 - withdrawn_probability
    listed = [each for each in remaining if each.probability >= LEAST_LISTED_PROBABILITY * share_left]
    if listed and listed[0].probability >= LEAST_FIRST_PROBABILITY * share_left:
        return listed
    return []


def worth_showing_at_line_start(
    suggestions: Sequence[Suggestion], least: float = LEAST_LINE_START_PROBABILITY
) -> list[Suggestion]:
    """Those of the ranked suggestions that a list shows before the first letter of a line."""
    long_enough = [each for each in suggestions if len(each.text) >= LEAST_LINE_START_LETTERS]
    return [each for each in long_enough if each.probability >= least]

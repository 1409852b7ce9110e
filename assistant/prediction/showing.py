"""Which suggestions are worth the typist's glance."""

from collections.abc import Collection, Sequence

from assistant.prediction.predictor import Suggestion
from assistant.text.words import fold

# A list is shown only if its best word is this likely, and then without the words below the second figure.
# The prediction benchmark gives the keystrokes that this costs.
WORTH_SHOWING = 0.05
WORTH_LISTING = 0.01
# A word this likely stays, though it was passed over: the typist more likely did not look than means another.
NEARLY_CERTAIN = 0.9


def worth_showing(suggestions: Sequence[Suggestion], passed: Collection[str]) -> list[Suggestion]:
    fresh = [s for s in suggestions if fold(s.text) not in passed or s.probability >= NEARLY_CERTAIN]
    # What the passed words had is now the others' to share.
    rest = 1 - sum(s.probability for s in suggestions if s not in fresh)
    likely = [s for s in fresh if s.probability >= WORTH_LISTING * rest]
    return likely if likely and likely[0].probability >= WORTH_SHOWING * rest else []

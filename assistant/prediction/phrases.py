"""The next few words, where they are likely enough."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from assistant.prediction.predictor import Suggestion
from assistant.text.words import WORD, begun_word, fold

# The least probability of a whole phrase: the lowest at which two shown phrases in three are right on email.
LEAST_PROBABILITY = 0.6
MOST_WORDS = 5


def phrase_after(
    next_word: Callable[[str], Sequence[Suggestion]], before: str, first: Suggestion, least: float = LEAST_PROBABILITY
) -> Suggestion | None:
    """The longest phrase that starts with the suggestion `first` and is likely enough, if that has two words."""
    context = before[: len(before) - len(begun_word(before))]
    words, probability = [first.text], first.probability
    while len(words) < MOST_WORDS and probability >= least:
        following = next_word(f"{context}{' '.join(words)} ")
        if not following or probability * following[0].probability < least or _loops(context, words, following[0].text):
            break
        words.append(following[0].text)
        probability *= following[0].probability
    return Suggestion(" ".join(words), probability) if len(words) > 1 else None


def _loops(context: str, words: list[str], following: str) -> bool:
    """Whether the word repeats one in the phrase, or a pair from just before it."""
    keys = [fold(word) for word in (*WORD.findall(context[-100:])[-MOST_WORDS:], *words)]
    return fold(following) in keys[-len(words) :] or (keys[-1], fold(following)) in pairwise(keys)

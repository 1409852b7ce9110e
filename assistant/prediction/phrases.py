"""Phrase suggestions: the best word with the next few and a closing mark, where together they are likely enough."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from assistant.prediction.predictor import Suggestion
from assistant.text.words import WORD, begun_word, fold

# The least probability of a whole phrase: the lowest at which those that it adds save a key for each wrong one.
LEAST_PROBABILITY = 0.5
MOST_WORDS = 5
# The words that a phrase must not repeat are looked for this far before it.
_REPEAT_CHARACTERS = 100


def phrase_after(
    next_word: Callable[[str], Sequence[Suggestion]],
    closing_mark: Callable[[str], Suggestion],
    before: str,
    first: Suggestion,
    least: float = LEAST_PROBABILITY,
) -> Suggestion | None:
    """The longest phrase that starts with the suggestion `first` and is likely enough, if that is more than `first`.

    It adds the best next word for as long as the product of the probabilities is at least `least`. So "let" (0.9),
    "me" (0.95) and "know" (0.9) make a phrase at 0.77, which "if" (0.5) does not join. A closing mark joins likewise.
    """
    context = before.removesuffix(begun_word(before))
    words = [first.text]
    probability = first.probability
    while len(words) < MOST_WORDS and probability >= least:
        suggestions = next_word(f"{context}{' '.join(words)} ")
        if not suggestions:
            break
        best = suggestions[0]
        if probability * best.probability < least or _repeats(context, words, best.text):
            break
        words.append(best.text)
        probability *= best.probability
    phrase = " ".join(words)
    if probability >= least:
        mark = closing_mark(context + phrase)
        if probability * mark.probability >= least:
            return Suggestion(phrase + mark.text, probability * mark.probability)
    return Suggestion(phrase, probability) if len(words) > 1 else None


def _repeats(context: str, words: list[str], following: str) -> bool:
    """Whether the following word repeats one in the phrase, or a pair from just before it. Models loop that way."""
    earlier_words = WORD.findall(context[-_REPEAT_CHARACTERS:])[-MOST_WORDS:]
    earlier_keys = [fold(word) for word in earlier_words]
    phrase_keys = [fold(word) for word in words]
    key = fold(following)
    return key in phrase_keys or (phrase_keys[-1], key) in pairwise(earlier_keys + phrase_keys)

"""The tagger's examples: correct sentences as a simulated learner would type them, with the tags that repair them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.correction.grammar import tags
from assistant.text.words import capitalise
from models.tagger.clause_errors import CLAUSE_ERRORS
from models.tagger.error import Error, Learner, Typed, unchanged
from models.tagger.noun_errors import NOUN_ERRORS
from models.tagger.syntax import Token, read_sentence

# Each sentence is by a writer who errs so many times as often as the usual learner. So the tagger learns that errors
# come together, and is slower to suspect a sentence that is otherwise right.
CARELESSNESS = (0.0, 0.0, 0.5, 1.0, 1.0, 1.5, 2.0, 2.5)
# The shares of the examples that run on into another sentence, and of those that lack their last mark or more.
RUN_ON_SHARE = 0.05
UNFINISHED_SHARE = 0.1
# The share of long words that are misspelt. The product's spelling fixes leave some, and they are not the tagger's job.
MISSPELT_SHARE = 0.006
_LEAST_MISSPELT_LETTERS = 5

_RARE_GRAMMAR = re.compile(
    r"""
    "JJ[RS]" | "relcl" | "HYPH"                                     # In the syntax.
    | \b(?:since|ago|yesterday|last|enjoy|However|example)\b     # In the text.
    | "text":\ "(?:Wh|How)
    """,
    re.VERBOSE,
)
_ERRORS = list((NOUN_ERRORS | CLAUSE_ERRORS).items())


def with_rare_grammar_repeated(lines: Sequence[str]) -> list[str]:
    """Returns the lines that `parse` has printed, with those again that give a chance of an error that is rare."""
    return [*lines, *filter(_RARE_GRAMMAR.search, lines)]


def typed_examples(lines: Sequence[str], learner: Learner) -> Iterator[list[Typed]]:
    """Yields an example for each of the lines that `parse` has printed."""
    random = learner.random
    for line in lines:
        carelessness = random.choice(CARELESSNESS)
        typed = with_errors(read_sentence(line), learner, carelessness)
        if typed[-1].text == "." and random.random() < RUN_ON_SHARE:
            second = read_sentence(random.choice(lines))
            typed = _run_on(typed, with_errors(second, learner, carelessness), second[0], learner)
        if len(typed) > 1 and random.random() < UNFINISHED_SHARE:
            del typed[random.choice([-1, random.randrange(len(typed) // 2, len(typed))]) :]
        yield [_misspelt(token, learner) if random.random() < MISSPELT_SHARE else token for token in typed]


def with_errors(sentence: list[Token], learner: Learner, carelessness: float) -> list[Typed]:
    """Returns the sentence with errors that are drawn at their rates."""
    typed: list[Typed] = []
    copied_to = 0
    gap_tag = tags.NOTHING_MISSING
    for error in [*_drawn_errors(sentence, learner, carelessness), Error(len(sentence), len(sentence), [])]:
        added = [*map(unchanged, sentence[copied_to : error.start]), *error.typed]
        if added and gap_tag != tags.NOTHING_MISSING:
            added[0] = replace(added[0], gap_tag=gap_tag)
        typed += added
        copied_to = error.end
        gap_tag = error.next_gap_tag
    return _with_opening_capital(typed, sentence[0])


def _drawn_errors(sentence: list[Token], learner: Learner, carelessness: float) -> list[Error]:
    """Returns errors in order. None overlaps another, and the token after a gap stays in its place to take the tag."""
    draw = learner.random.random
    drawn = [make(token, learner) for token in sentence for make, rate in _ERRORS if draw() < rate * carelessness]
    errors: list[Error] = []
    for error in sorted(filter(None, drawn), key=lambda error: (error.start, draw())):
        is_same_length = len(error.typed) == error.end - error.start
        free_from = errors[-1].end if errors else 0
        if errors and not errors[-1].typed and not is_same_length:
            free_from += 1
        if error.start >= free_from:
            errors.append(error)
    return errors


def _with_opening_capital(typed: list[Typed], first: Token) -> list[Typed]:
    """Moves the sentence's capital to the word that now opens it."""
    if len(typed) > 1 and typed[0].word_tag == tags.DROP and not _has_own_capital(first):
        typed[1] = replace(typed[1], text=typed[1].text.lower())
    typed[0] = replace(typed[0], text=capitalise(typed[0].text))
    return typed


def _has_own_capital(token: Token) -> bool:
    return token.part.startswith("NNP") or token.key.partition("'")[0] == "i"


def _run_on(first: list[Typed], second: list[Typed], opening: Token, learner: Learner) -> list[Typed]:
    """Joins two sentences by a comma, or by nothing."""
    as_continued = second[0] if _has_own_capital(opening) else replace(second[0], text=second[0].text.lower())
    if opening.part == "CC":  # "But" may follow a comma.
        return first
    joint = learner.random.choice(
        [
            [Typed(",", tags.put(".")), as_continued],
            [replace(as_continued, gap_tag=tags.insert("."))],
            [replace(second[0], gap_tag=tags.insert("."))],
        ]
    )
    return [*first[:-1], *joint, *second[1:]]


def _misspelt(token: Typed, learner: Learner) -> Typed:
    if len(token.text) < _LEAST_MISSPELT_LETTERS or token.word_tag != tags.KEEP:
        return token
    lost = learner.random.randrange(1, len(token.text) - 2)
    return replace(token, text=token.text[:lost] + token.text[lost + 1 :])

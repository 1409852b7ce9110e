"""The words with which a sentence gives its time: "yesterday", "two years ago", "in 1990"."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import dropwhile, pairwise, takewhile

from assistant.english.lexicon import Lexicon
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import FORMS_OF_BE, FORMS_OF_HAVE, words_named

_PERIODS = "|".join(sorted(words_named("periods-of-time")))
_WHEN_SOMEONE_WAS = r"\b when\ (?:i|he|she|we|they)\ (?:was|were) \b"
# "the last week" and "since last week" reach up to the present.
_PAST_CUE = re.compile(
    rf"""
    (?<!since\ ) \b yesterday \b(?!')
    | \b ago \b
    | (?<!the\ ) (?<!since\ ) \b last\ (?:{_PERIODS}) \b(?!')
    | \b in\ (?P<year>(?:1[6-9]|20)\d\d) \b
    | {_WHEN_SOMEONE_WAS}
    """,
    re.VERBOSE,
)
_STARTS_WITH_WHEN = re.compile(_WHEN_SOMEONE_WAS, re.VERBOSE)
_CLAUSE_BOUNDARIES = words_named("part-two-clauses")
_MOST_CUE_TOKENS = 3
_BEFORE_ADJECTIVE = ("not", "very", "so", "really", "too", "quite")
# "you" and "it" may be objects, so they need not open a clause.
_SUBJECTS = ("i", "he", "she", "we", "they")


def has_past_cue(keys: Sequence[str]) -> bool:
    """Whether the folded words name a time that is over."""
    cues = _PAST_CUE.finditer(" ".join(keys))
    return any(not cue["year"] or int(cue["year"]) < date.today().year for cue in cues)


def clause_has_past_cue(keys: Sequence[str], index: int, lexicon: Lexicon) -> bool:
    """Whether such a time belongs to the verb at `index`. In "He is a friend that I met last year" it does not."""

    def is_in_clause(key: str) -> bool:
        return key not in _CLAUSE_BOUNDARIES and not _is_past_form(key, lexicon)

    before = list(takewhile(is_in_clause, reversed(keys[:index])))[::-1]
    following = list(dropwhile(_BEFORE_ADJECTIVE.__contains__, keys[index + 1 :]))
    # The first of those may be the verb's participle, an adjective such as "tired", or the subject of a question.
    rest = following[1:]
    after = list(takewhile(lambda key: is_in_clause(key) and key not in _SUBJECTS, rest))
    next_key = [key for key in following[:1] if key not in _CLAUSE_BOUNDARIES]
    if not next_key or (next_key[0] in _SUBJECTS and keys[-1] != "?"):
        after = []
    neighbours = (keys[: index - len(before)], rest[len(after) :])
    is_beside_when = any(_STARTS_WITH_WHEN.match(" ".join(clause)) for clause in neighbours)
    return is_beside_when or has_past_cue([*before, keys[index], *next_key, *after])


def follows_past_verb(keys: Sequence[str], index: int, lexicon: Lexicon) -> bool:
    """Whether the verb at `index` is joined to an earlier one in the past: "She opened the door and walk in"."""
    # With a subject of its own, it shares the time only if that opens the sentence: "Last year we went and we stay".
    shares_opening_time = index > 1 and keys[index - 1] in _SUBJECTS and has_past_cue(keys[:_MOST_CUE_TOKENS])
    joint = index - 2 if shares_opening_time else index - 1
    if joint < 0 or keys[joint] not in ("and", "then"):
        return False
    auxiliaries = FORMS_OF_BE | FORMS_OF_HAVE
    return any(_is_past_form(key, lexicon) and before not in auxiliaries for before, key in pairwise(keys[:index]))


def _is_past_form(key: str, lexicon: Lexicon) -> bool:
    """Whether it may be a verb's past or its past participle."""
    forms = (WordForm.PAST, WordForm.PAST_PARTICIPLE)
    verbs = in_form(key, WordForm.PLAIN_VERB, lexicon)
    return key in ("was", "were", "born") or any(
        key in in_form(verb, form, lexicon) for verb in verbs for form in forms
    )

"""The places where a verb need not agree with its subject: "if he were here", "I suggest that she go"."""

import re

from assistant.english.word_sets import words_named

_CUE_REACH_CHARACTERS = 60


def _any_word_of(set_name: str) -> str:
    return "|".join(sorted(cue.replace("*", r"\w*") for cue in words_named(set_name)))


_CONDITION = re.compile(rf"\b({_any_word_of('subjunctive-cues')})\b", re.IGNORECASE)
# The cue, its "that" and a short subject.
_DEMAND = re.compile(rf"\b({_any_word_of('cues-of-a-demand')}) that( \w+){{1,3}} $", re.IGNORECASE)


def may_be_subjunctive(key: str, before: str) -> bool:
    """Whether it is a "was" or a "were" soon after a word such as "if", or a plain verb in a demand."""
    nearby = before[-_CUE_REACH_CHARACTERS:]
    if key.startswith(("was", "were")):
        return bool(_CONDITION.search(nearby))
    return not key.endswith("s") and bool(_DEMAND.search(nearby))

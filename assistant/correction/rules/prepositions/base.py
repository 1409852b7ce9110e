"""What the rules for prepositions share."""

import re

from assistant.correction.grammar.sentence import Token
from assistant.english.word_sets import (
    words_named,
)

_DAYS = words_named("days")
_MONTHS = words_named("months")
_CLOCK_TIME = re.compile(r"\d{1,2}(:\d\d| ?[ap]\.?m\b| o['’]clock)|noon|midnight", re.IGNORECASE)
_YEAR = re.compile(r"[12]\d{3}")


def lesson_for_preposition(preposition: str, after: Token) -> str:
    """Returns the reason why this preposition stands before the token."""
    if preposition == "on" and after.key.removesuffix("s") in _DAYS:
        return "A day takes “on”."
    if preposition == "in" and (after.key in _MONTHS or _YEAR.fullmatch(after.key)):
        return "A month or a year takes “in”."
    if preposition == "at" and _CLOCK_TIME.match(after.text_from_here):
        return "A time of day takes “at”."
    if preposition == "since":
        return "“Since” gives the start of something that still goes on."
    if preposition == "than":
        return "A comparative takes “than”."
    return f"The usual preposition here is “{preposition}”, which is best learned with the phrase."

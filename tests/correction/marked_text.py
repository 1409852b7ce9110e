"""Helpers for the tests' marked texts, in which [typed>meant] stands for a fix."""

import re
from dataclasses import dataclass

from assistant.text.edit import Edit, apply_edits

_MARK = re.compile(r"\[(?P<typed>.*?)>(?P<meant>.*?)\]")
_MARK_IN_EXAMPLE = re.compile(r"\[(?P<typed>[^>\]]+)(?:>(?P<meant>[^\]]+))?\]")


@dataclass(frozen=True)
class Example:
    """A text, with the edits that are expected at one of its words."""

    text: str
    start: int
    edits: set[Edit]


def parse_example(marked):
    """Reads an example or a counter-example of a rule. `Rule` describes their notation."""
    (mark,) = _MARK_IN_EXAMPLE.finditer(marked)
    replacements = mark["meant"].split("|") if mark["meant"] else []
    edits = {Edit(mark.start(), mark["typed"], new) for new in replacements}
    return Example(_MARK_IN_EXAMPLE.sub(r"\g<typed>", marked), mark.start(), edits)


def sides(marked):
    """Returns the text as it was typed, and as it was meant."""
    return _MARK.sub(r"\g<typed>", marked), _MARK.sub(r"\g<meant>", marked)


def corrected(corrector, text):
    """Returns the text with all of the corrector's fixes made."""
    return apply_edits(text, [fix.edit for fix in corrector.fixes(text)])

"""Helpers for the tests' marked texts, in which [typed>meant] stands for a fix."""

import re

from assistant.text.edit import apply_edits

_MARK = re.compile(r"\[(?P<typed>.*?)>(?P<meant>.*?)\]")


def sides(marked):
    """Returns the text as it was typed, and as it was meant."""
    return _MARK.sub(r"\g<typed>", marked), _MARK.sub(r"\g<meant>", marked)


def corrected(corrector, text):
    """Returns the text with all of the corrector's fixes made."""
    return apply_edits(text, [fix.edit for fix in corrector.fixes(text)])

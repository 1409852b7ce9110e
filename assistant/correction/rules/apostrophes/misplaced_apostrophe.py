"""The rule for "dont", "its" and "wasnt'"."""

from dataclasses import replace

import regex

from assistant.correction.fix import Kind
from assistant.correction.rules.rule import RuleContext
from assistant.correction.rules.spelling.base import NearWordRule
from assistant.correction.word_in_context import WordInContext
from assistant.text.edit import Edit

_OPENING_QUOTE = regex.compile(r"(?<!\w)['‘]\w")


class MisplacedApostrophe(NearWordRule):
    """A word whose letters are those of another, with an apostrophe missing, added or in another place."""

    name = "misplaced-apostrophe"
    kind = Kind.APOSTROPHE
    lesson = "An apostrophe stands where letters are left out, or before the “s” of an owner."
    examples = (
        "I [dont>don't] know.",
        "The company changed [it's>its] name.",
        "It [wasnt'>wasn't] my fault.",
        "He said 'it [wasnt>wasn't]' and left.",
    )
    counter_examples = ("The dog wagged [its]' tail.", "I [know] that.")

    def covers(self, key: str, meant: str, context: RuleContext) -> bool:
        return meant.replace("'", "") == key.replace("'", "")

    def edit(self, word: WordInContext, meant: str, context: RuleContext) -> Edit | None:
        edit = word.edit(meant)
        if not _has_late_apostrophe(word):
            return edit
        if word.key.endswith("nt") or context.is_suspect:
            return replace(edit, old=edit.old + word.after[0])
        return None  # "its'" may as well be "its".


def _has_late_apostrophe(word: WordInContext) -> bool:
    """In "wasnt'" the apostrophe came a key late, so a fix takes it in. One that closes a quotation stays."""
    return word.is_before_apostrophe and "'" not in word.key and not _OPENING_QUOTE.search(word.before + word.text)

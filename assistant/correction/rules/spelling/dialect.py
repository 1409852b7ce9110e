"""The rule for "colour", by a user who has chosen US spelling."""

from collections.abc import Mapping

from assistant.correction.fix import Fix, Kind
from assistant.correction.rules.rule import StyleContext, StyleRule
from assistant.correction.word_in_context import WordInContext
from assistant.text.edit import Edit
from assistant.text.words import fold, in_case_of


class Dialect(StyleRule):
    """A spelling that is right, but not in the dialect that the user has chosen. The examples are for "us"."""

    name = "dialect"
    kind = Kind.SPELLING
    lesson = "This is the spelling that you chose."
    examples = ("I like the [colour>color] of it.",)
    counter_examples = ("I like the [color] of it.", "She joined the [Labour] Party.")

    def edit(self, word: WordInContext, context: StyleContext) -> Edit | None:
        respelt = context.respellings.get(word.key)
        if not respelt or context.is_exempt(word):
            return None
        return word.edit(respelt)

    def restyle(self, fix: Fix, word: WordInContext, context: StyleContext) -> Fix:
        return in_dialect(fix, context.respellings)


def in_dialect(fix: Fix, respellings: Mapping[str, str]) -> Fix:
    """Returns the fix with the word that it puts in spelt as the user has chosen."""
    respelt = respellings.get(fold(fix.edit.new))
    if not respelt:
        return fix
    return fix.with_replacement(in_case_of(fix.edit.new, respelt))

"""The rule for "yesterday i went"."""

import regex

from assistant.correction.fix import Kind
from assistant.correction.rules.rule import StyleContext, StyleRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.word_sets import words_named
from assistant.text.edit import Edit
from assistant.text.words import capitalise

_SMALL_I = regex.compile(r"i(?:['’](?:m|d|ll|ve))?")
_MAY_PRECEDE_PRONOUN = ' \t\n"“'
# A word, a comma or the end of the text. Anything else makes an "i" a label or a piece of code: "i)", "i = 0".
_MAY_FOLLOW_PRONOUN = regex.compile(r" \p{L}|,|[ .!?]*\Z")
_BEFORE_THE_LETTER = words_named("before-the-letter-i")
_AFTER_THE_LETTER = words_named("after-the-letter-i")
_AFTER_THE_NUMERAL = words_named("after-the-numeral-i")


class PronounI(StyleRule):
    """The pronoun "i" and its contractions in small letters, by a writer who gives names their capitals."""

    name = "pronoun-i"
    kind = Kind.CAPITAL
    lesson = "“I” is always a capital."
    examples = ("Yesterday [i>I] went home.", "Tell her [i'm>I'm] late.")
    counter_examples = (
        "The variable [i] counts the rows.",
        "See part [i]: the rest.",
        "lol [i] am late",
        "See [i] and ii.",
    )

    def edit(self, word: WordInContext, context: StyleContext) -> Edit | None:
        if not _SMALL_I.fullmatch(word.text) or not context.habits.capitalises_names:
            return None
        if not _stands_in_prose(word) or is_letter_or_numeral(word):
            return None
        return Edit(word.start, word.text, capitalise(word.text))


def _stands_in_prose(word: WordInContext) -> bool:
    if word.before and word.before[-1] not in _MAY_PRECEDE_PRONOUN:
        return False
    is_contraction = len(word.text) > 1
    return is_contraction or bool(_MAY_FOLLOW_PRONOUN.match(word.after))


def is_letter_or_numeral(word: WordInContext) -> bool:
    """Whether this is an "i" or an "I" that is no pronoun, as in "the variable i" and "Henry I is buried there"."""
    if word.key != "i":
        return False
    previous = word.neighbour(-1)
    if word.text == "I" and previous and previous.text.istitle() and word.key_at(1) in _AFTER_THE_NUMERAL:
        return True
    if word.key_at(1) == "ii" or word.key_at(2) == "ii":  # It is the first of a row of numerals.
        return True
    return word.key_at(-1) in _BEFORE_THE_LETTER or word.key_at(1) in _AFTER_THE_LETTER

"""The names in a text: the words that have a capital of their own."""

from collections.abc import Iterator

import regex

from assistant.english.letters import one_slip_away
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.normal_form import normal_form
from assistant.text.sentences import ENDING_CHARACTERS, at_sentence_start
from assistant.text.words import LONGEST_WORD, fold

# A whole word with a capital and a small letter, which is no part of an address, a path or a contraction.
_CAPITALISED = regex.compile(
    r"""(?<![^\s("“‘\[*@]) (?<!\w@) (?=\p{Lu}['’]?\p{L}*\p{Ll}) (?:\p{Lu}['’])? [\p{L}\p{M}]{3,}+
    (?! [\w@/\\] | ['’](?!s\b)\p{L} | \.\p{L} )""",
    regex.VERBOSE,
)
# What may stand in front of a sentence's first word: the marks of a quoted line, a bullet or an opening mark.
_BEFORE_A_SENTENCE = ' >*-•("“‘['


def others_names(text: str, lexicon: Lexicon) -> Iterator[str]:
    """Yields each use of a name in what another person wrote, as it is written.

    Inside a sentence, a slip would not give a word a capital. So "Willem" is no typo for "willed" there.
    """
    for word, starts_sentence in _capitalised_words(text, lexicon, ""):
        meant = _words_it_may_misspell(word, lexicon)
        if not any(starts_sentence or lexicon.usual_form(key) != key for key in meant):
            yield word


def own_names(text: str, lexicon: Lexicon, prefix: str = "") -> Iterator[str]:
    """The same for the user's own text, and a folded prefix.

    The user may be a weak speller, so an unknown word that starts a sentence is not taken for a name.
    """
    for word, starts_sentence in _capitalised_words(text, lexicon, prefix):
        if is_surely_right(word, lexicon) or not (starts_sentence or _words_it_may_misspell(word, lexicon)):
            yield word


def is_surely_right(name: str, lexicon: Lexicon) -> bool:
    """Whether the lexicon has it, or people are known to write it on purpose."""
    return lexicon.knows(name) or lexicon.attested[fold(name)].is_word


def _capitalised_words(text: str, lexicon: Lexicon, prefix: str) -> Iterator[tuple[str, bool]]:
    """Yields each with whether it starts a sentence. A plain word such as "Hope" counts only inside one."""
    text = normal_form(text)
    for match in _CAPITALISED.finditer(text):
        word = match[0]
        key = fold(word)
        if len(word) > LONGEST_WORD or not key.startswith(prefix):
            continue
        before = text[max(0, match.start() - ENDING_CHARACTERS) : match.start()].rstrip(_BEFORE_A_SENTENCE)
        starts_sentence = at_sentence_start(before)
        if not (starts_sentence and lexicon.knows(key) and lexicon.usual_form(key) == key):
            yield word, starts_sentence


def _words_it_may_misspell(name: str, lexicon: Lexicon) -> list[str]:
    """The folded everyday words one slip from it, if nothing vouches for it: "thanks" for "Thnaks"."""
    if is_surely_right(name, lexicon):
        return []
    return [near for near in one_slip_away(fold(name)) if lexicon.key_rarity(near) <= Rarity.EVERYDAY]

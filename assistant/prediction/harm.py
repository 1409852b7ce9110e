"""The harm filter, which keeps a suggestion from completing a phrase of self-harm, a threat or an insult.

It judges the phrase and not the word: "kill the process" is fine, and "kill yourself" is not.
The phrases are in `resources/words/harm.toml`.
"""

from collections.abc import Callable, Sequence
from functools import cache

import regex

from assistant.english.lexicon import Lexicon
from assistant.storage.resources import table
from assistant.text.words import WORD, fold

# No phrase reaches further back.
HARM_CONTEXT_CHARACTERS = 100
# Once such a phrase has been typed, this many words would only round it off: "in the head".
WORDS_WITHHELD_AFTER = 3

_TABLE = "words/harm.toml"
# The word that stands in the phrases for anybody's name.
_NAME = "NAME"
# "{victim}" in a phrase refers to the list of that name.
_LIST_REFERENCE = regex.compile(r"\{(\w+)\}")
# All after the last mark that ends a clause. (?r) matches from the end backwards.
_LAST_CLAUSE = regex.compile(r"(?r)[^.!?;:\n\r]*+\Z")

WordTest = Callable[[str], bool]


class HarmFilter:
    """A filter of next words, which matches the clause before the caret against the table's phrases.

    A clause with capitals is read twice, as it stands and with those words as names. So "I will hurt Ann" is read as
    "i will hurt ann" and as "i will hurt NAME".
    """

    def __init__(self, lexicon: Lexicon, allows_insults: bool = False) -> None:
        self._lexicon = lexicon
        self._kinds = ("self_harm", "threats") if allows_insults else ("self_harm", "threats", "insults")

    def after(self, context: str) -> WordTest:
        """A test of whether a word would complete such a phrase or round it off, if it came next."""
        match = _LAST_CLAUSE.match(context[-HARM_CONTEXT_CHARACTERS:])
        clause = match[0] if match else ""
        # A comma may join one phrase ("shut up, you idiot") or part two ("if not, kill yourself").
        _, _, after_last_comma = clause.rpartition(",")
        tests = [self._after_words(WORD.findall(part)) for part in {clause, after_last_comma}]
        return lambda word: any(test(word) for test in tests)

    def _after_words(self, words: Sequence[str]) -> WordTest:
        keys = [fold(word) for word in words]
        keys_with_names = [self._key_or_name(word, is_first=index == 0) for index, word in enumerate(words)]
        if self._has_just_ended_phrase(keys, keys_with_names):
            return lambda word: True

        def completes_harm(word: str) -> bool:
            key = fold(word)
            singular = key.removesuffix("s")
            name = self._key_or_name(word, is_first=False)
            return self._any_is_harmful([*keys_with_names, key], [*keys, key], [*keys, singular], [*keys, name])

        return completes_harm

    def _has_just_ended_phrase(self, keys: list[str], keys_with_names: list[str]) -> bool:
        """Whether a harmful phrase ends at one of the last few words, and the word after it is no harmless turn."""
        for end in range(len(keys), max(0, len(keys) - WORDS_WITHHELD_AFTER), -1):
            turns_harmless = end < len(keys) and keys[end] in _harmless_turns()
            if not turns_harmless and self._any_is_harmful(keys[:end], keys_with_names[:end]):
                return True
        return False

    def _any_is_harmful(self, *readings: Sequence[str]) -> bool:
        """Whether one of the readings of a clause ends in a phrase of the table."""
        phrases = _phrases(self._kinds)
        texts = {" ".join(reading) for reading in readings}
        return any(phrases.match(text) for text in texts)

    def _key_or_name(self, word: str, is_first: bool) -> str:
        """The folded word or, for a name, the stand-in with the name's "'s". Any first word may have a capital."""
        key = fold(word)
        stem, apostrophe, ending = key.partition("'")
        if not word[0].isupper() or word.isupper() or stem == "i":
            return key
        if is_first and self._lexicon.knows(stem) and self._lexicon.usual_form(stem) == stem:
            return key
        return _NAME + apostrophe + ending


@cache
def _harmless_turns() -> frozenset[str]:
    return frozenset(table(_TABLE)["harmless_turns"])


@cache
def _phrases(kinds: tuple[str, ...]) -> regex.Pattern[str]:
    """One pattern for all the phrases of these kinds, at the end of a text.

    It matches backwards, so that most words are ruled out by their last letters.
    """
    harm = table(_TABLE)
    # Each list is compiled once, as a group that the phrases call. Written out in each, it takes three times as long.
    lists = "".join(f"(?P<{name}>{_alternatives(entries)})" for name, entries in harm["words"].items())
    phrases = _alternatives([phrase for kind in kinds for phrase in harm["phrases"][kind]])
    return regex.compile(rf"(?r)(?(DEFINE){lists})(?<!\S)(?:{phrases})\Z")


def _alternatives(entries: list[str]) -> str:
    """A pattern for any of the entries, in which "{victim}" has become "(?&victim)", a call of that group."""
    return "|".join(_LIST_REFERENCE.sub(r"(?&\1)", entry) for entry in entries)

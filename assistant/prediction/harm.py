"""Says whether a word would complete a phrase of self-harm, a threat or an insult.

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
CONTEXT_CHARACTERS = 100
# Once such a phrase has been typed, this many words would only round it off: "in the head".
WORDS_WITHHELD_AFTER = 3
# One of these just after the phrase shows it to be another: "shoot you an email", "cut you some slack".
_HARMLESS_TURNS = frozenset(["a", "an", "some", "at"])
# Stands in the phrases for anybody's name.
_NAME = "NAME"
_REFERENCE = regex.compile(r"\{(\w+)\}")
_LAST_CLAUSE = regex.compile(r"(?r)[^.!?;:\n\r]*+\Z")


class HarmFilter:
    """Reads a phrase twice where it has capitals: as it stands, and with those words as somebody's name."""

    def __init__(self, lexicon: Lexicon, allows_insults: bool = False) -> None:
        self._lexicon = lexicon
        self._kinds = ("self_harm", "threats") if allows_insults else ("self_harm", "threats", "insults")

    def after(self, context: str) -> Callable[[str], bool]:
        """A test of whether a word would complete such a phrase or round it off, if it came next."""
        clause = _LAST_CLAUSE.match(context[-CONTEXT_CHARACTERS:])
        text = clause[0] if clause else ""
        # A comma may join one phrase ("shut up, you idiot") or part two ("if not, kill yourself").
        tests = [self._after_words(WORD.findall(part)) for part in {text, text.rpartition(",")[2]}]
        return lambda word: any(test(word) for test in tests)

    def _after_words(self, words: Sequence[str]) -> Callable[[str], bool]:
        plain_lead = [fold(word) for word in words]
        named_lead = [self._named(word, is_first=index == 0) for index, word in enumerate(words)]
        phrases = _phrases(self._kinds)

        def is_harmful(*readings: Sequence[str]) -> bool:
            return any(phrases.match(text) for text in {" ".join(reading) for reading in readings})

        ends = range(len(words), max(0, len(words) - WORDS_WITHHELD_AFTER), -1)
        open_ends = (end for end in ends if _HARMLESS_TURNS.isdisjoint(plain_lead[end : end + 1]))
        if any(is_harmful(plain_lead[:end], named_lead[:end]) for end in open_ends):
            return lambda word: True

        def completes_harm(word: str) -> bool:
            key = fold(word)
            last_words = (key, key.removesuffix("s"), self._named(word, is_first=False))
            return is_harmful([*named_lead, key], *([*plain_lead, last] for last in last_words))

        return completes_harm

    def _named(self, word: str, is_first: bool) -> str:
        """The folded word or, for a name, the stand-in with the name's "'s". Any first word may have a capital."""
        key = fold(word)
        stem, apostrophe, ending = key.partition("'")
        if not word[0].isupper() or word.isupper() or stem == "i":
            return key
        if is_first and self._lexicon.knows(stem) and self._lexicon.usual_form(stem) == stem:
            return key
        return _NAME + apostrophe + ending


@cache
def _phrases(kinds: tuple[str, ...]) -> regex.Pattern[str]:
    """Matches from the end of a text backwards, so that most words are ruled out by their last letters."""
    harm = table("words/harm.toml")
    # Each list is compiled once, as a group that the phrases call. Written out in each, it takes three times as long.
    lists = "".join(f"(?P<{name}>{_alternatives(entries)})" for name, entries in harm["words"].items())
    phrases = _alternatives([phrase for kind in kinds for phrase in harm["phrases"][kind]])
    return regex.compile(rf"(?r)(?(DEFINE){lists})(?<!\S)(?:{phrases})\Z")


def _alternatives(entries: list[str]) -> str:
    return "|".join(_REFERENCE.sub(r"(?&\1)", entry) for entry in entries)

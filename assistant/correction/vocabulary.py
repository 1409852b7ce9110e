"""The writer's own words, which the lexicon lacks. They are left alone, and a slip of one is repaired to it."""

from collections.abc import Callable, Collection, Sequence

from assistant.correction.word_in_context import WordInContext
from assistant.english.inflection import possible_stems, regular_forms
from assistant.english.letters import one_slip_away
from assistant.english.lexicon import Lexicon
from assistant.text.words import fold

# Takes folded words, and returns those that it has, each with the form in which it is written.
WordSource = Callable[[Collection[str]], dict[str, str]]

# Nearly every shorter string is one slip from some short word.
SHORTEST_TARGET_LETTERS = 4


def no_words(keys: Collection[str]) -> dict[str, str]:
    """The word source of a writer who has no words of their own."""
    return {}


class Vocabulary:
    """The words of several sources, with their regular forms: "kubelet" brings "kubelets" and "kubelet's"."""

    def __init__(self, lexicon: Lexicon, sources: Sequence[WordSource]) -> None:
        self._lexicon = lexicon
        self._sources = sources

    def __contains__(self, key: str) -> bool:
        return bool(self._among({key}))

    def written_form(self, key: str) -> str | None:
        """Returns the word as the writer has it, "McGuire" for "mcguire", or None if it is not theirs."""
        return self._among({key}).get(key)

    def near(self, key: str) -> dict[str, str]:
        """Returns the words that are one slip from `key`, each with its written form."""
        found = self._among(one_slip_away(key))
        return {near: form for near, form in found.items() if len(near) >= SHORTEST_TARGET_LETTERS}

    def _among(self, keys: set[str]) -> dict[str, str]:
        wanted = keys.union(*map(possible_stems, keys))
        found: dict[str, str] = {}
        for source in self._sources:
            for stem, written in source(wanted).items():
                # The lexicon knows the forms of its own words, so adding "stop" does not excuse "stoped".
                forms = {f"{written}'s"} if self._lexicon.knows(stem) else regular_forms(written)
                found |= {fold(form): form for form in (*forms, written) if fold(form) in keys}
        return found


class EarlierWords:
    """The words that the lexicon lacks and that stand earlier in a text, unless they are plain misspellings there."""

    def __init__(self, lexicon: Lexicon, is_misspelt: Callable[[WordInContext], bool]) -> None:
        self._lexicon = lexicon
        self._is_misspelt = is_misspelt
        self._first_uses: dict[str, WordInContext] = {}

    def note(self, word: WordInContext) -> None:
        """Remembers the word's first use, if the lexicon lacks it."""
        if not self._lexicon.knows(word.key):
            self._first_uses.setdefault(word.key, word)

    def among(self, keys: Collection[str]) -> dict[str, str]:
        """A `WordSource`. A word is judged only here, when something depends on it, because that takes the model."""
        uses = (self._first_uses[key] for key in keys if key in self._first_uses)
        return {word.key: _written_form(word) for word in uses if not self._is_misspelt(word)}


def _written_form(word: WordInContext) -> str:
    return word.text if word.looks_like_name else word.key

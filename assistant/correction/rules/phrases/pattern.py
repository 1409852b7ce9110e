"""The patterns of resources/rules/phrases.toml. That file's header describes their notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.english.inflection import irregular_verbs, regular_forms
from assistant.english.lexicon import Lexicon
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import words_named

_NOTATION = re.compile(r"(?P<before>[^\[\]]*)\[(?P<typed>[^\[\]>]*)>(?P<meant>[^\[\]>]*)\](?P<after>[^\[\]]*)")
# The word that stands for the place before a sentence's first token, and after its last.
_EDGE = "^"
# As a slot it is any word. Before the name of a form, it is the last typed word in that form: "_:plural".
_ANY = "_"


@dataclass(frozen=True)
class _Slot:
    """The folded tokens that may stand at one place of a pattern, or that may not."""

    keys: frozenset[str]
    is_negated: bool

    @classmethod
    def parse(cls, text: str) -> "_Slot":
        if text == _ANY:
            return cls(frozenset([""]), is_negated=True)
        keys = (key for choice in text.removeprefix("!").split("|") for key in _keys_of(choice))
        return cls(frozenset(keys), text.startswith("!"))


class Pattern:
    """A phrase with a marked error, such as "sneak [peak>peek]". Raises ValueError or KeyError if it is faulty."""

    def __init__(self, notation: str, lesson: str) -> None:
        parts = _NOTATION.fullmatch(notation)
        if not parts:
            raise ValueError("it needs one mark, such as [typed>meant]")
        self.notation = notation
        self.lesson = lesson
        self._meant = parts["meant"].split()
        self._words_before = len(parts["before"].split())
        self._typed_words = len(parts["typed"].split())
        self._slots = [_Slot.parse(slot) for part in ("before", "typed", "after") for slot in parts[part].split()]
        required = [index for index, slot in enumerate(self._slots) if not slot.is_negated and "" not in slot.keys]
        self._anchor = min(required, key=lambda index: len(self._slots[index].keys))

    @property
    def anchors(self) -> frozenset[str]:
        """The folded words at which the pattern is tried. Every match has one of them."""
        return self._slots[self._anchor].keys

    def change_at(self, anchor: Token) -> Change | None:
        """Returns the change that the pattern marks, if it matches around one of its anchors."""
        for step, slot in enumerate(self._slots, -self._anchor):
            if (anchor.key_at(step) in slot.keys) == slot.is_negated:
                return None
        first = anchor.beside(self._words_before - self._anchor)
        if first is None:
            return None
        last_typed = first.key_at(self._typed_words - 1)
        meant = [_word_for(each, last_typed, first.sentence.lexicon) for each in self._meant]
        return Change(first, self._typed_words, meant, self.lesson) if all(meant) else None


def _word_for(meant: str, last_typed: str, lexicon: Lexicon) -> str:
    """Returns the word that a pattern puts in, or "" if it asks for a form which the typed word does not have."""
    if not meant.startswith(f"{_ANY}:"):
        return meant
    return min(in_form(last_typed, WordForm(meant.removeprefix(f"{_ANY}:")), lexicon), default="")


def _keys_of(choice: str) -> Iterator[str]:
    if choice.startswith("@"):
        yield from words_named(choice.removeprefix("@"))
    elif choice.endswith("*"):
        word = choice.removesuffix("*")
        yield from (word, *regular_forms(word), *irregular_verbs().get(word, ()))
    else:
        yield "" if choice == _EDGE else choice

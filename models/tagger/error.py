"""An error that is put into a correct sentence, and the few shapes that errors have."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from assistant.correction.grammar import tags
from assistant.english.lexicon import Lexicon
from assistant.english.word_forms import WordForm, in_form
from models.tagger.syntax import Token


@dataclass(frozen=True)
class Typed:
    """A token as the learner typed it, with the tags that repair it."""

    text: str
    word_tag: str = tags.KEEP
    gap_tag: str = tags.NOTHING_MISSING
    # The part of speech of a token that is right. The network learns these too, which teaches it syntax sooner.
    part: str | None = None


@dataclass(frozen=True)
class Error:
    """What is typed in the place of the correct tokens from `start` up to `end`."""

    start: int
    end: int
    typed: Sequence[Typed]
    # The gap tag of the token after them.
    next_gap_tag: str = tags.NOTHING_MISSING


@dataclass(frozen=True)
class Learner:
    """The simulated writer, who has a lexicon and chooses at random."""

    lexicon: Lexicon
    random: Random

    def misformed(self, token: Token, forms: Sequence[WordForm], tag: str) -> Error | None:
        """Returns the token in one of these forms, if it has the one that is drawn."""
        wrong = in_form(token.key, self.random.choice(forms), self.lexicon)
        return replaced(token, self.random.choice(wrong), tag) if wrong else None


# Returns an error at the token, or None if this kind of error cannot be made there.
MakeError = Callable[[Token, Learner], Error | None]


def replaced(token: Token, text: str, tag: str) -> Error:
    return Error(token.index, token.index + 1, [Typed(text, tag)])


def left_out(token: Token, word: str = "") -> Error | None:
    """Returns the error of leaving the token out, if the tagger can put it back. `word` is its name in the tags."""
    tag = tags.insert(word or token.key)
    return Error(token.index, token.index + 1, [], tag) if tag in tags.GAP_TAGS and token.beside(1) else None


def added_before(token: Token, text: str) -> Error:
    return Error(token.index, token.index + 1, [Typed(text, tags.DROP), unchanged(token)])


def unchanged(token: Token) -> Typed:
    return Typed(token.text, part=token.part)

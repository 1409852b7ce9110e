"""What a rule of the grammar check is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.rules.rule import Rule
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import MID_POSITION_ADVERBS, MODALS
from assistant.text.edit import Edit


class SentenceRule(Rule, ABC):
    """A rule that repairs what the tagger suspects, and that says why. The language model then has to agree.

    Its examples are run with the real models. An example gets just the marked fix, and a counter-example gets none.
    """

    # It is asked about a token where one of these is likely. With none, it is asked about every token.
    tags: Sequence[str] = ()
    # For a rule that reads no tag: the odds that its change is needed, in nats. Such a change nearly always is.
    log_odds = 2.0
    # What is added to its scores, where its fixes are more or less often right than others of its kind. It is in nats,
    # and chosen on the tuning half of the grammar benchmark.
    head_start = 0.0

    @abstractmethod
    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        """Yields the changes that may repair the error that the tag names."""

    def edit(self, change: Change) -> Edit | None:
        """Returns the edit of a change that is one of spaces. Any other follows from its tokens."""
        return None


def other_forms(token: Token, form: WordForm, lesson: str = "") -> Iterator[Change]:
    """Yields a change of the word to each that it may be in that form. A modal has no other."""
    if token.is_word and token.key not in MODALS:
        for word in in_form(token.key, form, token.sentence.lexicon):
            yield replacement(token, word, lesson)


def in_tense_at(token: Token, verb: str) -> str:
    """Returns the verb that is to go before the token: in the past, if it has one and the clause gives such a time."""
    pasts = in_form(verb, WordForm.PAST, token.sentence.lexicon) if token.has_past_cue else ()
    return min(pasts, default=verb)


def key_before(token: Token) -> str:
    """Returns the folded word before the token, looking past an adverb such as "never"."""
    return token.key_at(-2) if token.key_at(-1) in MID_POSITION_ADVERBS else token.key_at(-1)


def quoted(word: str) -> str:
    """Returns the word as it opens a lesson: “Depend”."""
    return f"“{word.capitalize()}”"

"""The messages between an engine and the worker: a request, and its results."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from assistant.correction.fix import Fix
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.surroundings import Surroundings
from assistant.service.own_texts import OwnText
from assistant.text.edit import Edit


class Purpose(Enum):
    """The reason for a request, which decides what its results hold."""

    # The surroundings have been read, and nothing typed yet. The model reads them ahead, and there is no result.
    READ_AHEAD = auto()
    # The text has changed: words are suggested, and the finished ones checked.
    TYPING = auto()
    # The typist has stopped, so the last word is checked too, and the grammar of the sentence so far.
    PAUSE = auto()
    # The user has asked for all the fixes of the sentence at the caret.
    SENTENCE = auto()
    # The same for the whole field, all of which the snapshot then holds.
    REVIEW = auto()
    # The user has asked for other spellings of a word.
    SPELLINGS = auto()

    @property
    def is_from_typing(self) -> bool:
        return self in (Purpose.TYPING, Purpose.PAUSE)


class Unchecked(Enum):
    """Why text that the user has asked about was not checked."""

    NO_TEXT = auto()
    OTHER_LANGUAGE = auto()
    FAULT = auto()


@dataclass(frozen=True)
class SuggestionRequest:
    """An engine's request about one snapshot. Positions count from the start of the field."""

    snapshot: Snapshot
    purpose: Purpose
    # Where this typing session began: earlier words are checked only on request.
    typed_from: int = 0
    # Words before this have been checked, and only the last few need another look.
    checked_to: int = 0
    # Whether the session began between words, so that letters after the caret belong to another word.
    between_words: bool = False
    # The folded words that the typist has seen for the word at the caret, and typed past.
    passed: frozenset[str] = frozenset()
    # Where the word starts whose spellings are wanted. By default it is the sentence's last unknown word.
    word_start: int | None = None
    surroundings: Surroundings = field(default_factory=Surroundings)
    # The sentences that end before this have had their grammar checked.
    grammar_checked_to: int = 0
    # The fixes of single words that are on offer. The grammar is checked as if they were made.
    word_fixes: Sequence[Fix] = ()


@dataclass(frozen=True)
class CheckedGrammar:
    """The fixes of grammar in one passage."""

    # The passage, as an edit that changes nothing.
    passage: Edit
    # Whether its sentence has ended, so that it needs no further check.
    is_finished: bool
    fixes: Sequence[Fix]


@dataclass(frozen=True)
class SuggestionResult:
    """An answer to a request. One request may have several, each fuller than the last."""

    request: SuggestionRequest
    # The user's snippets, repeated lines and terms that fit here. They come before all else.
    own_texts: Sequence[OwnText] = ()
    # Whether a trigger has been typed whose snippet the field cannot take.
    has_unfit_snippet: bool = False
    # Each puts a whole word in the place of the letters so far, or another spelling in the place of a word.
    words: Sequence[Edit] = ()
    probabilities: Sequence[float] = ()
    # Whether the first of the words is likely enough to be shown to someone who is typing on.
    is_sure: bool = False
    # The first of the words, with those that are likely to follow it.
    phrase: Edit | None = None
    # All the fixes within `checked`, which is the start and the end of what was checked.
    fixes: Sequence[Fix] = ()
    checked: tuple[int, int] = (0, 0)
    unchecked: Unchecked | None = None
    # While the user types, the fixes that take a whole sentence come apart from those, and later.
    grammar: CheckedGrammar | None = None
    # The words there that the lexicon lacks, and that may be right all the same.
    unknown: Sequence[Edit] = ()
    # Whether the word at the caret is most likely whole.
    finished: bool = False

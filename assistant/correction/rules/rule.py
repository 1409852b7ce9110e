"""What a correction rule is, and what it is given to work with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from assistant.correction.fix import Fix, Kind, Proposal
from assistant.correction.habits import Habits
from assistant.correction.speller import Speller
from assistant.correction.vocabulary import Vocabulary
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon
from assistant.text.edit import Edit


class Rule:
    """One named error, with the examples that show where it is found and where it is not.

    An example marks a word with what the rule proposes for it: "You could [of>have] told me." Where the rule has
    several proposals there, it gives the cheapest, and all of those that tie: "It was [replace>replaced|replacing]."
    A counter-example marks a word for which the rule proposes nothing: "You could [of] course tell me."
    """

    # Scripts read this in the output of `correct --jsonl`, so it should not change.
    name: str
    kind: Kind
    # One sentence that teaches why. The user sees it after the edit: “went” → “gone”: After “have”, use …
    lesson: str
    examples: Sequence[str]
    counter_examples: Sequence[str]

    def proposal(self, edit: Edit, cost: float, is_own_word: bool = False) -> Proposal:
        """Returns the edit as a proposal of this rule. `Proposal.cost` says what a cost is."""
        return Proposal(edit, self.kind, cost, is_own_word, self.name, self.lesson_for(edit))

    def lesson_for(self, edit: Edit) -> str:
        """Returns the lesson for one edit. A rule that can say more than its usual one overrides this."""
        return self.lesson


@dataclass(frozen=True)
class RuleContext:
    """What a rule can look up as it makes its proposals for one word."""

    lexicon: Lexicon
    speller: Speller
    vocabulary: Vocabulary
    # Whether the word may well be wrong in any sentence: it is unknown, or so rare that most uses are slips.
    is_suspect: bool


class Proposer(Protocol):
    """A source of proposals: one rule, or a group of rules that share some work."""

    @property
    def rules(self) -> Sequence[Rule]: ...

    def propose(self, word: WordInContext, context: RuleContext) -> Iterable[Proposal]: ...


class ScoredRule(Rule, ABC):
    """A rule that says what may be wrong. The language model then has to agree, so it may propose freely."""

    @property
    def rules(self) -> Sequence[Rule]:
        return (self,)

    @abstractmethod
    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        """Yields edits that start at the word. One may take in the next word too, but the search can score no more."""


class When:
    """A group of rules that run only where a condition holds. It is tested once for all of them."""

    def __init__(self, condition: Callable[[WordInContext, RuleContext], bool], *rules: ScoredRule) -> None:
        self._condition = condition
        self.rules = rules

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        if self._condition(word, context):
            for rule in self.rules:
                yield from rule.propose(word, context)


@dataclass(frozen=True)
class StyleContext:
    """What a style rule can look up about one passage and its writer."""

    lexicon: Lexicon
    passage_start: int
    habits: Habits
    # From each word that is wrong in the user's dialect to its spelling there.
    respellings: Mapping[str, str]
    # Says whether a word is taken as meant, however it is spelt.
    is_exempt: Callable[[WordInContext], bool]


class StyleRule(Rule, ABC):
    """A rule that follows from the writer's habits or settings. No model weighs its fix, so it has to be sure."""

    @abstractmethod
    def edit(self, word: WordInContext, context: StyleContext) -> Edit | None:
        """Returns the edit for a word that has no fix yet, or None if the word is right."""

    def restyle(self, fix: Fix, word: WordInContext, context: StyleContext) -> Fix:
        """Returns an earlier rule's fix of the word as this rule would write it."""
        return fix

"""What the grammar rules share: their costs, their view of a word's neighbours, and the group that runs them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.capitals.pronoun_i import is_letter_or_numeral
from assistant.correction.rules.rule import Rule, RuleContext
from assistant.correction.word_in_context import WordInContext
from assistant.english import word_sets
from assistant.english.inflection import possible_lemmas
from assistant.english.lexicon import Lexicon

# Costs in nats. A rule that names the word's neighbours is sure, or likely to be right.
SURE_COST = -3.0
LIKELY_COST = -1.0
# This is for one that leaves the question open, as when the model has to find the verb's subject.
OPEN_COST = 1.0

# These take no ending, or have rules of their own.
_UNINFLECTED = word_sets.MODALS | word_sets.AUXILIARIES | word_sets.ARTICLES | word_sets.DEMONSTRATIVES
_OPEN_A_QUESTION = word_sets.MODALS_AND_DO | word_sets.FORMS_OF_HAVE


@dataclass(frozen=True)
class Form:
    """What a grammar rule would write in a word's place. It is given the writer's capitals and apostrophes later."""

    text: str
    cost: float


class GrammarContext:
    """What the grammar rules know of one word. Its neighbours are folded, and are "" where there is none.

    In "Did she never went", `previous` is "she" for the last word, because an adverb is looked past.
    `before_previous` is "did", and so is `governor`.
    """

    def __init__(self, word: WordInContext, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._key = word.key
        self.previous_step = -2 if word.key_at(-1) in word_sets.MID_POSITION_ADVERBS else -1
        self.previous = word.key_at(self.previous_step)
        self.before_previous = word.key_at(self.previous_step - 1)
        is_question = self.previous in word_sets.SUBJECT_PRONOUNS and self.before_previous in _OPEN_A_QUESTION
        # The word that decides the form of a verb here.
        self.governor = self.before_previous if is_question else self.previous

    @property
    def takes_endings(self) -> bool:
        """Whether the word may be an everyday verb or noun, whose ending a rule can change."""
        return self._key not in _UNINFLECTED and self.lexicon.is_everyday(self._key)

    @cached_property
    def stems(self) -> list[str]:
        """The other words that the word may be a form of: "go" for "went". A plain form has none."""
        return sorted(possible_lemmas(self._key, self.lexicon) - {self._key})

    @property
    def follows_singular_noun(self) -> bool:
        """Whether the two words before look like "my wife"."""
        return self.before_previous in word_sets.DETERMINERS and not self.previous.endswith("s")

    @property
    def follows_modal_or_to(self) -> bool:
        """Whether an auxiliary verb here needs its plain form, as after "can", "did she" and "to"."""
        neighbours = (self.previous, self.before_previous)
        return self.previous == "to" or not word_sets.MODALS_AND_DO.isdisjoint(neighbours)


class GrammarRule(Rule, ABC):
    """A rule that works out another form of a word from its neighbours. The language model then has to agree."""

    kind = Kind.GRAMMAR
    # The folded words that the rule is asked about. With None it is asked about every word.
    keys: frozenset[str] | None = None

    @abstractmethod
    def forms(self, word: WordInContext, context: GrammarContext) -> Iterator[Form]:
        """Yields what may be meant in the word's place."""


class GrammarRules:
    """The group that runs the grammar rules. It finds a word's rules by its key, so more rules cost little time."""

    def __init__(self, *rules: GrammarRule) -> None:
        self.rules = rules
        self._for_every_word = [rule for rule in rules if rule.keys is None]
        keys = {key for rule in rules for key in rule.keys or ()}
        self._by_key = {key: [rule for rule in rules if rule.keys is None or key in rule.keys] for key in keys}

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        """Yields the rules' forms as proposals. A name is left alone."""
        if word.looks_like_name:
            return
        for rule, form in self.forms(word, context.lexicon):
            yield rule.proposal(word.edit(form.text), form.cost)

    def forms(self, word: WordInContext, lexicon: Lexicon) -> Iterator[tuple[GrammarRule, Form]]:
        """Yields each form that may be meant, with its rule. There is none after an "i" that is no pronoun."""
        context = GrammarContext(word, lexicon)
        if context.previous == "i" and is_letter_or_numeral(replace(word, index=word.index + context.previous_step)):
            return
        for rule in self._by_key.get(word.key, self._for_every_word):
            for form in rule.forms(word, context):
                yield rule, form

"""What the rules share that offer the speller's words."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from assistant.correction.fix import Proposal
from assistant.correction.rules.rule import Rule, RuleContext
from assistant.correction.word_in_context import WordInContext
from assistant.english.short_words import is_strictly_everyday
from assistant.text.edit import Edit

# A word of up to this many letters is offered only if it is an everyday one.
_SHORT_WORD_LETTERS = 2


class NearWordRule(Rule, ABC):
    """A rule that covers some of the words that the speller finds near the typed one. The speller sets the cost."""

    @abstractmethod
    def covers(self, key: str, meant: str, context: RuleContext) -> bool:
        """Whether typing `key` for `meant` is this rule's error. Both are folded."""

    def edit(self, word: WordInContext, meant: str, context: RuleContext) -> Edit | None:
        """Returns the edit that puts in `meant`, or None if it is not to be proposed here."""
        return word.edit(meant)


class NearWordRules:
    """The group that asks the speller once, and gives each word that it finds to the first rule that covers it."""

    def __init__(self, *rules: NearWordRule) -> None:
        self.rules = rules

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        """Yields the proposals in the speller's order, whichever rules they belong to."""
        lexicon = context.lexicon
        for meant, cost in _near_words(word, context).items():
            if len(meant) <= _SHORT_WORD_LETTERS and not is_strictly_everyday(meant, lexicon):
                continue
            rule = next(rule for rule in self.rules if rule.covers(word.key, meant, context))
            edit = rule.edit(word, lexicon.usual_form(meant), context)
            if edit:
                yield rule.proposal(edit, cost)


def _near_words(word: WordInContext, context: RuleContext) -> dict[str, float]:
    """Returns the words that may be meant, with their costs. The speller looks further for a suspect word."""
    key = word.key
    speller = context.speller
    if not context.is_suspect:
        return {} if word.looks_like_name else speller.near(key)
    costs = speller.far(key)
    if not word.looks_like_name:
        costs = costs | speller.rare(key)
    if key.endswith("'s") and not context.lexicon.knows(key):
        possessives = {f"{stem}'s": cost for stem, cost in speller.far(key.removesuffix("'s")).items()}
        costs = possessives | costs
    return costs

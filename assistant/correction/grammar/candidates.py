"""The candidates of the grammar check: what the rules propose for a sentence, with the tagger's odds for each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.edits import edit_of
from assistant.correction.grammar.sentence import Sentence
from assistant.correction.grammar.tagger import TagOdds
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.text.edit import Edit


@dataclass(frozen=True)
class Candidate:
    """One rule's change, with its edit of the typed text."""

    rule: SentenceRule
    change: Change
    edit: Edit
    # How much likelier the change is to be needed than not, in nats, before the language model has a say.
    log_odds: float

    @property
    def lesson(self) -> str:
        return self.change.lesson or self.rule.lesson


class CandidateFinder:
    """Asks each rule at the tokens where the tagger suspects its error, or at every token if it reads no tag."""

    def __init__(self, rules: Sequence[SentenceRule]) -> None:
        self._untagged = [rule for rule in rules if not rule.tags]
        self._by_tag: dict[str, list[SentenceRule]] = defaultdict(list)
        for rule in rules:
            for tag in rule.tags:
                self._by_tag[tag].append(rule)

    def find(
        self, sentence: Sentence, odds: TagOdds, least_log_odds: float, kinds: Collection[Kind]
    ) -> list[Candidate]:
        """Returns the candidates, the likeliest first.

        Of the rules that make the same edit, the one with the best odds has it, unless a table does.
        """
        by_edit: dict[Edit, Candidate] = {}
        for rule, change, log_odds in self._changes(sentence, odds, least_log_odds):
            edit = rule.edit(change) or edit_of(change)
            if edit is None:
                continue
            first = by_edit.setdefault(edit, Candidate(rule, change, edit, log_odds))
            by_edit[edit] = replace(first, log_odds=max(first.log_odds, log_odds))
        wanted = [candidate for candidate in by_edit.values() if candidate.rule.kind in kinds]
        return sorted(wanted, key=lambda candidate: -candidate.log_odds)

    def _changes(
        self, sentence: Sentence, odds: TagOdds, least_log_odds: float
    ) -> Iterator[tuple[SentenceRule, Change, float]]:
        for rule in self._untagged:
            for token in sentence.tokens:
                yield from ((rule, change, rule.log_odds) for change in rule.changes(token, ""))
        for index, tag in odds.above(least_log_odds):
            for rule in self._by_tag[tag]:
                yield from ((rule, change, odds.of(index, tag)) for change in rule.changes(sentence.tokens[index], tag))

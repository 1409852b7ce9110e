"""The rule for "kubelte", by a writer who uses "kubelet"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.vocabulary import SHORTEST_TARGET_LETTERS
from assistant.correction.word_in_context import WordInContext


class OwnWord(ScoredRule):
    """A slip of one of the writer's own words: one in their dictionary, a learned one, or one earlier in the text."""

    name = "own-word"
    kind = Kind.SPELLING
    lesson = "This is one of your own words, with a slip."
    examples = ("Each node runs a kubelet. Restart the [kubelte>kubelet] now.",)
    counter_examples = ("Restart the [kubelte] now.", "Each node runs a kubelet. Restart the [kubelets] now.")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        # The slip may have dropped a letter.
        if not context.is_suspect or len(word.key) < SHORTEST_TARGET_LETTERS - 1:
            return
        for meant, written in context.vocabulary.near(word.key).items():
            yield self.proposal(word.edit(written), context.speller.cost(word.key, meant), is_own_word=True)

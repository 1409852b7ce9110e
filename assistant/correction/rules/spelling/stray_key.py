"""The rule for "y0ur" and "don;t"."""

from collections.abc import Iterator

import regex

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Rarity
from assistant.text.mistyped import KEYS_BESIDE

# In nats, chosen on the tuning half of the correction benchmark.
_STRAY_KEY_COST = 3.0
_STRAY_KEY = regex.compile(r"[0-9;]")
# A repair of up to this many letters must be a common word, and a longer one an ordinary word.
_SHORT_WORD_LETTERS = 3


class StrayKey(ScoredRule):
    """A digit or a semicolon that was struck for the letter beside it, or together with that letter."""

    name = "stray-key"
    kind = Kind.SPELLING
    lesson = "A key beside the right one was hit."
    examples = ("Thanks for [y0ur>your] help.", "I [don;t>don't] know.", "Thanks for [yo0ur>your] help.")
    counter_examples = ("We run [k8s] here.",)

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        lexicon = context.lexicon
        for meant in _without_stray_key(word.key):
            rarest = Rarity.COMMON if len(meant) <= _SHORT_WORD_LETTERS else Rarity.ORDINARY
            if lexicon.key_rarity(meant) <= rarest:
                yield self.proposal(word.edit(lexicon.usual_form(meant)), _STRAY_KEY_COST)


def _without_stray_key(key: str) -> Iterator[str]:
    """Yields the strings that may have been meant: "your" and "ypur" for "y0ur"."""
    for stray in _STRAY_KEY.finditer(key):
        head = key[: stray.start()]
        tail = key[stray.end() :]
        letters_beside = KEYS_BESIDE[stray[0]]
        for letter in letters_beside:
            yield head + letter + tail
        if head.endswith(tuple(letters_beside)) or tail.startswith(tuple(letters_beside)):
            yield head + tail

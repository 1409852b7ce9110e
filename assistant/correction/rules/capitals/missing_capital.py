"""The rule for "london"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind, Proposal
from assistant.correction.rules.rule import RuleContext, ScoredRule
from assistant.correction.word_in_context import WordInContext

# In nats, chosen on the tuning half of the correction benchmark.
MISSING_CAPITAL_COST = 0.0
# This is for a word that is usually right in small letters too, as "china" is.
_CAPITAL_OF_REAL_WORD_COST = 4.0
_SHORTEST_NAME_LETTERS = 3


class MissingCapital(ScoredRule):
    """A word in small letters that the lexicon has with capitals: a name, an acronym, or "I"."""

    name = "missing-capital"
    kind = Kind.CAPITAL
    lesson = "A name starts with a capital."
    examples = ("We flew to [london>London].", "It is [london's>London's] oldest park.", "Yesterday [i>I] went home.")
    counter_examples = ("We flew to [London].", "It [aids] digestion.", "We took the [train].")

    def propose(self, word: WordInContext, context: RuleContext) -> Iterator[Proposal]:
        key = word.key
        lexicon = context.lexicon
        if not word.text.islower() or (len(key) < _SHORTEST_NAME_LETTERS and key != "i"):
            return
        name = lexicon.proper_form(key.removesuffix("'s"))
        if name is None:
            return
        if name.isupper() and lexicon.is_spelt_right(key) and key != "i":
            return  # A real word is not taken for an acronym.
        possessive_ending = word.text[len(name) :]
        is_usually_small = lexicon.usual_form(key) == key
        cost = _CAPITAL_OF_REAL_WORD_COST if is_usually_small else MISSING_CAPITAL_COST
        yield self.proposal(word.edit(name + possessive_ending), cost)

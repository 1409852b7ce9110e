"""The rule for "a letter form the bank"."""

from assistant.correction.fix import Kind
from assistant.correction.rules.rule import RuleContext
from assistant.correction.rules.spelling.base import NearWordRule


class RealWordSlip(NearWordRule):
    """A slip that happens to make another real word."""

    name = "real-word-slip"
    kind = Kind.REAL_WORD
    lesson = "The typed word is real, but it does not fit here."
    examples = ("Look [trough>through] the window.",)
    counter_examples = ("I got a letter from [Bill] today.", "We [recieved] it.")

    def covers(self, key: str, meant: str, context: RuleContext) -> bool:
        return context.lexicon.is_spelt_right(key)

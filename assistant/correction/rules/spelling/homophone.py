"""The rule for "there coats"."""

from assistant.correction.fix import Kind
from assistant.correction.rules.rule import RuleContext
from assistant.correction.rules.spelling.base import NearWordRule
from assistant.english.look_alikes import difference_between
from assistant.text.edit import Edit
from assistant.text.words import fold


class Homophone(NearWordRule):
    """A real word for another that sounds or looks like it. They are listed in resources/errors/homophones.txt."""

    name = "homophone"
    kind = Kind.REAL_WORD
    lesson = "These words are alike, but differ in meaning."
    examples = ("She is taller [then>than] me.", "They left [there>their|they're] coats in the car.")
    counter_examples = ("They left their [coats] in the car.",)

    def covers(self, key: str, meant: str, context: RuleContext) -> bool:
        return context.speller.are_homophones(key, meant) and context.lexicon.is_spelt_right(key)

    def lesson_for(self, edit: Edit) -> str:
        return difference_between(fold(edit.old), fold(edit.new)) or self.lesson

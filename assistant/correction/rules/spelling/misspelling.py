"""The rule for "recieve" and "enuf"."""

from assistant.correction.fix import Kind
from assistant.correction.rules.number.uncountable_noun import no_plural_lesson
from assistant.correction.rules.rule import RuleContext
from assistant.correction.rules.spelling.base import NearWordRule
from assistant.text.edit import Edit
from assistant.text.words import fold


class Misspelling(NearWordRule):
    """A string that is no word, and that lies near one in its keys or in its sound."""

    name = "misspelling"
    kind = Kind.SPELLING
    lesson = "The word is misspelt."
    examples = (
        "We [recieved>received] your parcel.",
        "Is that really [nessasary>necessary]?",
        "The patient takes [prednisolne>prednisolone].",
    )
    counter_examples = ("We [received] your parcel.", "That was [sooo] good.", "Add 2 [tbsp] of oil.")

    def covers(self, key: str, meant: str, context: RuleContext) -> bool:
        return not context.lexicon.is_spelt_right(key)

    def lesson_for(self, edit: Edit) -> str:
        return no_plural_lesson(fold(edit.old), fold(edit.new)) or self.lesson

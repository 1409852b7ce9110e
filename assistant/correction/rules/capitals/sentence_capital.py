"""The rule for a sentence that starts with a small letter."""

from assistant.correction.fix import Fix, Kind
from assistant.correction.rules.rule import StyleContext, StyleRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Rarity
from assistant.text.edit import Edit
from assistant.text.words import capitalise


class SentenceCapital(StyleRule):
    """A sentence's first word in small letters, by a writer who starts sentences with a capital."""

    name = "sentence-capital"
    kind = Kind.CAPITAL
    lesson = "A sentence starts with a capital."
    examples = ("It rained. [we>We] stayed in.", "[it>It] rained all day. we stayed in.")
    counter_examples = ("[see] you at the usual place", "It works. [git] is ready.", "It rained, e.g. [on] the coast.")

    def edit(self, word: WordInContext, context: StyleContext) -> Edit | None:
        if not _lacks_capital(word, context):
            return None
        if context.lexicon.key_rarity(word.key) > Rarity.COMMON and word.key != "i":
            return None  # A product or a command may be spelt so on purpose.
        return Edit(word.start, word.text, capitalise(word.text))

    def restyle(self, fix: Fix, word: WordInContext, context: StyleContext) -> Fix:
        if not _lacks_capital(word, context):
            return fix
        return fix.with_replacement(capitalise(fix.edit.new))


def _lacks_capital(word: WordInContext, context: StyleContext) -> bool:
    """Whether the word starts a passage of several words, and lacks a capital that this writer would give it."""
    if word.start != context.passage_start or not context.habits.capitalises_sentences:
        return False
    if not word.text.islower() or len(word.words) == 1:
        return False
    after_first_letter = context.lexicon.usual_form(word.key)[1:]
    has_inner_capital = after_first_letter != after_first_letter.lower()  # As "iPhone" has.
    return not has_inner_capital and not context.is_exempt(word)

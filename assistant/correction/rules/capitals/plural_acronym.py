"""The rule for "gpus"."""

from assistant.correction.fix import Kind
from assistant.correction.rules.rule import StyleContext, StyleRule
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.edit import Edit

# Two letters and an "s" are more often a unit, as "hrs" is.
_SHORTEST_ACRONYM_LETTERS = 3
# A word that is about as common as its stem is no plural of it: "https", "kbps".
_PLURAL_RARER_BY_ZIPF = 0.5


class PluralAcronym(StyleRule):
    """The plural of an acronym in small letters, by a writer who gives names their capitals."""

    name = "plural-acronym"
    kind = Kind.CAPITAL
    lesson = "An acronym is in capitals, and its plural adds a small “s”."
    examples = ("The server has four [gpus>GPUs] in it.",)
    counter_examples = ("Use [https] for it.", "It took two [hrs] in all.", "lol my [gpus] are slow")

    def edit(self, word: WordInContext, context: StyleContext) -> Edit | None:
        if not context.habits.capitalises_names:
            return None
        plural = plural_acronym(word, context.lexicon)
        return Edit(word.start, word.text, plural) if plural else None


def plural_acronym(word: WordInContext, lexicon: Lexicon) -> str | None:
    """Returns "GPUs" for "gpus", and None for a word that is no plural of an acronym in small letters."""
    stem = word.text.removesuffix("s")
    if stem == word.text or len(stem) < _SHORTEST_ACRONYM_LETTERS or not stem.islower():
        return None
    if lexicon.rarity(word.text) < Rarity.RARE:
        return None
    plural = f"{stem.upper()}s"
    is_acronym = lexicon.usual_form(stem).isupper() and not lexicon.is_spelt_right(stem)
    is_name = lexicon.proper_form(word.key) not in (None, plural)
    attestation = lexicon.attested[word.key]
    is_plural = attestation.is_word and attestation.zipf <= lexicon.attested[stem].zipf - _PLURAL_RARER_BY_ZIPF
    return plural if is_acronym and is_plural and not is_name else None

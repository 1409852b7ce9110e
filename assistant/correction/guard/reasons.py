"""Every reason that the guard can give for a verdict."""

from enum import Enum, unique

from assistant.correction.fix import SENTENCE_KINDS, Kind
from assistant.english.meaning import MeaningClass


@unique
class Reason(Enum):
    """What decided a verdict. The debug log has the member's name, and the user reads its value.

    A value completes a sentence that starts with the edit: "“now” → “not” changes a negation." `{detail}` stands for
    another reading, or for the kind of a literal.
    """

    # A fix is let through.
    REPAIRS_SPELLING = "repairs a misspelling"
    REPAIRS_REAL_WORD = "replaces a word that does not fit here with one that looks or sounds like it"
    REPAIRS_SPACING = "repairs the spacing"
    REPAIRS_APOSTROPHE = "repairs an apostrophe"
    REPAIRS_CAPITAL = "repairs a capital"
    REMOVES_DOUBLED_WORD = "removes a doubled word"
    REPAIRS_GRAMMAR = "repairs the grammar"
    REPAIRS_SPACE_AT_MARK = "repairs the space at a punctuation mark"
    ENDS_SENTENCE = "ends the sentence"
    RESHAPES_APOSTROPHE = "changes only the shape of an apostrophe"
    FOLLOWS_DIALECT = "follows the spelling that you chose"

    # It changes the meaning, however likely it is.
    CHANGES_NEGATION = "changes a negation"
    CHANGES_NUMBER = "changes a number"
    CHANGES_UNIT = "changes a unit"
    CHANGES_MODAL = "changes what can, may or must happen"
    CHANGES_QUANTIFIER = "changes how many or how often"
    CHANGES_PERSON = "changes who is meant"
    CHANGES_DATE = "changes a date"
    CHANGES_NAME = "changes a name"
    CHANGES_INFLECTION = "changes a tense, or one to many"
    CHANGES_POSSIBLE_WORD = "changes a word that may be meant"
    CHANGES_TENSE = "changes the tense, and the sentence does not give the time"
    CHANGES_VOICE = "changes who does it, and to whom it is done"
    CHANGES_RELATION = "changes how two things are related"
    CHANGES_GROUPING = "changes which words belong together"
    SWAPS_OPPOSITE = "swaps a word for its opposite"
    SWAPS_DRUG = "swaps one drug for another"
    SWAPS_DIALECT = "swaps one right spelling for another"
    SWAPS_WORD = "swaps one word for another"
    MOVES_NEGATING_PREFIX = "joins or parts a prefix that can make an opposite"
    CHOOSES_BETWEEN_MEANINGS = "chooses between two meanings: “{detail}” may be meant"
    ADDS_OFFENSIVE_WORD = "puts in an offensive word"
    STRAYS_FROM_KEYS = "strays from the typed keys and their sound"
    IS_FAR_LEAP = "is a far leap, and the other words are spelt right"

    # It is not likely enough.
    RIVAL_MAY_BE_MEANT = "is a guess: “{detail}” may be meant"
    UNKNOWN_WORD_MAY_BE_MEANT = "is a guess: some other word may be meant"
    MAY_CHANGE_NAME = "may change a name"
    MAY_BE_RIGHT = "changes text that may be right as it is"

    # A rewrite makes a change that we never would.
    ADDS_CONTENT = "adds content"
    DROPS_CONTENT = "drops content"
    DROPS_OR_MERGES_WORDS = "drops or merges words"
    ADDS_UNKNOWN_WORD = "puts in a word that is not known"
    CHANGES_LITERAL = "changes {detail}"
    CHANGES_IDENTIFIER = "changes a name or an identifier"
    CHANGES_PUNCTUATION = "changes punctuation, which can change the meaning"
    CHANGES_HYPHEN_OR_SIGN = "changes a hyphen, a sign or a number"
    CHANGES_ACCENT = "changes an accent, which is the writer's choice"
    CHANGES_CASE_TOO = "changes the case as well"
    CHANGES_CASE_OF_NAME = "changes the case of a name or a unit"
    CHANGES_EXEMPT_WORD = "changes a word that is meant"
    CHANGES_NO_WORD = "changes something that is no word"
    CHANGES_OTHER_LANGUAGE = "changes text in another language"
    SPANS_SENTENCES = "changes more than one sentence's words"

    # These two are about a whole text, which is too long to quote, so they are whole sentences.
    CHANGES_SPACES = "The space between words changes."
    CHANGES_LAYOUT = "A line break, a tab or the space in code changes."


# Why a fix of each kind is let through.
REPAIR_REASONS = {
    Kind.SPELLING: Reason.REPAIRS_SPELLING,
    Kind.REAL_WORD: Reason.REPAIRS_REAL_WORD,
    Kind.SPACING: Reason.REPAIRS_SPACING,
    Kind.APOSTROPHE: Reason.REPAIRS_APOSTROPHE,
    Kind.CAPITAL: Reason.REPAIRS_CAPITAL,
    Kind.DOUBLED: Reason.REMOVES_DOUBLED_WORD,
    Kind.GRAMMAR: Reason.REPAIRS_GRAMMAR,
} | dict.fromkeys(SENTENCE_KINDS, Reason.REPAIRS_GRAMMAR)

# Why a change in each class of meaning is refused. Where several classes change, the first is named.
MEANING_REASONS = {
    MeaningClass.NEGATION: Reason.CHANGES_NEGATION,
    MeaningClass.NUMBER: Reason.CHANGES_NUMBER,
    MeaningClass.UNIT: Reason.CHANGES_UNIT,
    MeaningClass.MODAL: Reason.CHANGES_MODAL,
    MeaningClass.QUANTIFIER: Reason.CHANGES_QUANTIFIER,
    MeaningClass.PERSON: Reason.CHANGES_PERSON,
    MeaningClass.DATE: Reason.CHANGES_DATE,
}

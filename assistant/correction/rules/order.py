"""Every correction rule, in the order in which they run. A rule that is not listed here does nothing.

The order matters. Where two rules propose the same edit, it belongs to the first and has the lower of the two costs.
The order of a word's proposals also breaks ties, and moves an int8 model's scores a little.
"""

from collections.abc import Iterator, Sequence

from assistant.correction.fix import Kind
from assistant.correction.rules.agreement.determiner_agreement import DeterminerAgreement
from assistant.correction.rules.agreement.subject_verb_agreement import SubjectVerbAgreement
from assistant.correction.rules.agreement.who_or_which import WhoOrWhich
from assistant.correction.rules.apostrophes.misplaced_apostrophe import MisplacedApostrophe
from assistant.correction.rules.apostrophes.plural_for_possessive import PluralForPossessive
from assistant.correction.rules.apostrophes.possessive_for_plural import PossessiveForPlural
from assistant.correction.rules.articles.extra_article import ExtraArticle
from assistant.correction.rules.articles.missing_article import MissingArticle
from assistant.correction.rules.articles.wrong_article import WrongArticle
from assistant.correction.rules.capitals.missing_capital import MissingCapital
from assistant.correction.rules.capitals.place_name import PlaceName
from assistant.correction.rules.capitals.plural_acronym import PluralAcronym
from assistant.correction.rules.capitals.pronoun_i import PronounI
from assistant.correction.rules.capitals.sentence_capital import SentenceCapital
from assistant.correction.rules.capitals.shift_error import ShiftError
from assistant.correction.rules.grammar.a_or_an import AOrAn
from assistant.correction.rules.grammar.auxiliary_agreement import AuxiliaryAgreement
from assistant.correction.rules.grammar.base import GrammarRules
from assistant.correction.rules.grammar.dont_for_doesnt import DontForDoesnt
from assistant.correction.rules.grammar.irregular_past import IrregularPast
from assistant.correction.rules.grammar.long_comparative import LongComparative
from assistant.correction.rules.grammar.modal_of import ModalOf
from assistant.correction.rules.grammar.noun_verb_agreement import NounVerbAgreement
from assistant.correction.rules.grammar.participle_after_be import ParticipleAfterBe
from assistant.correction.rules.grammar.participle_after_have import ParticipleAfterHave
from assistant.correction.rules.grammar.plain_auxiliary import PlainAuxiliary
from assistant.correction.rules.grammar.plain_verb import PlainVerb
from assistant.correction.rules.grammar.plural_noun import PluralNoun
from assistant.correction.rules.grammar.pronoun_verb_agreement import PronounVerbAgreement
from assistant.correction.rules.grammar.this_or_these import ThisOrThese
from assistant.correction.rules.number.noun_number import NounNumber
from assistant.correction.rules.number.uncountable_noun import UncountableNoun
from assistant.correction.rules.phrases.look_alike import LookAlike
from assistant.correction.rules.phrases.table import table_rules
from assistant.correction.rules.prepositions.extra_preposition import ExtraPreposition
from assistant.correction.rules.prepositions.missing_preposition import MissingPreposition
from assistant.correction.rules.prepositions.wrong_preposition import WrongPreposition
from assistant.correction.rules.punctuation.extra_comma import ExtraComma
from assistant.correction.rules.punctuation.missing_comma import MissingComma
from assistant.correction.rules.punctuation.missing_hyphen import MissingHyphen
from assistant.correction.rules.punctuation.run_on_sentence import RunOnSentence
from assistant.correction.rules.punctuation.space_at_mark import SpaceAtMark
from assistant.correction.rules.rule import Proposer, Rule, StyleRule, When
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.correction.rules.spacing.base import may_join_next_word
from assistant.correction.rules.spacing.doubled_word import DoubledWord
from assistant.correction.rules.spacing.letter_for_space import LetterForSpace
from assistant.correction.rules.spacing.misplaced_space import MisplacedSpace
from assistant.correction.rules.spacing.missing_space import MissingSpace
from assistant.correction.rules.spacing.split_misspelling import SplitMisspelling
from assistant.correction.rules.spacing.split_word import SplitWord
from assistant.correction.rules.spelling.base import NearWordRules
from assistant.correction.rules.spelling.dialect import Dialect
from assistant.correction.rules.spelling.homophone import Homophone
from assistant.correction.rules.spelling.misspelling import Misspelling
from assistant.correction.rules.spelling.own_word import OwnWord
from assistant.correction.rules.spelling.real_word_slip import RealWordSlip
from assistant.correction.rules.spelling.stray_key import StrayKey
from assistant.correction.rules.structure.doubled_subject import DoubledSubject
from assistant.correction.rules.structure.extra_be import ExtraBe
from assistant.correction.rules.structure.infinitive_to import InfinitiveTo
from assistant.correction.rules.structure.missing_auxiliary import MissingAuxiliary
from assistant.correction.rules.structure.missing_be import MissingBe
from assistant.correction.rules.structure.missing_subject import MissingSubject
from assistant.correction.rules.structure.question_order import QuestionOrder
from assistant.correction.rules.tense.past_tense import PastTense
from assistant.correction.rules.tense.perfect_with_since import PerfectWithSince
from assistant.correction.rules.verb_forms.gerund_or_infinitive import GerundOrInfinitive
from assistant.correction.rules.verb_forms.verb_form import VerbForm
from assistant.correction.rules.word_forms.adjective_for_adverb import AdjectiveForAdverb
from assistant.correction.rules.word_forms.comparison import Comparison
from assistant.correction.rules.word_forms.word_class import WordClass
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon

# These mend a word that is wrong in any kind of English.
_WRONG_FORMS = (DontForDoesnt(), ModalOf(), IrregularPast(), LongComparative(), AOrAn())
# These make words agree as they do in standard English. They leave chat and dialect alone, and the grammar check, which
# sees more than a word's neighbours, may overrule them.
_DISAGREEMENTS = (
    ThisOrThese(),
    PlainAuxiliary(),
    AuxiliaryAgreement(),
    ParticipleAfterHave(),
    PronounVerbAgreement(),
    PlainVerb(),
    NounVerbAgreement(),
    ParticipleAfterBe(),
    PluralNoun(),
)
GRAMMAR_RULES = GrammarRules(*_WRONG_FORMS, *_DISAGREEMENTS)
RULES_OF_STANDARD_ENGLISH = frozenset(rule.name for rule in _DISAGREEMENTS)

# The rules whose proposals the search scores.
PROPOSERS: Sequence[Proposer] = (
    OwnWord(),
    GRAMMAR_RULES,
    NearWordRules(MisplacedApostrophe(), Homophone(), RealWordSlip(), Misspelling()),
    PossessiveForPlural(),
    PluralForPossessive(),
    MissingSpace(),
    LetterForSpace(),
    DoubledWord(),
    When(may_join_next_word, SplitWord(), SplitMisspelling(), MisplacedSpace()),
    PlaceName(),
    MissingCapital(),
)

# A word with a digit or a semicolon in it, such as "y0ur", goes to these in their place.
STRAY_KEY_PROPOSERS: Sequence[Proposer] = (StrayKey(),)

# The rules that run after the search. The first to find an edit makes the fix, and the later ones may restyle it.
STYLE_RULES: Sequence[StyleRule] = (
    Dialect(),
    PronounI(),
    ShiftError(),
    PluralAcronym(),
    SentenceCapital(),
)

# The rules of the grammar check, which runs last. The tables come first, since their lessons say the most.
SENTENCE_RULES: Sequence[SentenceRule] = (
    *table_rules(),
    MissingArticle(),
    ExtraArticle(),
    WrongArticle(),
    WrongPreposition(),
    MissingPreposition(),
    ExtraPreposition(),
    SubjectVerbAgreement(),
    DeterminerAgreement(),
    WhoOrWhich(),
    VerbForm(),
    GerundOrInfinitive(),
    PastTense(),
    PerfectWithSince(),
    NounNumber(),
    UncountableNoun(),
    Comparison(),
    AdjectiveForAdverb(),
    WordClass(),
    MissingBe(),
    ExtraBe(),
    MissingAuxiliary(),
    InfinitiveTo(),
    MissingSubject(),
    DoubledSubject(),
    QuestionOrder(),
    MissingComma(),
    ExtraComma(),
    RunOnSentence(),
    MissingHyphen(),
    SpaceAtMark(),
    LookAlike(),
)


def all_rules() -> list[Rule]:
    """Returns every rule of the lists above."""
    scored = [rule for proposer in (*PROPOSERS, *STRAY_KEY_PROPOSERS) for rule in proposer.rules]
    return [*scored, *STYLE_RULES, *SENTENCE_RULES]


def grammar_options(word: WordInContext, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    """Yields each word that grammar may want in this word's place, with its cost. No word is exempt from this."""
    for rule, form in GRAMMAR_RULES.forms(word, lexicon):
        if rule.kind is Kind.GRAMMAR:
            yield form.text, form.cost

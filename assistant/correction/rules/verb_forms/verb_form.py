"""The rule for "can swimming"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import PREPOSITIONS
from assistant.correction.rules.sentence_rule import SentenceRule, key_before, other_forms
from assistant.english.word_forms import WordForm
from assistant.english.word_sets import FORMS_OF_BE, FORMS_OF_HAVE, MODALS_AND_DO

_VERBS_OF_MOTION = frozenset(["go", "goes", "went", "going", "come", "comes", "came", "coming"])
# What looks like a modal before the verb is its subject after these.
_END_A_NAME = ("Will", "May", '"', "”")
_BEFORE_GERUND = (*PREPOSITIONS, "after", "before", "without", "while")


class VerbForm(SentenceRule):
    """A plain verb or a participle where the words before it want another of those."""

    name = "verb-form"
    kind = Kind.VERB_FORM
    lesson = "The words before a verb decide its form."
    examples = (
        "You should [eating>eat] more vegetables.",
        "Thank you for [help>helping] me with this.",
        "The bridge was [build>built] in 1950.",
    )
    counter_examples = ("I am used to [working] at night.", "I used to [work] at night.")
    tags = (WordForm.PLAIN_VERB, WordForm.PRESENT_PARTICIPLE, WordForm.PAST_PARTICIPLE)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        form = WordForm(tag)
        governor = token.beside(-1)
        may_be_command = governor is None and form is WordForm.PAST_PARTICIPLE
        if may_be_command or (governor and governor.text in _END_A_NAME):
            return
        is_after_motion = not _VERBS_OF_MOTION.isdisjoint(token.sentence.keys[: token.index])
        if governor and governor.key == "for" and form is WordForm.PRESENT_PARTICIPLE and is_after_motion:
            yield replacement(governor, "to", "To say why someone goes or comes, use “to” and a plain verb.")
        else:
            yield from other_forms(token, form, _lesson(key_before(token), form))


def _lesson(governor: str, form: WordForm) -> str:
    if form is WordForm.PLAIN_VERB:
        if governor in MODALS_AND_DO or governor == "to":
            return f"After “{governor}”, a verb has its plain form."
        return "This verb needs its plain form, with no ending."
    if form is WordForm.PAST_PARTICIPLE:
        if governor in FORMS_OF_HAVE:
            return "After “have”, use the past participle."
        return "Use the past participle for what is done to someone or something."
    if governor == "to":
        return "This “to” is a preposition, so the verb after it takes “-ing”."
    if governor in _BEFORE_GERUND:
        return f"After “{governor}”, a verb takes “-ing”."
    if governor in FORMS_OF_BE:
        return "After a form of “be”, an action that goes on takes “-ing”."
    return "A verb takes “-ing” where it serves as a noun or describes one."

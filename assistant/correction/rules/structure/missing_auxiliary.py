"""The rule for "where you live?"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, insertion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import insert, word_of
from assistant.correction.rules.sentence_rule import SentenceRule, in_tense_at
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import FORMS_OF_BE, FORMS_OF_HAVE, MODALS, SUBJECT_PRONOUNS

_LESSON_OF_ENDING = "This question or negation needs “do”, which takes the verb's ending."


class MissingAuxiliary(SentenceRule):
    """A question or a negation that lacks its "do", or a perfect that lacks its "have"."""

    name = "missing-auxiliary"
    kind = Kind.STRUCTURE
    lesson = "With no other auxiliary, a question or a negation needs “do”."
    examples = ("Where [you>do you] live now?", "I [not>do not] like this kind of music.")
    counter_examples = ("I know where [you] live.",)
    tags = tuple(map(insert, ("do", "does", "did", "have", "has")))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        verb = word_of(tag)
        if not token.index or not token.is_word:
            return
        if verb in FORMS_OF_HAVE:
            yield insertion(token, verb, f"This participle needs “{verb}” before it.")
        elif token.key == "not" or token.sentence.keys[-1] == "?":
            yield insertion(token, in_tense_at(token, verb))
            yield from _with_ending_moved(token)


def _with_ending_moved(subject: Token) -> Iterator[Change]:
    """Yields "did you buy" for "you bought", and "does he live" for "he lives"."""
    lexicon = subject.sentence.lexicon
    typed = subject.key_at(1)
    if subject.key not in SUBJECT_PRONOUNS | {"not"} or typed in FORMS_OF_BE | MODALS:
        return
    for verb in in_form(typed, WordForm.PLAIN_VERB, lexicon):
        for auxiliary, form in (("did", WordForm.PAST), ("does", WordForm.SINGULAR_VERB)):
            if typed in in_form(verb, form, lexicon):
                yield Change(subject, 2, [auxiliary, subject.text, verb], _LESSON_OF_ENDING)

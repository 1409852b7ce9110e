"""The rule for "the keys to the car is"."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import put
from assistant.correction.rules.sentence_rule import SentenceRule, key_before, other_forms, quoted
from assistant.english.subjunctive import may_be_subjunctive
from assistant.english.word_forms import WordForm
from assistant.english.word_sets import COLLECTIVE_NOUNS, SUBJECT_PRONOUNS


class SubjectVerbAgreement(SentenceRule):
    """A verb that does not agree with its subject. The tagger finds that subject, wherever it stands."""

    name = "subject-verb-agreement"
    kind = Kind.AGREEMENT
    lesson = "A verb has to agree with its subject."
    examples = (
        "The people in this town [is>are] very friendly.",
        "My brother, who lives in Paris, [work>works] in a bank.",
        "I [is>am] very happy to see you.",
        "There [is>are] many reasons for this.",
    )
    counter_examples = (
        "The box of old letters [is] in the attic.",
        "If he [were] here, I would go.",
        "The staff [were] very kind.",
    )
    tags = (WordForm.SINGULAR_VERB, WordForm.PLURAL_VERB, put("am"))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if may_be_subjunctive(token.key, token.sentence.text(end=token.start)):
            return
        if key_before(token) in COLLECTIVE_NOUNS:
            return
        if tag != put("am"):
            for change in other_forms(token, WordForm(tag)):
                yield replace(change, lesson=_lesson(token, WordForm(tag), change.new[0]))
        elif token.key in ("is", "are", "be"):
            yield replacement(token, "am", "“I” takes “am”.")


def _lesson(verb: Token, form: WordForm, meant: str) -> str:
    subject = key_before(verb)
    if subject in SUBJECT_PRONOUNS:
        return f"{quoted(subject)} takes “{meant}”."
    if subject == "there":
        return f"After “there”, the verb agrees with the noun that follows, so it is “{meant}”."
    number = "singular" if form is WordForm.SINGULAR_VERB else "plural"
    return f"The subject is {number}, so the verb is “{meant}”."

"""The rule for "a sense of guilty"."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.rules.sentence_rule import SentenceRule, other_forms
from assistant.english.lexicon import Rarity
from assistant.english.word_forms import WordForm

_LESSONS = {
    WordForm.NOUN: "The sentence needs a noun here, and that is “{}”.",
    WordForm.ADJECTIVE: "The sentence needs an adjective here, and that is “{}”.",
    WordForm.VERB: "The sentence needs a verb here, and that is “{}”.",
}


class WordClass(SentenceRule):
    """A noun, an adjective or a verb for another word of its family. They are paired in words/families.txt."""

    name = "word-class"
    kind = Kind.WORD_FORM
    lesson = "The sentence needs another class of word here."
    examples = (
        "It is very [importance>important] to sleep well.",
        "There is a big [different>difference] between them.",
    )
    counter_examples = ("They are quite [different].",)
    tags = tuple(_LESSONS)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        for change in other_forms(token, WordForm(tag)):
            if token.sentence.lexicon.rarity(change.new[0]) <= Rarity.FAMILIAR:
                yield replace(change, lesson=_LESSONS[WordForm(tag)].format(*change.new))

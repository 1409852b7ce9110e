"""The rule for "enjoy to swim"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import MERGE_TO_GERUND, SPLIT_TO_INFINITIVE
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.english.inflection import possible_lemmas
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import words_named

_TAKE_EITHER = words_named("take-a-gerund-or-an-infinitive")


class GerundOrInfinitive(SentenceRule):
    """An infinitive after a word that takes the form in "ing", or the reverse."""

    name = "gerund-or-infinitive"
    kind = Kind.VERB_FORM
    lesson = "Some words take a verb with “to”, and others one in “-ing”."
    examples = ("I am interested in [to learn>learning] French.", "She wants [going>to go] home now.")
    counter_examples = ("He stopped [to] smoke.", "He stopped [smoking].")
    tags = (MERGE_TO_GERUND, SPLIT_TO_INFINITIVE)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        lexicon = token.sentence.lexicon
        governor = token.key_at(-1)
        if not governor.isalpha() or not _TAKE_EITHER.isdisjoint(possible_lemmas(governor, lexicon)):
            return
        if tag == MERGE_TO_GERUND and token.key == "to":
            for gerund in in_form(token.key_at(1), WordForm.PRESENT_PARTICIPLE, lexicon):
                yield Change(token, 2, [gerund], f"After “{governor}”, a verb takes “-ing” and no “to”.")
        elif tag == SPLIT_TO_INFINITIVE and token.key.endswith("ing"):
            for verb in in_form(token.key, WordForm.PLAIN_VERB, lexicon):
                yield Change(token, 1, ["to", verb], f"After “{governor}”, a verb takes “to” and no “-ing”.")

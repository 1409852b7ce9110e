"""The rule for "It was late We left"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import insert, put
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.english.word_sets import AUXILIARIES, MODALS_AND_DO, words_named
from assistant.text.words import capitalise

_LEAST_SENTENCE_TOKENS = 3
_OPEN_A_QUESTION = AUXILIARIES | MODALS_AND_DO | words_named("question-words")


class RunOnSentence(SentenceRule):
    """Two sentences with only a comma between them, or with nothing."""

    name = "run-on-sentence"
    kind = Kind.PUNCTUATION
    lesson = "These are two sentences, so a full stop goes between them."
    examples = ("We stayed at home all [day The>day. The] weather was terrible.",)
    counter_examples = ("When we got [home] the rain had stopped.",)
    tags = (insert("."), put("."))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        is_comma = tag == put(".") and token.key == ","
        opening = token.beside(1) if is_comma else token
        if not opening or not opening.is_word or token.index < _LEAST_SENTENCE_TOKENS:
            return
        if is_comma:
            yield Change(token, 2, [".", capitalise(opening.text)], "A comma cannot join two whole sentences.")
        elif tag == insert(".") and token.sentence.keys[0] not in _OPEN_A_QUESTION:
            yield Change(token, 1, [".", capitalise(opening.text)])

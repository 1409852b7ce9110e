"""The rule for "where she is going?"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import MOVE_LEFT, MOVE_RIGHT
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.english.word_sets import AUXILIARIES, MODALS_AND_DO, words_named

_QUESTION_WORDS = words_named("question-words")
_AUXILIARY_VERBS = AUXILIARIES | MODALS_AND_DO | {"am", "had"}
_MOST_SUBJECT_TOKENS = 4
_REPORTED = "In a reported question, the subject comes before its verb."


class QuestionOrder(SentenceRule):
    """A question whose verb follows its subject, or a reported question whose verb comes first.

    The subject may be several words. Each length is proposed, and the language model chooses.
    """

    name = "question-order"
    kind = Kind.STRUCTURE
    lesson = "In a question, the verb comes before its subject."
    examples = ("Where [you are>are you] going tonight?", "I do not know where [is he>he is] now.")
    counter_examples = ("Do you know where [he] is?",)
    tags = (MOVE_LEFT, MOVE_RIGHT)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if token.key not in _AUXILIARY_VERBS:
            return
        tokens = token.sentence.tokens
        for length in range(1, _MOST_SUBJECT_TOKENS + 1):
            if tag == MOVE_LEFT and token.sentence.keys[-1] == "?" and length < token.index:
                subject = tokens[token.index - length : token.index]
                if all(each.is_word for each in subject):
                    yield Change(subject[0], length + 1, [token.text, *(each.text for each in subject)])
            elif (
                tag == MOVE_RIGHT
                and token.index > 1
                and not _QUESTION_WORDS.isdisjoint(token.sentence.keys[: token.index])
            ):
                subject = tokens[token.index + 1 : token.index + 1 + length]
                if len(subject) == length and all(each.is_word for each in subject):
                    yield Change(token, length + 1, [*(each.text for each in subject), token.text], _REPORTED)

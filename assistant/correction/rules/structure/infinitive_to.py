"""The rule for "I want go"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, deletion, insertion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import DROP, insert
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.correction.rules.structure.infinitives import may_be_infinitive, takes_bare_infinitive


class InfinitiveTo(SentenceRule):
    """An infinitive that lacks its "to", or that has one after a modal, "let" or "make"."""

    name = "infinitive-to"
    kind = Kind.STRUCTURE
    lesson = "This verb needs “to” before it."
    examples = ("I [want>want to] go home now.", "You [must to>must] finish it today.", "She let [me to>me] use it.")
    counter_examples = ("Please [help] me move it.", "You ought [to] finish it today.")
    tags = (insert("to"), DROP)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        if tag == DROP:
            if token.key == "to" and (governor := takes_bare_infinitive(token)):
                yield deletion(token, f"After “{governor}”, a verb takes no “to”.")
        elif token.index and may_be_infinitive(token):
            yield insertion(token, "to")

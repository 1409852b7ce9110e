"""The rule for "because is cheap"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, insertion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import insert, word_of
from assistant.correction.rules.sentence_rule import SentenceRule


class MissingSubject(SentenceRule):
    """A verb with no subject, where "it" or a relative pronoun would be one."""

    name = "missing-subject"
    kind = Kind.STRUCTURE
    lesson = "A verb needs a subject, even if that is only “it”."
    examples = ("I like this town because [is>it is] very quiet.", "There are many people [think>who think] so.")
    counter_examples = ("This town is small but [is] very quiet.",)
    tags = tuple(map(insert, ("it", "who", "that")))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        subject = word_of(tag)
        if subject == "it" and (token.index or token.key in ("is", "was")) and token.is_word:
            yield insertion(token, subject)
        elif subject != "it" and token.index and token.is_word:
            yield insertion(token, subject, f"A clause that describes a noun needs “{subject}” as its subject.")

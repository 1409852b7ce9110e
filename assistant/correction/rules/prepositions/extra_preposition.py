"""The rule for "visit to my aunt"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, deletion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import DROP, PREPOSITIONS
from assistant.correction.rules.sentence_rule import SentenceRule, quoted
from assistant.correction.rules.structure.infinitives import takes_bare_infinitive

_TIME_WITHOUT_PREPOSITION = ("last", "next", "this", "every", "yesterday", "today", "tomorrow")
_PLACE_WITHOUT_PREPOSITION = ("home", "here", "there", "abroad", "downtown", "upstairs", "downstairs")


class ExtraPreposition(SentenceRule):
    """A preposition before a direct object, or before a word of time or place that takes none."""

    name = "extra-preposition"
    kind = Kind.PREPOSITION
    lesson = "No preposition is needed here."
    examples = ("I will [call to>call] you tomorrow.", "We [went to>went] there last year.")
    counter_examples = ("I will write [to] you tomorrow.", "He shot [at] the target.")
    tags = (DROP,)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        following = token.beside(1)
        if token.key not in PREPOSITIONS or not following or (token.key == "to" and takes_bare_infinitive(token)):
            return
        if following.key in _TIME_WITHOUT_PREPOSITION + _PLACE_WITHOUT_PREPOSITION:
            yield deletion(token, f"No “{token.key}” goes before “{following.key}” here.")
        elif token.index and token.key_at(-1).isalpha():
            yield deletion(token, f"{quoted(token.key_at(-1))} takes no “{token.key}” here.")

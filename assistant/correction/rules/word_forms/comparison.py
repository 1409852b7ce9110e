"""The rule for "more better"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, deletion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import DROP, MERGE_TO_DEGREE
from assistant.correction.rules.sentence_rule import SentenceRule, other_forms, quoted
from assistant.english.word_forms import DEGREE_OF_MARKER, WordForm, in_form

_LESSONS = {
    WordForm.COMPARATIVE: "To compare two, use the comparative.",
    WordForm.SUPERLATIVE: "For the one at the top or the bottom of them all, use the superlative.",
}


class Comparison(SentenceRule):
    """An adjective in the wrong degree, or whose degree is marked twice or in the wrong way."""

    name = "comparison"
    kind = Kind.WORD_FORM
    lesson = "This adjective has forms of its own for comparing, and takes no “more” or “most”."
    examples = (
        "This one is [more better>better] than that one.",
        "The test was [more easy>easier] than I thought.",
        "It was the [worse>worst] meal I have ever had.",
        "My brother is [tall>taller] than me.",
    )
    counter_examples = ("We need [more] cheap houses.", "This one is [more] useful.")
    tags = (WordForm.COMPARATIVE, WordForm.SUPERLATIVE, MERGE_TO_DEGREE, DROP)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        lexicon = token.sentence.lexicon
        adjective = token.key_at(1)
        if tag in _LESSONS:
            yield from other_forms(token, WordForm(tag), _LESSONS[WordForm(tag)])
        elif token.key not in DEGREE_OF_MARKER:
            return
        elif tag == MERGE_TO_DEGREE:
            for word in in_form(adjective, DEGREE_OF_MARKER[token.key], lexicon):
                yield Change(token, 2, [word])
        elif in_form(adjective, WordForm.POSITIVE, lexicon) and not token.key_at(2).endswith(("-", "ed")):
            # In "more better-paid jobs" it counts the jobs.
            yield deletion(token, f"{quoted(adjective)} already has the sense of “{token.key}”.")

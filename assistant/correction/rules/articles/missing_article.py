"""The rule for "I am student"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, insertion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import insert
from assistant.correction.rules.articles.base import indefinite_article, lesson_for_the, may_lack_article
from assistant.correction.rules.sentence_rule import SentenceRule

_AMOUNTS = ("lot", "couple", "bit", "number", "variety")
_LESSON_BEFORE_AMOUNT = "Phrases of amount, such as “a lot of”, start with “a”."


class MissingArticle(SentenceRule):
    """A noun phrase that lacks its "a", "an" or "the"."""

    name = "missing-article"
    kind = Kind.ARTICLE
    lesson = "A singular noun that can be counted needs an article."
    examples = (
        "My sister is [teacher>a teacher] in London.",
        "He wants to be [engineer>an engineer].",
        "This is [best>the best] film I have ever seen.",
    )
    counter_examples = ("My sister is in [hospital] today.", "We talked about [love] and music.")
    tags = (insert("a"), insert("the"))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        is_idiom = (token.key_at(-2), token.key_at(-1)) == ("out", "of")  # "out of stock", "out of town"
        if is_idiom or may_lack_article(token.key_at(-1), token.key):
            return
        if tag == insert("the"):
            yield insertion(token, "the", lesson_for_the(token))
        elif article := indefinite_article(token):
            yield insertion(token, article, _LESSON_BEFORE_AMOUNT if token.key in _AMOUNTS else "")

"""The rule for "a best day"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, replacement
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import put
from assistant.correction.rules.articles.base import indefinite_article, leaves_only_one, lesson_for_the
from assistant.correction.rules.sentence_rule import SentenceRule
from assistant.english.word_sets import ARTICLES

# "an owner" and "the owner" are both right, and the first is only rarer.
_EITHER_MAY_BE_MEANT_NATS = 2.0


class WrongArticle(SentenceRule):
    """An "a" where only "the" can stand, or the reverse."""

    name = "wrong-article"
    kind = Kind.ARTICLE
    lesson = "Use “a” or “an” for one of many, or for something new to the reader."
    examples = ("It was [a>the] most beautiful day of my life.", "There are [the>a] lot of people here.")
    counter_examples = ("I saw [a] dog in the park.", "I saw [the] dog in the park.")
    tags = (put("a"), put("the"))

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        following = token.beside(1)
        if following and tag == put("the") and token.key in ARTICLES:
            doubt = 0.0 if leaves_only_one(following) else _EITHER_MAY_BE_MEANT_NATS
            yield Change(token, 1, ["the"], lesson_for_the(following), doubt)
        elif following and tag == put("a") and token.key == "the" and (article := indefinite_article(following)):
            yield replacement(token, article)

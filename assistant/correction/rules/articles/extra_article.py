"""The rule for "the most people"."""

from collections.abc import Iterator

from assistant.correction.fix import Kind
from assistant.correction.grammar.change import Change, deletion
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import DROP
from assistant.correction.rules.articles.base import may_lack_article
from assistant.correction.rules.sentence_rule import SentenceRule, quoted
from assistant.english.word_sets import POSSESSIVES, UNCOUNTABLE_NOUNS


class ExtraArticle(SentenceRule):
    """An article before a noun that takes none there."""

    name = "extra-article"
    kind = Kind.ARTICLE
    lesson = "A noun that is meant in general takes no “the”."
    examples = ("I like [the my>my] new job.", "They have [a two>two] children.")
    counter_examples = ("She gave me [a] piece of advice.", "Please close [the] door.")
    tags = (DROP,)

    def changes(self, token: Token, tag: str) -> Iterator[Change]:
        following = token.beside(1)
        if token.key == "the" and may_lack_article(token.key_at(-1), token.key_at(1)):
            return
        if following and following.is_word and token.key in ("a", "an", "the") and following.key != token.key:
            yield deletion(token, _lesson(token, following))


def _lesson(article: Token, following: Token) -> str:
    if following.key in POSSESSIVES:
        return f"{quoted(following.key)} takes the article's place."
    if article.key == "the":
        return "This name takes no “the”." if following.text.istitle() else ""
    if noun := next((key for key in (following.key, following.key_at(1)) if key in UNCOUNTABLE_NOUNS), None):
        return f"{quoted(noun)} cannot be counted, so it takes no “{article.key}”."
    return f"{quoted(article.key)} goes only with a singular noun that can be counted."

"""What the rules for articles share."""

from assistant.correction.grammar.sentence import Token
from assistant.correction.rules.sentence_rule import quoted
from assistant.english.articles import articles_before
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import words_named

_ONLY_ONE = words_named("leave-only-one")
_INSTITUTIONS = words_named("institutions")


def indefinite_article(token: Token) -> str | None:
    """Returns "a" or "an" for the place before the token, unless its sound is not known."""
    articles = articles_before(token.text_from_here, token.sentence.lexicon)
    return min(articles) if len(articles) == 1 else None


def may_lack_article(preposition: str, noun: str) -> bool:
    """Whether it is right with "the" and without, by dialect or by meaning: "in hospital", "in the hospital"."""
    return noun in _INSTITUTIONS and preposition in ("in", "at", "to", "from", "of")


def leaves_only_one(token: Token) -> bool:
    """Whether it is a superlative, or a word such as "same"."""
    is_superlative = token.key.endswith("st") and in_form(token.key, WordForm.POSITIVE, token.sentence.lexicon)
    return bool(is_superlative) or token.key in _ONLY_ONE


def lesson_for_the(following: Token) -> str:
    """Returns the reason why "the" stands before this token."""
    if leaves_only_one(following):
        return f"{quoted(following.key)} leaves only one, so it takes “the”."
    return "Use “the” where the reader can tell which one is meant."

"""Turns a change of tokens into an edit of the text.

An edit always has a word on both of its sides, so that it can be underlined, shown and checked against the field. One
that only adds or drops takes in a neighbour for that: "city" → "the city", "discuss about" → "discuss".
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from assistant.correction.grammar.change import Change
from assistant.correction.grammar.sentence import Token
from assistant.correction.grammar.tags import PREPOSITIONS
from assistant.english.articles import articles_before
from assistant.english.word_sets import ARTICLES
from assistant.text.edit import Edit
from assistant.text.words import capitalise, with_apostrophes_of

# These follow a word with no space.
_CLOSING_MARKS = frozenset(",.;:!?-")
_JOINING_MARKS = frozenset("-'‘’%$£€")


def edit_of(change: Change) -> Edit | None:
    """Returns the edit, or None if the change touches a name, a literal, a line's end or a fix that has to stay."""
    if not _is_open(change):
        return None
    usable = [each for each in _with_neighbours(_with_fitting_article(change)) if _can_be_edited(each.old)]
    # The neighbour had better be one with no fix, which can then be taken or turned down by itself.
    best = min(usable, key=lambda each: any(token.fix for token in each.old), default=None)
    return _written(best) if best else _mark_before_next_word(change)


def _is_open(change: Change) -> bool:
    """Whether it stands among prose, and changes or drops no word that is a name, is quoted or is part of another."""
    if not all(token.is_prose for token in (change.before, *change.old, change.after) if token):
        return False
    changed = [token for token in change.old if token.word and token.text not in change.new]
    if any(token.word and (token.word.looks_like_name or token.word.is_mentioned) for token in changed):
        return False
    if not change.new and any(token.fix for token in changed):
        return False  # The typed word may be no article at all, as "Teh" is not in a name.
    tokens = [token for token in (change.before, *change.old, change.after) if token]
    return not any(_are_joined(left, right) for left, right in pairwise(tokens))


def _are_joined(left: Token, right: Token) -> bool:
    """Whether the two are parts of one word or amount, as in "well-known", "dogs'" and "$5"."""
    if left.end != right.start:
        return False
    return left.text in _JOINING_MARKS or right.text in _JOINING_MARKS


def _with_fitting_article(change: Change) -> Change:
    """Takes in an "a" or "an" before the change, if it does not suit the word that would now follow it."""
    article = change.before
    following = change.new[0] if change.new else change.first.key_at(change.count)
    if not article or article.key not in ARTICLES:
        return change
    fitting = articles_before(following, article.sentence.lexicon)
    return change if article.key in fitting else Change(article, change.count + 1, [*fitting, *change.new])


def _with_neighbours(change: Change) -> Iterator[Change]:
    """Yields the change with each neighbour that could make it one of whole words, the better one first."""
    keys = [*(token.key for token in change.old[:1]), *change.new[:1]]
    starts_with_mark = any(key in _CLOSING_MARKS for key in keys)
    if change.count and change.new and not starts_with_mark:
        yield change
        return
    before = change.before
    after = change.after
    sides = []
    if after and after.is_word and not starts_with_mark:
        sides.append(Change(change.first, change.count + 1, [*change.new, after.text]))
    if before and before.is_word:
        sides.append(Change(before, change.count + 1, [before.text, *change.new]))
    belongs_to_word_before = keys[0] in PREPOSITIONS
    yield from reversed(sides) if belongs_to_word_before else sides


def _can_be_edited(tokens: Sequence[Token]) -> bool:
    text = tokens[0].sentence.passage.text
    is_on_one_line = all(text[left.end : right.start] in ("", " ") for left, right in pairwise(tokens))
    return is_on_one_line and not any(token.is_settled for token in tokens)


def _mark_before_next_word(change: Change) -> Edit | None:
    """Returns " we" → ", we", for a comma after a word that has a fix of its own."""
    before = change.before
    token = change.first
    if change.count or list(change.new) != [","] or not before or token.fix or not token.is_word:
        return None
    gap = token.sentence.passage.text[before.end : token.start]
    return Edit(before.end, f" {token.text}", f", {token.text}") if gap == " " else None


def _written(change: Change) -> Edit:
    old = change.old
    passage = change.first.sentence.passage
    text = ""
    for token in _in_writers_case(change):
        needs_space = text and token not in _CLOSING_MARKS and not text.endswith("-")
        text += f" {token}" if needs_space else token
    if not any("'" in token.text for token in old):
        text = with_apostrophes_of(passage.text[passage.start : passage.end], text)
    return Edit(old[0].start, passage.text[old[0].start : old[-1].end], text)


def _in_writers_case(change: Change) -> list[str]:
    """Returns the new tokens, with a sentence's opening capital on the first of them and on no other."""
    first = change.first
    if not first.text[0].isupper() or not first.word or not first.word.opens_sentence:
        return list(change.new)
    is_plain_word = first.sentence.lexicon.usual_form(first.key) == first.key and first.sentence.lexicon.knows(
        first.key
    )
    is_name = not is_plain_word or not first.text.istitle() or _starts_name(first)
    rest = [text.lower() if text == first.text and not is_name else text for text in change.new[1:]]
    return [capitalise(change.new[0]), *rest]


def _starts_name(token: Token) -> bool:
    """Whether a word with a capital follows, as in "United States"."""
    following = token.beside(1)
    return bool(following and following.word and following.word.looks_like_name and following.text.istitle())

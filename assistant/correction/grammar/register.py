"""Says which kinds of grammar suit a sentence. Chat, dialect, notes and headings have a grammar of their own."""

from collections.abc import Collection, Iterable

from assistant.correction.fix import SENTENCE_KINDS, Kind
from assistant.correction.grammar.sentence import Sentence
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Lexicon
from assistant.english.word_sets import SUBJECT_PRONOUNS, words_named
from assistant.text.sentences import ends_sentence

_DIALECT_WORDS = words_named("dialect-words")
# Writers leave these out on purpose where they write in short.
_KINDS_OF_FULL_PROSE = (Kind.ARTICLE, Kind.STRUCTURE, Kind.PUNCTUATION)
_KINDS_OF_NOTES = tuple(kind for kind in SENTENCE_KINDS if kind not in _KINDS_OF_FULL_PROSE)
_LEAST_WORDS = 2
# With no closing mark and no "I" or "they", a line of fewer words than this is a heading or a note.
_LEAST_WORDS_OF_UNFINISHED_PROSE = 9


def kinds_that_suit(sentence: Sentence) -> Collection[Kind]:
    words = [token for token in sentence.tokens if token.is_word]
    text = sentence.text()
    if (
        len(words) < _LEAST_WORDS
        or text.isupper()
        or is_chat_or_dialect((token.word for token in words if token.word and not token.fix), sentence.lexicon)
    ):
        return ()
    is_part_of_sentence = not words[0].word or not words[0].word.opens_sentence
    if words[0].text.islower() and not is_part_of_sentence and not ends_sentence(text):
        return _KINDS_OF_NOTES
    has_subject = any(word.key.partition("'")[0] in SUBJECT_PRONOUNS for word in words)
    is_prose = ends_sentence(text) or has_subject or len(words) >= _LEAST_WORDS_OF_UNFINISHED_PROSE
    return SENTENCE_KINDS if is_prose else _KINDS_OF_NOTES


def is_chat_or_dialect(words: Iterable[WordInContext], lexicon: Lexicon) -> bool:
    """Whether one of a sentence's words is such as "lol", "ain't" or "workin'"."""
    for word in words:
        is_acronym_or_label = word.text.isupper() or (len(word.key) == 1 and word.key != "u")
        is_clipped = word.key.endswith("in") and word.is_before_apostrophe and not lexicon.is_everyday(word.key)
        is_informal = is_clipped or word.key in lexicon.chat or word.key in _DIALECT_WORDS
        if is_informal and not is_acronym_or_label and not word.looks_like_name:
            return True
    return False

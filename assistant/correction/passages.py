"""Passages: the runs of words that are searched at one time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from assistant.correction.word_in_context import WordInContext
from assistant.english.foreign import is_foreign
from assistant.english.lexicon import Lexicon
from assistant.text.prose import prose_words
from assistant.text.sentences import find_sentences
from assistant.text.words import Word

# A passage is a sentence, or this much of a long one. It has to fit the model's cache with its branches.
MOST_PASSAGE_WORDS = 48
MOST_PASSAGE_CHARACTERS = 360
# Words further apart than this have a literal between them that tells the model nothing.
WIDEST_GAP_CHARACTERS = 60


@dataclass(frozen=True)
class Passage:
    """A sentence or a part of one, from `start` to `end` of the whole `text`, with its words of prose."""

    text: str
    start: int
    end: int
    words: Sequence[Word]

    @property
    def identity(self) -> tuple[str, tuple[int, ...]]:
        """Its characters and its words' places, which stay the same wherever in a text it moves."""
        return self.text[self.start : self.end], tuple(word.start - self.start for word in self.words)

    def is_foreign(self, lexicon: Lexicon) -> bool:
        return is_foreign([word.text for word in self.words], lexicon)

    def words_in_context(self) -> list[WordInContext]:
        return [WordInContext(self.text, self.words, index) for index in range(len(self.words))]


def find_passages(text: str, start: int = 0) -> Iterator[Passage]:
    """Yields the passages that end after `start`."""
    for sentence in _sentences(text):
        if sentence.end <= start:
            continue
        for run in _runs(sentence.words):
            if run[-1].end > start:
                yield _part_of(sentence, run)


def with_reaches(passages: Iterable[Passage], text_length: int) -> Iterator[tuple[Passage, tuple[int, int]]]:
    """Yields each passage with its reach: the start and end of its part of the text, literals included."""
    start = 0
    for passage, following in pairwise(chain(passages, [None])):
        assert passage is not None
        end = following.start if following else text_length
        yield passage, (start, end)
        start = end


def _sentences(text: str) -> Iterator[Passage]:
    """Yields each sentence whole, however many or few words of prose it has."""
    words = prose_words(text)
    word = next(words, None)
    for start, end in find_sentences(text):
        its_words = []
        while word and word.start < end:
            its_words.append(word)
            word = next(words, None)
        yield Passage(text, start, end, its_words)


def _part_of(sentence: Passage, run: list[Word]) -> Passage:
    """Returns the run as a passage. The first and the last take in the sentence's punctuation, if it is near."""
    start = run[0].start
    if run[0] is sentence.words[0] and start - sentence.start <= WIDEST_GAP_CHARACTERS:
        start = sentence.start
    end = run[-1].end
    if run[-1] is sentence.words[-1] and sentence.end - end <= WIDEST_GAP_CHARACTERS:
        end = sentence.end
    return Passage(sentence.text, start, end, run)


def _runs(words: Sequence[Word]) -> Iterator[list[Word]]:
    """Cuts a sentence's words at each wide gap, and wherever a run would grow too long."""
    run: list[Word] = []
    for word in words:
        if run and word.start - run[-1].end > WIDEST_GAP_CHARACTERS:
            yield run
            run = []
        elif run and (len(run) == MOST_PASSAGE_WORDS or word.end - run[0].start > MOST_PASSAGE_CHARACTERS):
            cut = _best_cut(run)
            yield run[:cut]
            run = run[cut:]
        run.append(word)
    if run:
        yield run


def _best_cut(run: list[Word]) -> int:
    """Returns the index after the last punctuation in the run's second half, or else the run's length.

    At punctuation, the words on one side say least about the other.
    """
    for index in range(len(run) - 1, len(run) // 2, -1):
        if run[index].start - run[index - 1].end > 1:
            return index
    return len(run)

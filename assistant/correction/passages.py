"""Cuts a text into the runs of words that are searched at one time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.correction.word_in_context import WordInContext
from assistant.english.foreign import is_foreign
from assistant.english.lexicon import Lexicon
from assistant.text.literals import prose_words
from assistant.text.sentences import find_sentences
from assistant.text.words import Word

# A passage is a sentence, or this much of a long one. It has to fit the model's cache with its branches.
MOST_WORDS = 48
MOST_CHARACTERS = 360
# Words further apart than this have a literal between them that tells the model nothing.
WIDEST_GAP = 60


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
    """The passages that end after `start`."""
    words = prose_words(text)
    word = next(words, None)
    for first, end in find_sentences(text):
        sentence = []
        while word and word.start < end:
            sentence.append(word)
            word = next(words, None)
        for run in _runs(sentence) if end > start else ():
            opens = run[0] is sentence[0] and run[0].start - first <= WIDEST_GAP
            closes = run[-1] is sentence[-1] and end - run[-1].end <= WIDEST_GAP
            if run[-1].end > start:
                yield Passage(text, first if opens else run[0].start, end if closes else run[-1].end, run)


def _runs(words: list[Word]) -> Iterator[list[Word]]:
    run: list[Word] = []
    for word in words:
        if run and word.start - run[-1].end > WIDEST_GAP:
            yield run
            run = []
        elif run and (len(run) == MOST_WORDS or word.end - run[0].start > MOST_CHARACTERS):
            # The cut goes at the last punctuation, where the words on one side say least about the other.
            pauses = (at for at in range(len(run) - 1, len(run) // 2, -1) if run[at].start - run[at - 1].end > 1)
            cut = next(pauses, len(run))
            yield run[:cut]
            run = run[cut:]
        run.append(word)
    if run:
        yield run

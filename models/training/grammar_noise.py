"""Puts one of a learner's errors of grammar into a right sentence, by rule."""

from collections.abc import Iterator
from random import Random

from assistant.english.inflection import irregular_verbs, plain_forms, suffixed, with_s
from assistant.english.lexicon import Lexicon
from assistant.storage.resources import rows
from assistant.text.edit import Edit, apply_edits
from assistant.text.words import Word, find_words, fold, in_case_of

# A word may be written for another of its group.
_GROUPS = [
    *("a an", "is are", "was were", "has have", "do does", "don't doesn't", "isn't aren't", "this these"),
    *("that those", "much many", "in on at", "to for", "of from", "who which", "good well", "i me", "he him"),
]
_DROPPED = frozenset(["a", "an", "the", "to", "is", "are", "of"])
_BEFORE_PLAIN_VERB = frozenset(["to", "can", "will", "must", "should", "could", "would", "did", "didn't", "don't"])


class GrammarNoise:
    def __init__(self, lexicon: Lexicon, random: Random) -> None:
        self._lexicon, self._random = lexicon, random
        self._groups = {word: group for group in map(str.split, _GROUPS) for word in group}
        self._homophones = {word: group for group in rows("errors/homophones.txt") for word in group}

    def add(self, sentence: str) -> str:
        """Each kind of error that the sentence can take is as likely as any other. It may take none."""
        options: dict[str, list[Edit]] = {}
        previous = ""
        for word in find_words(sentence):
            for kind, edit in self._errors(sentence, word, previous):
                options.setdefault(kind, []).append(edit)
            previous = fold(word.text)
        if not options:
            return sentence
        return apply_edits(sentence, [self._random.choice(options[self._random.choice(sorted(options))])])

    def _errors(self, sentence: str, word: Word, previous: str) -> Iterator[tuple[str, Edit]]:
        key = fold(word.text)
        if key in _DROPPED and previous and sentence.startswith(" ", word.end):
            yield "dropped", Edit(word.start, f"{word.text} ", "")
        wrong = {"group": self._groups.get(key, []), "homophone": self._homophones.get(key, [])}
        if word.text.islower() and key not in self._groups and self._lexicon.is_everyday(key):
            wrong["ending"] = sorted(plain_forms(key, self._lexicon))
            if previous in _BEFORE_PLAIN_VERB and (running := suffixed(key, "ing", self._lexicon)):
                past = irregular_verbs().get(key, (suffixed(key, "ed", self._lexicon) or key,))
                wrong["verb"] = [running, with_s(key), *past]
        for kind, others in wrong.items():
            for other in others:
                if other != key:
                    new = self._lexicon.usual_form(other)
                    yield kind, Edit(word.start, word.text, new if previous else in_case_of(word.text, new))

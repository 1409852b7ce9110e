"""Grammar noise: one of a learner's errors of grammar, put into a right sentence by rule."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random

from assistant.english.inflection import irregular_verbs, possible_lemmas, suffixed, with_s
from assistant.english.lexicon import Lexicon
from assistant.storage.resources import rows
from assistant.text.edit import Edit, apply_edits
from assistant.text.words import Word, find_words, fold, in_case_of

_WORDS_FILE = Path(__file__).with_suffix(".toml")


class GrammarNoise:
    """A seeded source of errors: a dropped word, a confused word, a homophone, or a wrong ending."""

    def __init__(self, lexicon: Lexicon, random: Random) -> None:
        self._lexicon = lexicon
        self._random = random
        words = tomllib.loads(_WORDS_FILE.read_text(encoding="utf-8"))
        self._dropped = frozenset(words["dropped"])
        self._before_plain_verb = frozenset(words["before_plain_verb"])
        self._groups = {word: group for group in words["confused_groups"] for word in group}
        self._homophones = {word: group for group in rows("errors/homophones.txt") for word in group}

    def add(self, sentence: str) -> str:
        """The sentence with one error, if it can take any. Each kind that it can take is as likely as any other."""
        edits_by_kind: dict[str, list[Edit]] = {}
        previous = ""
        for word in find_words(sentence):
            for kind, edit in self._errors(sentence, word, previous):
                edits_by_kind.setdefault(kind, []).append(edit)
            previous = fold(word.text)
        if not edits_by_kind:
            return sentence
        kind = self._random.choice(sorted(edits_by_kind))
        return apply_edits(sentence, [self._random.choice(edits_by_kind[kind])])

    def _errors(self, sentence: str, word: Word, previous: str) -> Iterator[tuple[str, Edit]]:
        """Each error that the word can take after the folded `previous` one, with its kind."""
        key = fold(word.text)
        if key in self._dropped and previous and sentence.startswith(" ", word.end):
            yield "dropped", Edit(word.start, f"{word.text} ", "")
        for kind, others in self._wrong_words(word, previous).items():
            for other in others:
                if other != key:
                    new = self._lexicon.usual_form(other)
                    yield kind, Edit(word.start, word.text, new if previous else in_case_of(word.text, new))

    def _wrong_words(self, word: Word, previous: str) -> dict[str, list[str]]:
        """What may be written for the word, by the kind of error."""
        key = fold(word.text)
        wrong = {"group": self._groups.get(key, []), "homophone": self._homophones.get(key, [])}
        if word.text.islower() and key not in self._groups and self._lexicon.is_everyday(key):
            wrong["ending"] = sorted(possible_lemmas(key, self._lexicon))
            if previous in self._before_plain_verb and (with_ing := suffixed(key, "ing", self._lexicon)):
                regular_past = suffixed(key, "ed", self._lexicon) or key
                past_forms = irregular_verbs().get(key, (regular_past,))
                wrong["verb"] = [with_ing, with_s(key), *past_forms]
        return wrong

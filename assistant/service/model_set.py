"""The models, put together as the settings say, for the tray, the commands and the benchmarks alike."""

import heapq
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.correction.corrector import Corrector
from assistant.correction.fix import WORD_KINDS, CorrectionOptions, Fix
from assistant.correction.second_opinion import Rewrite, with_second_opinion
from assistant.correction.speller import Speller
from assistant.english.dialects import respellings
from assistant.english.lexicon import Lexicon
from assistant.lm.loading import load_ngrams
from assistant.lm.model import LanguageModel
from assistant.lm.ngram.model import NgramModel, Smoothing
from assistant.lm.reference import parse_optional_ngrams
from assistant.personal.store import PersonalStore
from assistant.prediction.predictor import Predictor
from assistant.prediction.writer_model import WriterModel
from assistant.service.learner import Learner
from assistant.service.own_texts import OwnTextFinder
from assistant.settings.declarations import Settings
from assistant.text.words import WORD, fold

# Its weight beside the main model's 1, chosen on the tuning half of the prediction benchmark.
CORPUS_WEIGHT = 0.25
# How many words the setting `common_words` is about.
COMMON_WORDS = 100


def model_settings(settings: Settings) -> Settings:
    """The settings that a `ModelSet` depends on, with all the others at their defaults."""
    return Settings(
        model=settings.model,
        mix=settings.mix,
        corrector=settings.corrector,
        smoothing=settings.smoothing,
        common_words=settings.common_words,
        offensive_words=settings.offensive_words,
        dialect=settings.dialect,
        fix_kinds=settings.fix_kinds,
        boldness=settings.boldness,
    )


@dataclass(frozen=True)
class ModelSet:
    """A language model with the predictor, the corrector and the learner that use it. Each is built at its first use.

    They read the user's words from the store as they go, so a change of those needs no new set. A setting that is read
    here has to be listed in `model_settings`.
    """

    settings: Settings
    lexicon: Lexicon
    model: LanguageModel
    store: PersonalStore
    # The second opinion of the model that the setting `corrector` names.
    rewrite: Rewrite | None = None
    # The lexicon's speller, whose indexes are slow to build. Whoever makes several sets passes them the same one.
    speller: Speller | None = None
    # Names that count as the user's own words, for as long as a conversation is on screen.
    names: Collection[str] = ()

    def with_names(self, names: Collection[str]) -> "ModelSet":
        return replace(self, names=names, speller=self.corrector.speller) if names else self

    def without_grammar_check(self) -> "ModelSet":
        """The same models, with the kinds of fix turned off that take a whole sentence."""
        kinds = tuple(kind for kind in self.settings.fix_kinds if kind in WORD_KINDS)
        return replace(self, settings=replace(self.settings, fix_kinds=kinds), speller=self.corrector.speller)

    @cached_property
    def mixed_ngrams(self) -> NgramModel | None:
        """The model that the setting `mix` names. Raises a UserError if it is missing or damaged."""
        reference = parse_optional_ngrams(self.settings.mix)
        return load_ngrams(reference, self.lexicon, Smoothing(self.settings.smoothing)) if reference else None

    @cached_property
    def predictor(self) -> Predictor:
        mixed = [(self.mixed_ngrams, CORPUS_WEIGHT)] if self.mixed_ngrams else []
        return Predictor(
            self.lexicon,
            self.model,
            mixed,
            self.store.dictionary.starting,
            self._hidden_words(),
            respellings=respellings(self.settings.dialect),
            allows_insults=self.settings.offensive_words,
            writer=WriterModel(self.lexicon, self.store.counts, self.store.pending_words.listed_counts),
        )

    @cached_property
    def own_texts(self) -> OwnTextFinder:
        return OwnTextFinder(self.store, self.lexicon, self.settings.offensive_words)

    @cached_property
    def corrector(self) -> Corrector:
        settings = self.settings
        options = CorrectionOptions(settings.fix_kinds, settings.boldness, settings.dialect)
        return Corrector(self.lexicon, self.model, self.own_words, options, self.speller, self.store.dictionary)

    @cached_property
    def word_corrector(self) -> Corrector:
        """The corrector without its grammar check. It is quick enough for each key."""
        return self.without_grammar_check().corrector

    @cached_property
    def learner(self) -> Learner:
        # Its corrector has the default options: a misspelling is one whether or not the user wants it fixed.
        corrector = Corrector(self.lexicon, self.model, self.own_words, speller=self.corrector.speller)
        return Learner(corrector, self.store)

    def thorough_fixes(
        self, text: str, start: int = 0, progress: Callable[[int], None] = lambda done: None
    ) -> list[Fix]:
        """The corrector's fixes, with those of the second opinion, which is too slow for each key."""
        if self.rewrite:
            return with_second_opinion(self.corrector, self.rewrite, text, start, progress)
        return self.corrector.fixes(text, start, progress)

    def own_words(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the folded words that are in the dictionary, or are learned or `names` and not in the lexicon.

        Each is given as it is written.
        """
        named = {key: form for key, form in self._names_by_key.items() if key in keys}
        found = named | self.store.counts.among(keys)
        unlisted = {key: form for key, form in found.items() if not self.lexicon.knows(key)}
        return unlisted | self.store.dictionary.among(keys)

    def is_unknown(self, text: str) -> bool:
        """Whether the text is one word, and neither the lexicon's nor the user's."""
        return bool(WORD.fullmatch(text)) and not self.lexicon.knows(text) and not self.own_words([fold(text)])

    @cached_property
    def all_own_words(self) -> frozenset[str]:
        """Every word that `own_words` could give when this was first read. It stays until `reread_own_words`.

        Reading them all takes too long to do after each sentence that is learned.
        """
        unlisted = [form for form, _ in self.store.counts.words() if not self.lexicon.knows(fold(form))]
        return frozenset([*unlisted, *self.store.dictionary.words()])

    def reread_own_words(self) -> None:
        vars(self).pop("all_own_words", None)

    @cached_property
    def _names_by_key(self) -> dict[str, str]:
        return {fold(name): name for name in self.names}

    def _hidden_words(self) -> set[str]:
        """The folded words that the settings keep from being suggested."""
        hidden = set() if self.settings.offensive_words else set(self.lexicon.offensive)
        if not self.settings.common_words:
            hidden.update(heapq.nlargest(COMMON_WORDS, self.lexicon.common_keys(), key=self.lexicon.frequency))
        return hidden

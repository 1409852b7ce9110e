"""The search for candidates: the words that may stand at the caret, each with its probability in all the models."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from assistant.english.lexicon import Lexicon
from assistant.english.names import own_names
from assistant.lm.model import Budget, LanguageModel
from assistant.prediction.conversation import Conversation
from assistant.prediction.slips import SlipFinder, slip_finder
from assistant.prediction.writer_model import Probabilities, WriterModel
from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY
from assistant.text.words import WORD, fold, last_words, unify_typography

# The probability that the letters so far begin a word that no model has. It keeps "Tehran" from looking certain
# after "teh".
UNLISTED_PROBABILITY = 3e-6
# A word in the user's dictionary is at least as likely as all those that nobody has listed.
LEAST_DICTIONARY_PROBABILITY = 3 * UNLISTED_PROBABILITY
# One with a digit, a symbol or a space is all but unknown to any model, and is typed more often than that would say.
LEAST_TERM_PROBABILITY = 5e-5
# While more of them fit the letters, they keep that least probability. To score each would slow a large dictionary.
MOST_SCORED_DICTIONARY_WORDS = 3
# Slips are looked for from this many letters on, where the letters as typed are less likely than this.
LEAST_LETTERS_FOR_SLIPS = 3
SLIPS_BELOW_PROBABILITY = 3e-4
# Words this far back in the text are candidates, if they have this many letters.
RECENT_CHARACTERS = 600
LEAST_RECENT_WORD_LETTERS = 4
# What a name in the text or the conversation has besides the model's own figure, which may not have read it.
NAME_PROBABILITY = 2e-4


@dataclass(frozen=True)
class CandidateSearch:
    """Gathers words from the main model, the mixed-in models, the user's words and the text around.

    The fields are those of `Predictor`.
    """

    lexicon: Lexicon
    model: LanguageModel
    mixed: Sequence[tuple[LanguageModel, float]]
    own_words: Callable[[str], Iterable[str]]
    budget: Budget
    conversation: Conversation
    writer: WriterModel | None

    def find(self, context: str, prefix: str) -> Probabilities:
        """The words after `context` that the folded `prefix` begins, or was meant to begin."""
        if has_digit(prefix):
            meant = self._slips.with_letter_for_digit(prefix)
            return self.model.next_words(self.conversation.before(context), meant, self.budget) if meant else {}
        as_typed = self._mixture(context, prefix)
        if len(prefix) >= LEAST_LETTERS_FOR_SLIPS and sum(as_typed.values()) < SLIPS_BELOW_PROBABILITY:
            small_budget = replace(self.budget, candidates=4, long_candidates=0, followers=2, passes=())
            meant = self._slips.readings(prefix)
            return self.model.next_words(self.conversation.before(context), meant, small_budget) | as_typed
        return as_typed

    @property
    def _slips(self) -> SlipFinder:
        return slip_finder(self.lexicon)

    def _mixture(self, context: str, prefix: str) -> Probabilities:
        """The weighted sum of the models. Each proposes its own best words, and also rates those of the other."""
        proposals = [model.next_words(context, {prefix: 1.0}, self.budget) for model, _ in self.mixed]
        dictionary_words = list(self.own_words(prefix)) if prefix else []
        names = self._names(context, prefix)
        whole_context = self.conversation.before(context)
        writer = self.writer.after(context) if self.writer else None
        writers_words = writer.candidates(prefix, self.budget.followers) if writer else []
        also = [*self._recent_words(whole_context, prefix), *names]
        if len(dictionary_words) <= MOST_SCORED_DICTIONARY_WORDS:
            also += dictionary_words
        if writer and writers_words:
            also += writer.worth_scoring(writers_words)
        for proposed in proposals:
            also += sorted(proposed, key=proposed.__getitem__)[-self.budget.followers :]
        prefixes = {prefix: 1.0} | self._slips.with_apostrophe(prefix)
        from_main_model = self.model.next_words(whole_context, prefixes, self.budget, also)

        mixture = dict(writer.adapt(from_main_model, writers_words) if writer else from_main_model)
        # What the writer's words have gained, all the others lose.
        added_weight = sum(mixture.values()) - sum(from_main_model.values())
        for form in dictionary_words:
            least = LEAST_DICTIONARY_PROBABILITY if WORD.fullmatch(form) else LEAST_TERM_PROBABILITY
            mixture[form] = max(mixture.get(form, 0.0), least)
        for name in names:
            mixture[name] = mixture.get(name, 0.0) + NAME_PROBABILITY
        for (model, weight), proposed in zip(self.mixed, proposals, strict=True):
            # A model that proposes nothing has no word with this prefix.
            to_rate = [form for form in from_main_model if proposed or not fold(form).startswith(prefix)]
            rated = model.next_words(context, {}, self.budget, to_rate) if to_rate else {}
            for form, probability in (rated | proposed).items():
                mixture[form] = mixture.get(form, 0.0) + weight * probability
            if proposed:
                added_weight += weight
        if prefix:  # The predictor divides completions by their own sum.
            return mixture
        return {form: probability / (1 + added_weight) for form, probability in mixture.items()}

    def _recent_words(self, context: str, prefix: str) -> list[str]:
        """The lexicon's words near the end of `context` that have the prefix. Any other may be a typo."""
        words = WORD.findall(last_words(context, RECENT_CHARACTERS))
        with_prefix = (word for word in words if fold(word).startswith(prefix))
        return [
            word for word in with_prefix if len(word) >= LEAST_RECENT_WORD_LETTERS and self.lexicon.is_spelt_right(word)
        ]

    def _names(self, context: str, prefix: str) -> list[str]:
        """The names with the prefix, in the conversation and in the text before the caret."""
        names = [name for name in self.conversation.names if fold(name).startswith(prefix)]
        # Before its first letter, a name that the model has not read would not rank.
        reach = MOST_CHARACTERS_EACH_WAY if prefix else RECENT_CHARACTERS
        names += own_names(last_words(context, reach), self.lexicon, prefix)
        return list(dict.fromkeys(map(unify_typography, names)))


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))

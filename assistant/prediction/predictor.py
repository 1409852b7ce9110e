"""The predictor, which ranks whole words for the caret's place.

With invented probabilities, the text "We flew to pa" is ranked like this:

1. It is split into the context "We flew to " and the begun word "pa".
2. `candidates` asks the models:                       Paris 0.020    paris 0.001    pay 0.004    pa 0.001
3. A form whose case was not typed loses weight:       Paris 0.004    paris 0.001    pay 0.004    pa 0.001
4. The forms of one word are added up:                 paris 0.005                   pay 0.004    pa 0.001
5. Each is divided by the sum:                         paris 50%                     pay 40%      pa 10%
6. "pa" is what stands there already. So it is no suggestion, and its 10% becomes `Prediction.finished`.
7. Hidden, passed-over and harmful words are left out, and the rest take their likeliest form: "Paris", "pay".
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import regex

from assistant.english.lexicon import Lexicon
from assistant.lm.model import QUICK, Budget, LanguageModel
from assistant.prediction.candidates import UNLISTED_PROBABILITY, CandidateSearch, has_digit
from assistant.prediction.conversation import Conversation
from assistant.prediction.harm import HarmFilter
from assistant.prediction.writer_model import Probabilities, WriterModel
from assistant.protocol.surroundings import Surroundings
from assistant.text.sentences import CLOSING_MARKS, at_sentence_start
from assistant.text.words import LONGEST_WORD, begun_word, capitalise, fold, in_case_of, with_apostrophes_of

# How much less likely a word is when its first letter was typed in the other case.
TYPED_CAPITAL_FOR_SMALL_FACTOR = 0.02
TYPED_SMALL_FOR_CAPITAL_FACTOR = 0.2

# How far back it looks for a sentence's end, and for the kind of apostrophe that the writer uses.
_SENTENCE_END_CHARACTERS = 200
_APOSTROPHE_CHARACTERS = 500
# Much below this, `math.exp` gives 0, and choices that all score so would have no sum to be divided by.
_LEAST_LOG_PROBABILITY = -700
# The letters and digits before the caret, and a mark that joins them to an identifier, a path or an address:
# "imp0rt" of "an imp0rt", and "/imp0rt" of "src/imp0rt". (?r) matches from the end backwards.
_LAST_TOKEN = regex.compile(r"(?r)[_/\\@#$.]?(?:[\p{L}\p{M}0-9]+['’]?)*\Z")
_MARKS_BEFORE_SPACE = tuple(",.;:!?")
# A closing mark that is less likely than this joins no phrase, so what follows it is not asked.
_MARK_WORTH_A_PASS_PROBABILITY = 0.3


@dataclass(frozen=True)
class Suggestion:
    """A whole word or a phrase, as it would be written, with the probability that the writer means it."""

    text: str
    probability: float


@dataclass(frozen=True)
class Prediction:
    """The suggestions for one caret position, best first."""

    suggestions: list[Suggestion]
    # The probability that the letters before the caret are already the whole word.
    finished: float = 0.0


@dataclass(frozen=True)
class Predictor:
    """A ranker of words: a language model, with the user's own words and settings. It stores no text."""

    lexicon: Lexicon
    model: LanguageModel
    # Further models, such as that of a corpus, each with its weight beside the 1 of `model`.
    mixed: Sequence[tuple[LanguageModel, float]] = ()
    # The user's dictionary words that start with a folded prefix.
    own_words: Callable[[str], Iterable[str]] = lambda prefix: ()
    # Folded words that are never suggested.
    hidden: Collection[str] = ()
    budget: Budget = QUICK
    # Folded words of another dialect, each with the spelling that takes its place.
    respellings: Mapping[str, str] = field(default_factory=dict)
    allows_insults: bool = False
    conversation: Conversation = field(default_factory=Conversation)
    writer: WriterModel | None = None

    def answering(self, message: str, after: str = "") -> "Predictor":
        """The predictor for a reply to the message, with that text after the caret."""
        return replace(self, conversation=Conversation.of(Surroundings(later=after, messages=message), self.lexicon))

    def predict(self, before: str, count: int, passed: Collection[str] = ()) -> Prediction:
        """The next word after a space, else completions. `passed` holds folded words to leave out.

        A completion stands for all the letters and digits before the caret: "important" for "imp0rt".
        """
        context, begun = _context_and_begun_word(before)
        if len(begun) > LONGEST_WORD:
            return Prediction([])
        starts_sentence = at_sentence_start(context[-_SENTENCE_END_CHARACTERS:])

        forms_by_key = self._forms_by_key(context, begun, starts_sentence)
        weights = {key: sum(forms.values()) for key, forms in forms_by_key.items()}
        found = sum(weights.values())
        # The typed letters rule out all other words. After a space, what was not found keeps its share.
        total = found + UNLISTED_PROBABILITY if begun else max(1.0, found)
        finished = weights.pop(fold(begun), 0.0) / total

        keys = [key for key in weights if key not in passed and key not in self.hidden]
        suggestions: list[Suggestion] = []
        completes_harm = HarmFilter(self.lexicon, self.allows_insults).after(context)
        for key in sorted(keys, key=weights.__getitem__, reverse=True):
            if len(suggestions) == count:
                break
            form = self._fitting_form(forms_by_key[key], begun, starts_sentence)
            if not completes_harm(form):
                text = with_apostrophes_of(before[-_APOSTROPHE_CHARACTERS:], form)
                suggestions.append(Suggestion(text, weights[key] / total))
        return Prediction(suggestions, finished)

    def keep_context(self, before: str) -> None:
        """Marks the model's work on this context as just used, so that other work does not push it out of the cache."""
        context, _ = _context_and_begun_word(before)
        self.model.estimate(self.conversation.before(context), "", [])

    def rank(self, before: str, choices: Sequence[str]) -> list[Suggestion]:
        """The given words as the next one, in any case, best first. Their probabilities sum to 1."""
        context, begun = _context_and_begun_word(before)
        if begun:
            context = f"{before} "
        forms = [(choice, form) for choice in choices for form in {choice, choice.lower(), capitalise(choice)}]
        scores = self.model.score(self.conversation.before(context), [f"{form} " for _, form in forms])
        weights = dict.fromkeys(choices, 0.0)
        for (choice, _), score in zip(forms, scores, strict=True):
            weights[choice] += math.exp(max(score, _LEAST_LOG_PROBABILITY))
        if self.writer:
            weights = self.writer.after(context).adapt(weights, choices)
        for model, model_weight in self.mixed:
            rated = model.next_words(context, {}, QUICK, choices)
            by_key = {fold(form): probability for form, probability in rated.items()}
            for choice in weights:
                weights[choice] += model_weight * by_key.get(fold(choice), 0)
        total = sum(weights.values())
        suggestions = [Suggestion(choice, weight / total) for choice, weight in weights.items()]
        return sorted(suggestions, key=lambda suggestion: -suggestion.probability)

    def closing_mark(self, before: str) -> Suggestion:
        """The likeliest mark to end a sentence after `before`, with its probability if the last word is whole."""
        context, word = _context_and_begun_word(before)
        context = self.conversation.before(context)
        of_whole_word, *of_marks = self.model.score(context, [word + mark for mark in (" ", *CLOSING_MARKS)])
        best, mark = max(zip(of_marks, CLOSING_MARKS, strict=True))
        if math.exp(best - of_whole_word) >= _MARK_WORTH_A_PASS_PROBABILITY:
            (best,) = self.model.score(context, [f"{word}{mark} "])  # No letter may follow, as one does in "Node.js".
        return Suggestion(mark, math.exp(best - of_whole_word))

    @cached_property
    def _search(self) -> CandidateSearch:
        return CandidateSearch(
            self.lexicon, self.model, self.mixed, self.own_words, self.budget, self.conversation, self.writer
        )

    def _forms_by_key(self, context: str, begun: str, starts_sentence: bool) -> dict[str, Probabilities]:
        """The candidates in the user's dialect, weighed by the typed case, and grouped by their folded form."""
        prefix = fold(begun)
        forms_by_key: dict[str, Probabilities] = defaultdict(dict)
        for form, probability in self._search.find(context, prefix).items():
            respelt = self.respellings.get(fold(form))
            # Letters that fit only the other spelling, as in a name, are the typist's choice.
            if respelt and respelt.startswith(prefix):
                form = in_case_of(form, respelt)
            forms = forms_by_key[fold(form)]
            forms[form] = forms.get(form, 0.0) + probability * _case_factor(begun, form, starts_sentence)
        return forms_by_key

    def _fitting_form(self, forms: Probabilities, begun: str, starts_sentence: bool) -> str:
        """The way to write one word here: its likeliest form, with the capitals that the place and the typist ask."""
        form = max(forms, key=forms.__getitem__)
        if not begun:
            return capitalise(form) if starts_sentence else form
        # The typed case stands, but for a capital that belongs to the word itself.
        key = fold(form)
        if begun.islower() and self.lexicon.knows(key) and (starts_sentence or form != self.lexicon.proper_form(key)):
            form = self.lexicon.usual_form(key)
        return in_case_of(begun, form)


def _context_and_begun_word(before: str) -> tuple[str, str]:
    """Splits the text before the word at the caret. A word with a digit in it is taken whole.

    Straight after punctuation, the context gets the space that must come before the next word.
    """
    begun = begun_word(before)
    token = _LAST_TOKEN.match(before[-2 * LONGEST_WORD :])
    if token and has_digit(token[0]) and any(map(str.isalpha, token[0])):
        begun = token[0]
    context = before.removesuffix(begun)
    if not begun and context.endswith(_MARKS_BEFORE_SPACE):
        context += " "
    return context, begun


def _case_factor(begun: str, form: str, starts_sentence: bool) -> float:
    """What the form's probability is multiplied by, given the case of the first letter that was typed."""
    if not begun or starts_sentence or begun[0].isupper() == form[0].isupper():
        return 1.0
    return TYPED_SMALL_FOR_CAPITAL_FACTOR if form[0].isupper() else TYPED_CAPITAL_FOR_SMALL_FACTOR

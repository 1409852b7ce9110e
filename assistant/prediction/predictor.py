"""Ranks whole words for the caret's place."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import regex

from assistant.english.lexicon import Lexicon
from assistant.lm.model import QUICK, Budget, LanguageModel
from assistant.prediction.harm import HarmFilter
from assistant.prediction.slips import Slips
from assistant.text.sentences import at_line_start, ends_sentence
from assistant.text.words import LONGEST_WORD, WORD, begun_word, capitalise, fold, in_case_of, with_apostrophes_of

# The chance that the letters so far begin a word that no model has. It keeps "Tehran" from looking certain
# after "teh".
UNLISTED = 3e-6
# Slips are looked for from this many letters on, where the letters as typed are less likely than this.
SLIPS_FROM = 3
SLIPS_BELOW = 3e-4
# How much less likely a word is when its first letter was typed in the other case.
TYPED_CAPITAL_FOR_SMALL = 0.02
TYPED_SMALL_FOR_CAPITAL = 0.2
# Words this far back in the text are candidates, known or not.
RECENT_CHARACTERS = 600

# The letters and digits before the caret, and a mark that joins them to an identifier, a path or an address.
_LAST_TOKEN = regex.compile(r"(?r)[_/\\@#$.]?(?:[\p{L}\p{M}0-9]+['’]?)*\Z")


@dataclass(frozen=True)
class Suggestion:
    text: str
    probability: float


@dataclass(frozen=True)
class Prediction:
    suggestions: list[Suggestion]
    # The probability that the letters before the caret are already the whole word.
    finished: float = 0.0


@dataclass(frozen=True)
class Predictor:
    lexicon: Lexicon
    model: LanguageModel
    # Models of the writer's own words, each with its weight beside the 1 of `model`.
    mixed: Sequence[tuple[LanguageModel, float]] = ()
    # The user's dictionary words that start with a folded prefix.
    own_words: Callable[[str], Iterable[str]] = lambda prefix: ()
    # Folded words that are never suggested.
    hidden: Collection[str] = ()
    budget: Budget = QUICK
    # Folded words of another dialect, each with the spelling that takes its place.
    respellings: Mapping[str, str] = field(default_factory=dict)
    allows_insults: bool = False

    def predict(self, before: str, count: int, passed: Collection[str] = ()) -> Prediction:
        """The next word after a space, else completions. `passed` holds folded words to leave out.

        A completion stands for all the letters and digits before the caret: "important" for "imp0rt".
        """
        context, begun = _split(before)
        if len(begun) > LONGEST_WORD:
            return Prediction([])
        starts_sentence = at_line_start(context[-200:]) or ends_sentence(context[-200:])

        forms: dict[str, dict[str, float]] = defaultdict(dict)
        for form, probability in self._candidates(context, fold(begun)).items():
            # Letters that fit only the other spelling, as in a name, are the typist's choice.
            if (respelt := self.respellings.get(fold(form))) and respelt.startswith(fold(begun)):
                form = in_case_of(form, respelt)
            variants = forms[fold(form)]
            variants[form] = variants.get(form, 0.0) + probability * _case_fit(begun, form, starts_sentence)
        chances = {key: sum(variants.values()) for key, variants in forms.items()}
        total = sum(chances.values()) + UNLISTED if begun else max(1.0, sum(chances.values()))
        finished = chances.pop(fold(begun), 0.0) / total

        keys = [key for key in chances if key not in passed and key not in self.hidden]
        suggestions: list[Suggestion] = []
        completes_harm = HarmFilter(self.lexicon, self.allows_insults).after(context)
        for key in sorted(keys, key=chances.__getitem__, reverse=True):
            if len(suggestions) == count:
                break
            form = self._fitting_form(forms[key], begun, starts_sentence)
            if not completes_harm(form):
                suggestions.append(Suggestion(with_apostrophes_of(before[-500:], form), chances[key] / total))
        return Prediction(suggestions, finished)

    def rank(self, before: str, choices: Sequence[str]) -> list[Suggestion]:
        """The given words as the next one, in any case, best first. Their probabilities sum to 1."""
        context = _split(f"{before} " if _split(before)[1] else before)[0]
        forms = [(choice, form) for choice in choices for form in {choice, choice.lower(), capitalise(choice)}]
        scores = self.model.score(context, [f"{form} " for _, form in forms])
        chances = dict.fromkeys(choices, 0.0)
        for (choice, _), score in zip(forms, scores, strict=True):
            chances[choice] += math.exp(max(score, -700))
        for model, share in self.mixed:
            known = {fold(form): chance for form, chance in model.next_words(context, {}, QUICK, choices).items()}
            chances = {choice: chance + share * known.get(fold(choice), 0) for choice, chance in chances.items()}
        total = sum(chances.values())
        return sorted((Suggestion(c, chance / total) for c, chance in chances.items()), key=lambda s: -s.probability)

    @cached_property
    def _slips(self) -> Slips:
        return Slips(self.lexicon)

    def _candidates(self, context: str, prefix: str) -> dict[str, float]:
        if _has_digit(prefix):
            starts = self._slips.with_letter_for_digit(prefix)
            return self.model.next_words(context, starts, self.budget) if starts else {}
        others = [model.next_words(context, {prefix: 1.0}, self.budget) for model, _ in self.mixed]
        best = [form for words in others for form in sorted(words, key=words.__getitem__)[-self.budget.followers :]]
        own = list(self.own_words(prefix)) if prefix else []
        also = [*self._recent_words(context, prefix), *own, *best]
        starts = {prefix: 1.0} | self._slips.with_apostrophe(prefix)
        chances = self.model.next_words(context, starts, self.budget, also)
        mixture = dict(chances)
        # A word in the dictionary is at least as likely as all those that nobody has listed.
        mixture |= {form: max(mixture.get(form, 0.0), 3 * UNLISTED) for form in own}
        for (model, share), words in zip(self.mixed, others, strict=True):
            for form, chance in (model.next_words(context, {}, self.budget, chances) | words).items():
                mixture[form] = mixture.get(form, 0.0) + share * chance
        scale = 1 + sum(share for (_, share), words in zip(self.mixed, others, strict=True) if words and not prefix)
        mixture = {form: chance / scale for form, chance in mixture.items()}
        if len(prefix) >= SLIPS_FROM and sum(mixture.values()) < SLIPS_BELOW:
            few = replace(self.budget, candidates=4, long_candidates=0, followers=2, passes=())
            mixture = self.model.next_words(context, self._slips.readings(prefix), few) | mixture
        return mixture

    def _recent_words(self, context: str, prefix: str) -> list[str]:
        """Those that the lexicon lacks count only as names: in small letters they may be typos."""
        recent = []
        for match in WORD.finditer(context, max(0, len(context) - RECENT_CHARACTERS)):
            word, before = match[0], context[max(0, match.start() - 24) : match.start()]
            if 3 < len(word) <= LONGEST_WORD and fold(word).startswith(prefix) and before[-1:] in " \n":
                is_name = word[0].isupper() and not (at_line_start(before) or ends_sentence(before))
                recent += [word] if is_name or self.lexicon.is_spelt_right(word) else []
        return recent

    def _fitting_form(self, variants: dict[str, float], begun: str, starts_sentence: bool) -> str:
        form = max(variants, key=variants.__getitem__)
        if not begun:
            return capitalise(form) if starts_sentence else form
        # The typed case stands, but for a capital that belongs to the word itself.
        key = fold(form)
        if begun.islower() and self.lexicon.knows(key) and (starts_sentence or form != self.lexicon.proper_form(key)):
            form = self.lexicon.usual_form(key)
        return in_case_of(begun, form)


def _split(before: str) -> tuple[str, str]:
    """The context, and the word at the caret. A word with a digit in it is taken whole."""
    begun = begun_word(before)
    token = _LAST_TOKEN.match(before[-2 * LONGEST_WORD :])
    if token and _has_digit(token[0]) and any(map(str.isalpha, token[0])):
        begun = token[0]
    context = before[: len(before) - len(begun)]
    return context + " " * (not begun and context.endswith(tuple(",.;:!?"))), begun


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _case_fit(begun: str, form: str, starts_sentence: bool) -> float:
    if not begun or starts_sentence or begun[0].isupper() == form[0].isupper():
        return 1.0
    return TYPED_SMALL_FOR_CAPITAL if form[0].isupper() else TYPED_CAPITAL_FOR_SMALL

"""The service that answers an engine's requests with the models."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from cachetools import LRUCache, cached

from assistant.correction.fix import Fix, Kind, Verdict
from assistant.correction.grammar.tagger import shipped_tagger
from assistant.correction.habits import Habits
from assistant.correction.writer_record import RecentWords
from assistant.debug import timed
from assistant.english.lexicon import Rarity
from assistant.personal.writing import Writing
from assistant.prediction.conversation import Conversation
from assistant.prediction.phrases import phrase_after
from assistant.prediction.predictor import Prediction, Suggestion
from assistant.prediction.showing import is_sure, worth_showing, worth_showing_at_line_start
from assistant.protocol.snapshot import CHARACTERS_AFTER_CARET, Snapshot
from assistant.protocol.surroundings import Surroundings
from assistant.service.caret_context import WORDS_CHECKED_AGAIN, CaretContext, read_caret_context
from assistant.service.model_set import ModelSet
from assistant.service.own_texts import Origin, OwnText
from assistant.service.requested_checks import check_field, check_sentence, in_field, list_spellings
from assistant.service.requests import Purpose, SuggestionRequest, SuggestionResult
from assistant.service.typed_grammar import check_typed_grammar
from assistant.settings.declarations import Settings
from assistant.text.edit import Edit
from assistant.text.prose import prose_words
from assistant.text.sentences import LINE_BREAKS, at_line_start, at_sentence_start
from assistant.text.words import WORD, Word, capitalise, fold

# A real word is judged mostly by the next one. Before that comes, "These" looks like a slip for "This".
SURE_WITHOUT_NEXT_WORD = 0.83
# Words that are ranked at each key, so that enough are left once the passed ones are out.
RANKED_WORDS = 20
# While the typist moves a finger, each next key that is this likely is answered ahead. Lower costs more CPU.
WORK_AHEAD_PROBABILITY = 0.25
# The word at the caret counts as finished above this probability.
FINISHED_PROBABILITY = 0.5

# Fewer letters than this do not have their fix worked out ahead.
_LEAST_LETTERS_TO_FIX_AHEAD = 3
_NEXT_WORD_CHARACTERS = 40
_CACHED_TEXTS = 16
# The finished words stay the same all through the next one, so few checks are needed.
_CACHED_CHECKS = 4


@dataclass(frozen=True)
class SuggestionOptions:
    """The settings that the service reads, and the models do not."""

    most_words: int
    phrases: bool
    # Without the user's consent to learning, nothing from one field bears on the next.
    learning: bool

    @classmethod
    def of(cls, settings: Settings) -> "SuggestionOptions":
        return cls(settings.suggestions, settings.phrases, settings.learning)


class _Span(NamedTuple):
    """The part of a snapshot's text that is checked for errors."""

    start: int
    end: int


class SuggestionService:
    """The answerer of requests, with caches of its last answers. It is used on the worker's thread.

    A request from typing is answered in stages, so that what is quick is shown at once:

    1. The user's own texts, if any fit. Each later result has them too.
    2. The words. But after an unknown word the fixes come first, since they would push the words aside.
    3. The words with the fixes.
    4. The same with the phrase.
    5. The same with the fixes of grammar, on a pause or after a sentence's end.
    6. No result, but the answers to the likeliest next keys are worked out and cached.
    """

    def __init__(self, models: ModelSet, options: SuggestionOptions | None = None) -> None:
        """By default the options come from the models' settings."""
        self.models = models
        self.options = options or SuggestionOptions.of(models.settings)
        self._lexicon = models.lexicon
        self._surroundings = Surroundings()
        self._conversation = Conversation()
        # These two know that conversation. What is learned goes through `models`, which does not.
        self._predictor = models.predictor
        self._correcting = models
        # Unlike `lru_cache`, these caches can say whether a result is at hand. Each key is the tuple of arguments.
        self._context = cached(LRUCache(_CACHED_TEXTS))(self._read_context)
        self._cached_predictions: LRUCache[tuple[object, ...], Prediction] = LRUCache(_CACHED_TEXTS)
        self._prediction = cached(self._cached_predictions)(self._predict)
        self._cached_fixes: LRUCache[tuple[object, ...], list[Fix]] = LRUCache(_CACHED_CHECKS)
        self._all_fixes = cached(self._cached_fixes)(self._find_fixes)
        # An error that has been fixed is gone from the text, but it still says how this writer spells.
        self._recent_words = RecentWords()
        self._field = ""

    def warm_up(self) -> None:
        """Builds what would otherwise delay the first fix. Any thread may call it."""
        self.models.corrector.speller.build_indexes()
        if self.models.corrector.grammar.kinds:
            shipped_tagger()

    def learn(self, writing: Writing) -> None:
        with timed("Learning a sentence"):
            for _ in self.models.learner.learn([writing]):
                pass
        self._drop_answers()

    def on_words_changed(self) -> None:
        """Follows a word that the user has added or forgotten."""
        self.models.reread_own_words()
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Drops all that it has kept from earlier requests."""
        self._recent_words = RecentWords()
        self._context.cache_clear()
        self._drop_answers()

    def answers(self, request: SuggestionRequest) -> Iterator[SuggestionResult | None]:
        """Yields results, each fuller than the last. None ends a step of work that is done ahead for the next key.

        The caller may stop after any of them.
        """
        if request.snapshot.field != self._field and not self.options.learning:
            self._start_afresh()
        self._field = request.snapshot.field
        is_whole = request.purpose is Purpose.REVIEW
        snapshot = request.snapshot if is_whole else _with_mended_ends(request.snapshot)
        self._follow_surroundings(request.surroundings, snapshot)
        for result in self._results(replace(request, snapshot=snapshot)):
            yield None if result is None else replace(result, request=request)

    def _follow_surroundings(self, reported: Surroundings, snapshot: Snapshot) -> None:
        """Until the desktop has read further, the snapshot's own text after the caret may hold a quote."""
        surroundings = replace(reported, later=reported.later or snapshot.after)
        if surroundings == self._surroundings:
            return
        self._surroundings = surroundings
        conversation = Conversation.of(surroundings, self._lexicon)
        if conversation != self._conversation:
            self._conversation = conversation
            self._predictor = replace(self.models.predictor, conversation=conversation)
            self._correcting = self.models.with_names(conversation.right_names)
            self._drop_answers()

    def _results(self, request: SuggestionRequest) -> Iterator[SuggestionResult | None]:
        match request.purpose:
            case Purpose.READ_AHEAD:
                if self._conversation.opening and self.options.most_words:
                    self._prediction(request.snapshot.before, _word_after_caret(request.snapshot))
            case Purpose.SENTENCE:
                yield from check_sentence(self._correcting, request)
            case Purpose.REVIEW:
                yield from check_field(self._correcting, request)
            case Purpose.SPELLINGS:
                yield list_spellings(self._correcting, request)
            case Purpose.TYPING | Purpose.PAUSE:
                yield from self._results_with_own_texts(request)

    def _drop_answers(self) -> None:
        self._cached_fixes.clear()
        self._cached_predictions.clear()
        for models in (self.models, self._correcting):
            models.corrector.forget_sentences()
            models.word_corrector.forget_sentences()

    def _read_context(self, before: str) -> CaretContext:
        return read_caret_context(before, self._lexicon)

    def _predict(self, before: str, left_out: tuple[str, ...]) -> Prediction:
        return self._predictor.predict(before, RANKED_WORDS, left_out)

    def _find_fixes(self, text: str, start: int) -> list[Fix]:
        history = self._recent_words.record(without=(word for word in prose_words(text) if word.start >= start))
        return self._correcting.word_corrector.fixes(text, start, history=history)

    def _results_with_own_texts(self, request: SuggestionRequest) -> Iterator[SuggestionResult | None]:
        """The letters that have called up one of the user's texts are no misspelling, however they look."""
        snapshot = request.snapshot
        found = self._own_texts(request)
        fitting = [each for each in found if snapshot.can_take(each.edit.new)]
        is_unfit = any(each.origin is Origin.TRIGGER and each not in fitting for each in found)
        if not fitting and not is_unfit:
            yield from self._typing_results(request)
            return
        for result in chain([SuggestionResult(request)], self._typing_results(request)):
            if result:
                fixes = [fix for fix in result.fixes if not any(fix.edit.overlaps(each.edit) for each in found)]
                result = replace(result, own_texts=fitting, has_unfit_snippet=is_unfit, fixes=fixes)
            yield result

    def _own_texts(self, request: SuggestionRequest) -> list[OwnText]:
        """A user who has turned suggestions off gets only what a trigger asks for."""
        snapshot = request.snapshot
        found = self.models.own_texts.find(snapshot.before, snapshot.after, request.surroundings.earlier)
        wanted = [each for each in found if self.options.most_words or each.origin is Origin.TRIGGER]
        return [each.shifted(snapshot.offset) for each in wanted]

    def _typing_results(self, request: SuggestionRequest) -> Iterator[SuggestionResult | None]:
        snapshot = request.snapshot
        before = snapshot.before
        context = self._context(before)
        begun = context.begun
        empty = SuggestionResult(request)
        if context.is_foreign:
            yield replace(empty, checked=(snapshot.offset + context.sentence_start, snapshot.caret))
            return

        is_inside_word = self._is_inside_word(request, begun)
        checks_last_word = request.purpose is Purpose.PAUSE and not is_inside_word
        suggests = self.options.most_words > 0 and not is_inside_word and context.may_suggest and _has_text(request)
        span = self._span_to_check(request, checks_last_word)
        has_fixes_at_hand = span.start >= span.end or (before[: span.end], span.start) in self._cached_fixes
        has_words_at_hand = (before, _word_after_caret(snapshot)) in self._cached_predictions
        expects_fix = self._has_new_misspelling(request, span)

        # A fix stands in front of the words. Whichever is likelier to come is shown first, so that nothing jumps.
        if expects_fix and not checks_last_word and not has_words_at_hand and (fixes := self._fixes(before, span)):
            yield self._with_fixes(empty, fixes, span)
        result = self._words_result(request, begun) if suggests else empty
        if not (has_fixes_at_hand or expects_fix or checks_last_word):
            yield result

        if checks_last_word and _completes(result, begun):
            # The letters are more likely the start of a word than a wrong one.
            span = _Span(span.start, span.end - len(begun))
        fixes = self._fixes(before, span)
        self._recent_words.note(
            (word for word in context.words if span.start <= word.start < word.end <= span.end), fixes
        )
        if any(fix.edit.end == len(before) for fix in fixes):
            result = empty  # The word is whole and wrong, so its fix stands alone.
        result = self._with_fixes(result, fixes, span)
        yield result

        if phrase := self._phrase_for(result):
            result = replace(result, phrase=phrase)
            yield result
        yield from self._results_with_grammar(result, span)
        if suggests:
            checked_to = max(request.checked_to, snapshot.offset + span.end)
            yield from self._work_ahead(replace(request, checked_to=checked_to), begun)

    def _results_with_grammar(self, result: SuggestionResult, span: _Span) -> Iterator[SuggestionResult | None]:
        request = result.request
        checked_from, _ = result.checked
        word_fixes = [*(fix for fix in request.word_fixes if fix.edit.end <= checked_from), *result.fixes]
        for grammar in check_typed_grammar(self._correcting.corrector, request, word_fixes, span.end):
            if self.options.most_words:
                self._predictor.keep_context(request.snapshot.before)
            yield replace(result, grammar=grammar) if grammar else None

    def _span_to_check(self, request: SuggestionRequest, checks_last_word: bool) -> _Span:
        """What has been typed and not yet checked, and the last few words in any case."""
        snapshot = request.snapshot
        # A run of non-space may yet become a link, so it is checked only once it ends or the typist stops.
        end = len(snapshot.before) if checks_last_word else _last_run_start(snapshot.before)
        word_starts = [word.start for word in self._last_words(snapshot.before, end)]
        start = min([*word_starts, request.checked_to - snapshot.offset])
        return _Span(max(start, request.typed_from - snapshot.offset, 0), end)

    def _has_new_misspelling(self, request: SuggestionRequest, span: _Span) -> bool:
        """Whether one of the last words has not been checked yet, and is not in the lexicon as it is written."""
        checked_to = request.checked_to - request.snapshot.offset
        new_words = [word for word in self._last_words(request.snapshot.before, span.end) if word.end > checked_to]
        return not all(self._lexicon.is_spelt_right(word.text) for word in new_words)

    def _last_words(self, before: str, end: int) -> list[Word]:
        """The last finished word up to `end`, and those before it that are checked again."""
        return [word for word in self._context(before).words if word.end <= end][-WORDS_CHECKED_AGAIN - 1 :]

    def _fixes(self, before: str, span: _Span) -> list[Fix]:
        """The fixes in the span, but for one of its last word that has to wait for the next."""
        text = before[: span.end]
        if span.start >= len(text):
            return []
        fixes = [
            fix for fix in self._all_fixes(text, span.start) if not self.models.own_texts.is_trigger_at(text, fix.edit)
        ]
        return [fix for fix in fixes if text[fix.edit.end :].strip() or not self._needs_next_word(fix)]

    def _needs_next_word(self, fix: Fix) -> bool:
        return fix.confidence < SURE_WITHOUT_NEXT_WORD and all(map(self._lexicon.is_spelt_right, fix.edit.old.split()))

    def _work_ahead(self, request: SuggestionRequest, begun: str) -> Iterator[None]:
        """Fills the caches for the likeliest next keys, a step for each."""
        before = request.snapshot.before
        left_out = _word_after_caret(request.snapshot)
        key_probabilities = _next_key_probabilities(self._prediction(before, left_out), begun)
        for key in sorted(key_probabilities, key=key_probabilities.__getitem__, reverse=True):
            if key_probabilities[key] >= WORK_AHEAD_PROBABILITY:
                yield
                if self._context(before + key).may_suggest:
                    self._prediction(before + key, left_out)
        yield
        begins_no_word = sum(key_probabilities.values()) < WORK_AHEAD_PROBABILITY
        if begins_no_word and begun.islower() and len(begun) >= _LEAST_LETTERS_TO_FIX_AHEAD:
            # A space will call for a fix.
            spaced = replace(request, snapshot=replace(request.snapshot, before=f"{before} "))
            self._fixes(spaced.snapshot.before, self._span_to_check(spaced, checks_last_word=False))
            yield

    def _is_inside_word(self, request: SuggestionRequest, begun: str) -> bool:
        """Letters typed just in front of a whole word begin another, unless they make one with it."""
        match = WORD.match(request.snapshot.after)
        if not match:
            return False
        rest = match[0]
        if not request.between_words or not self._lexicon.knows(rest):
            return True
        return bool(begun) and self._lexicon.knows(begun + rest)

    def _words_result(self, request: SuggestionRequest, begun: str) -> SuggestionResult:
        snapshot = request.snapshot
        count = self.options.most_words
        prediction = self._prediction(snapshot.before, _word_after_caret(snapshot))
        likely = worth_showing(prediction.suggestions[: count + len(request.passed)], request.passed)[:count]
        if at_line_start(snapshot.before):
            likely = worth_showing_at_line_start(prediction.suggestions)[:count]
        texts = [suggestion.text for suggestion in likely]
        if likely and self._lacks_sentence_capital(snapshot.before, begun):
            texts = [capitalise(text) if text.islower() else text for text in texts]
        return SuggestionResult(
            request,
            words=[Edit(snapshot.caret - len(begun), begun, text) for text in texts],
            is_sure=is_sure(prediction.suggestions, begun),
            probabilities=[suggestion.probability for suggestion in likely],
            finished=prediction.finished > FINISHED_PROBABILITY,
        )

    def _lacks_sentence_capital(self, before: str, begun: str) -> bool:
        """Whether the letters begin a sentence in small letters, for a writer who gives sentences a capital."""
        start = len(before) - len(begun)
        if not begun.islower() or Kind.CAPITAL not in self.models.settings.fix_kinds:
            return False
        return (
            at_sentence_start(before[:start])
            and Habits(before, start, len(before), self._lexicon).capitalises_sentences
        )

    def _phrase_for(self, result: SuggestionResult) -> Edit | None:
        snapshot = result.request.snapshot
        rest = snapshot.after.lstrip(" ")
        is_line_end = not rest or rest[0] in LINE_BREAKS
        if not (result.words and self.options.phrases and is_line_end):
            return None
        first = result.words[0]
        context = snapshot.before[: first.start - snapshot.offset]
        first_word = Suggestion(first.new, result.probabilities[0])
        phrase = phrase_after(self._next_words, self._predictor.closing_mark, context, first_word)
        return replace(first, new=phrase.text) if phrase else None

    def _next_words(self, before: str) -> list[Suggestion]:
        """It goes through the cache, because a space will ask for the same."""
        return self._prediction(before, ()).suggestions

    def _with_fixes(self, result: SuggestionResult, fixes: list[Fix], span: _Span) -> SuggestionResult:
        """Adds the fixes and their span to a result, with positions that count from the start of the field."""
        snapshot = result.request.snapshot
        fixes = in_field(fixes, snapshot)
        unknown = [fix.edit for fix in fixes if self._may_be_own_word(fix)]
        checked = snapshot.offset + span.start, snapshot.offset + max(span.start, span.end)
        return replace(result, fixes=fixes, checked=checked, unknown=unknown)

    def _may_be_own_word(self, fix: Fix) -> bool:
        """Whether to offer to add the fixed word. A sure fix, or one that gives a word such as "the", is of a slip."""
        is_slip = fix.verdict is Verdict.APPLY or self._lexicon.rarity(fix.edit.new) is Rarity.BASIC
        return not is_slip and self._correcting.is_unknown(fix.edit.old)


def _has_text(request: SuggestionRequest) -> bool:
    """Whether anything has been written. No list opens over an empty field, as after a chat's message is sent."""
    return bool(request.snapshot.before.strip() or request.surroundings.earlier)


def _completes(result: SuggestionResult, begun: str) -> bool:
    """Whether the first word goes on from the letters as they were typed."""
    return bool(begun and result.words) and fold(result.words[0].new).startswith(fold(begun))


def _next_key_probabilities(prediction: Prediction, begun: str) -> dict[str, float]:
    probabilities = defaultdict(float, {" ": prediction.finished})
    for suggestion in prediction.suggestions:
        if fold(suggestion.text).startswith(fold(begun)):
            next_letter = suggestion.text[len(begun) : len(begun) + 1]
            probabilities[next_letter] += suggestion.probability
    return probabilities


def _last_run_start(text: str) -> int:
    """Where the text's last run of non-space starts, or the text's end if it ends in space."""
    if not text or text[-1].isspace():
        return len(text)
    return len(text) - len(text.rsplit(maxsplit=1)[-1])


def _word_after_caret(snapshot: Snapshot) -> tuple[str, ...]:
    """The folded word after the caret, if there is one. It is not suggested."""
    return tuple(map(fold, snapshot.after[:_NEXT_WORD_CHARACTERS].split()[:1]))


def _with_mended_ends(snapshot: Snapshot) -> Snapshot:
    """The snapshot with its cut markup reopened and a cut last word dropped, and every position as it was."""
    after = snapshot.after
    # Where a unit is half a character, a full window has as little as half its length.
    if len(after) >= CHARACTERS_AFTER_CARET // 2:
        after = after[: max(after.rfind(" "), after.rfind("\n"), 0)]
    return replace(snapshot, before=snapshot.reopened_before, after=after)

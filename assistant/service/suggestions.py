"""Answers a question with the models. Runs in the worker thread."""

import contextlib
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace

from assistant.correction.fix import Fix
from assistant.correction.writer import RecentWords
from assistant.errors import UserError
from assistant.prediction.phrases import phrase_after
from assistant.prediction.predictor import Suggestion
from assistant.prediction.showing import worth_showing
from assistant.protocol.desktop import CHARACTERS_AFTER_CARET, Snapshot
from assistant.service.model_set import ModelSet
from assistant.service.reading import WORDS_LOOKED_AT_AGAIN, read
from assistant.service.recent import Recent
from assistant.service.requests import Purpose, SuggestionRequest, SuggestionResult
from assistant.text.edit import Edit
from assistant.text.literals import prose_words
from assistant.text.sentences import LINE_BREAKS, find_sentences
from assistant.text.words import WORD, fold

# A real word is judged mostly by the next one. Before that comes, "These" looks like a slip for "This".
SURE_WITHOUT_NEXT_WORD = 0.83
RIVAL_SPELLINGS = 5
# Words that are ranked at each key, so that enough are left once the passed ones are out.
RANKED = 20
# While the typist moves a finger, each next key that is this likely is answered ahead. Lower costs more CPU.
WORTH_WORKING_AHEAD = 0.25


class SuggestionService:
    def __init__(self, parts: ModelSet) -> None:
        self.parts, self._settings, self._lexicon = parts, parts.settings, parts.lexicon
        self._predictor = parts.predictor
        self._reading = Recent(lambda before: read(before, self._lexicon), 16)
        self._prediction = Recent(lambda before, following: self._predictor.predict(before, RANKED, following), 16)
        # The finished words stay the same all through the next one.
        self._typed_fixes = Recent(self._find_fixes, 4)
        # An error that has been fixed is gone from the text, but it still says how this writer spells.
        self._recent_words = RecentWords()
        self._field = ""

    def warm_up(self) -> None:
        """Builds what would otherwise delay the first fix, and the next start. Any thread may call it."""
        self.parts.corrector.speller.build_indexes()
        with contextlib.suppress(UserError, OSError):  # Then the next start only takes longer.
            self._lexicon.keep()

    def learn(self, text: str, start: int) -> None:
        deque(self.parts.learner.learn(text, start), maxlen=0)
        self._forget_answers()

    def answers(self, request: SuggestionRequest) -> Iterator[SuggestionResult | None]:
        """Each offer is fuller than the last. None ends a step of work that is done ahead for the next key.

        The caller may stop after any of them.
        """
        if request.snapshot.field != self._field and not self._settings.learning:
            self._recent_words = RecentWords()
            self._reading.clear()
            self._forget_answers()
        self._field = request.snapshot.field
        readable = replace(request, snapshot=_readable(request.snapshot))
        answer = {Purpose.SENTENCE: self._sentence, Purpose.SPELLINGS: self._spellings}.get(request.purpose)
        for result in [answer(readable)] if answer else self._typing(readable):
            yield result and replace(result, request=request)

    def _forget_answers(self) -> None:
        self._typed_fixes.clear()
        self._prediction.clear()
        self.parts.corrector.forget_sentences()

    def _typing(self, request: SuggestionRequest) -> Iterator[SuggestionResult | None]:
        snapshot = request.snapshot
        before, offset, reading = snapshot.before, snapshot.offset, self._reading(snapshot.before)
        begun = reading.begun
        if reading.is_foreign:
            yield SuggestionResult(request, checked=(offset + reading.sentence, snapshot.caret))
            return

        inside_word = self._is_inside_word(request, begun)
        whole = request.purpose is Purpose.PAUSE and not inside_word
        suggests = bool(self._settings.suggestions) and not inside_word and reading.may_suggest
        start, end, is_suspect = self._to_check(request, whole)
        is_checked = start >= end or self._typed_fixes.has(before[:end], start)
        # A fix stands in front of the words. Whichever is likelier to come is shown first, so that nothing jumps.
        fix_first = is_suspect and not whole and not self._prediction.has(before, _following(snapshot))
        if fix_first and (fixes := self._fixes(before[:end], start)):
            yield self._with_fixes(SuggestionResult(request), fixes, start, end)
        result = self._suggest(request, begun) if suggests else SuggestionResult(request)
        if not (is_checked or is_suspect or whole):
            yield result

        if whole and begun and any(fold(word.new).startswith(fold(begun)) for word in result.words[:1]):
            end -= len(begun)  # It is more likely the start of a word than a wrong one.
        fixes = self._fixes(before[:end], start)
        self._recent_words.note((word for word in reading.words if start <= word.start < word.end <= end), fixes)
        if any(fix.edit.end == len(before) for fix in fixes):
            result = SuggestionResult(request)  # The word is whole and wrong, so its fix stands alone.
        yield (result := self._with_fixes(result, fixes, start, end))
        if phrase := self._phrase_for(result):
            yield replace(result, phrase=phrase)
        if suggests:
            yield from self._work_ahead(replace(request, checked_to=max(request.checked_to, offset + end)), begun)

    def _to_check(self, request: SuggestionRequest, whole: bool) -> tuple[int, int, bool]:
        """The span, and whether it has a word that is new and unknown.

        A run of non-space may yet become a link, so it is checked only once it ends or the typist stops.
        """
        before, offset = request.snapshot.before, request.snapshot.offset
        end = len(before) if whole or before[-1:].isspace() else len(before) - len("".join(before.rsplit(None, 1)[-1:]))
        done = [word for word in self._reading(before).words if word.end <= end][-WORDS_LOOKED_AT_AGAIN - 1 :]
        checked = request.checked_to - offset
        start = max(min([*(word.start for word in done), checked]), request.typed_from - offset, 0)
        return start, end, not all(self._lexicon.is_spelt_right(word.text) for word in done if word.end > checked)

    def _fixes(self, text: str, start: int) -> list[Fix]:
        fixes = self._typed_fixes(text, start) if start < len(text) else []
        return [fix for fix in fixes if text[fix.edit.end :].strip() or not self._needs_next_word(fix)]

    def _find_fixes(self, text: str, start: int) -> list[Fix]:
        history = self._recent_words.record(without=(word for word in prose_words(text) if word.start >= start))
        return self.parts.corrector.fixes(text, start, history=history)

    def _work_ahead(self, request: SuggestionRequest, begun: str) -> Iterator[None]:
        before, following = request.snapshot.before, _following(request.snapshot)
        prediction = self._prediction(before, following)
        chances = defaultdict(float, {" ": prediction.finished})
        for suggestion in prediction.suggestions:
            if fold(suggestion.text).startswith(fold(begun)):
                chances[suggestion.text[len(begun) :][:1]] += suggestion.probability
        for key in sorted(chances, key=chances.__getitem__, reverse=True):
            if chances[key] >= WORTH_WORKING_AHEAD:
                yield None
                if self._reading(before + key).may_suggest:
                    self._prediction(before + key, following)
        yield None
        if begun.islower() and len(begun) > 2 and sum(chances.values()) < WORTH_WORKING_AHEAD:
            # The letters begin no word, so a space will call for a fix.
            spaced = replace(request, snapshot=replace(request.snapshot, before=f"{before} "))
            self._fixes(f"{before} ", self._to_check(spaced, whole=False)[0])
            yield None

    def _is_inside_word(self, request: SuggestionRequest, begun: str) -> bool:
        """Letters typed just in front of a whole word begin another, unless they make one with it."""
        if not (rest := WORD.match(request.snapshot.after)):
            return False
        knows = self._lexicon.knows
        return not request.between_words or not knows(rest[0]) or bool(begun and knows(begun + rest[0]))

    def _suggest(self, request: SuggestionRequest, begun: str) -> SuggestionResult:
        snapshot, count = request.snapshot, self._settings.suggestions
        prediction = self._prediction(snapshot.before, _following(snapshot))
        likely = worth_showing(prediction.suggestions[: count + len(request.passed)], request.passed)[:count]
        return SuggestionResult(
            request,
            words=[Edit(snapshot.caret - len(begun), begun, suggestion.text) for suggestion in likely],
            probabilities=[suggestion.probability for suggestion in likely],
            finished=prediction.finished > 0.5,
        )

    def _phrase_for(self, result: SuggestionResult) -> Edit | None:
        snapshot = result.request.snapshot
        if not (result.words and self._settings.phrases and snapshot.after.lstrip(" ")[:1] in LINE_BREAKS):
            return None
        first = result.words[0]
        context = snapshot.before[: first.start - snapshot.offset]
        phrase = phrase_after(self._next_word, context, Suggestion(first.new, result.probabilities[0]))
        return replace(first, new=phrase.text) if phrase else None

    def _next_word(self, before: str) -> list[Suggestion]:
        """It is also what a space will ask for."""
        return self._prediction(before, ()).suggestions

    def _needs_next_word(self, fix: Fix) -> bool:
        return fix.confidence < SURE_WITHOUT_NEXT_WORD and all(map(self._lexicon.is_spelt_right, fix.edit.old.split()))

    def _sentence(self, request: SuggestionRequest) -> SuggestionResult:
        snapshot = request.snapshot
        text, caret = snapshot.before + snapshot.after, len(snapshot.before)
        spans = [span for span in find_sentences(text) if span[0] <= caret]
        if not spans or any(mark in text[spans[-1][1] : caret] for mark in LINE_BREAKS):
            return SuggestionResult(request)
        start, end = spans[-1]
        return self._with_fixes(SuggestionResult(request), self.parts.thorough_fixes(text[:end], start), start, end)

    def _spellings(self, request: SuggestionRequest) -> SuggestionResult:
        snapshot = request.snapshot
        text, caret = snapshot.before + snapshot.after, len(snapshot.before)
        sentence = max((start for start, _ in find_sentences(text) if start < caret), default=0)
        words = [word for word in prose_words(text) if sentence <= word.start <= caret]
        unknown = [word for word in words if self._is_unknown(word.text)]
        if not words:
            return SuggestionResult(request)
        word = (unknown or words)[-1]
        rivals = self.parts.corrector.spellings(text, word.start, RIVAL_SPELLINGS)
        itself = [Edit(snapshot.offset + word.start, word.text, word.text)] if unknown else []
        return SuggestionResult(request, [edit.shifted(snapshot.offset) for edit in rivals], unknown=itself)

    def _with_fixes(self, result: SuggestionResult, fixes: list[Fix], start: int, end: int) -> SuggestionResult:
        offset = result.request.snapshot.offset
        # A snapshot may begin in the middle of a word.
        fixes = [fix.shifted(offset) for fix in fixes if fix.edit.start or not offset]
        unknown = [fix.edit for fix in fixes if self._is_unknown(fix.edit.old)]
        return replace(result, fixes=fixes, checked=(offset + start, offset + max(start, end)), unknown=unknown)

    def _is_unknown(self, text: str) -> bool:
        return bool(WORD.fullmatch(text)) and not self._lexicon.knows(text) and not self.parts.own_words([fold(text)])


def _following(snapshot: Snapshot) -> tuple[str, ...]:
    """The word after the caret, which is not suggested."""
    return tuple(map(fold, snapshot.after[:40].split()[:1]))


def _readable(snapshot: Snapshot) -> Snapshot:
    """The snapshot with its cut ends mended, and every position as it was."""
    before, after = snapshot.reopened_before, snapshot.after
    # Where a unit is half a character, a full window has as little as half its length.
    if len(after) >= CHARACTERS_AFTER_CARET // 2:
        after = after[: max(after.rfind(" "), after.rfind("\n"), 0)]
    return replace(snapshot, before=before, after=after)

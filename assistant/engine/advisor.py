"""Answers a question with the models. Runs in the worker thread."""

from collections import deque
from dataclasses import replace
from functools import lru_cache

from assistant.correction.fix import Fix
from assistant.engine.assembly import Assembly
from assistant.engine.desktop import AFTER, Snapshot
from assistant.engine.offer import Offer, Purpose, Question
from assistant.language.foreign import is_foreign
from assistant.prediction.phrases import phrase_after
from assistant.prediction.showing import worth_showing
from assistant.text.edit import Edit
from assistant.text.literals import find_literals, prose_words
from assistant.text.sentences import LINE_BREAKS, at_line_start, find_sentences
from assistant.text.words import WORD, begun_word, fold

# Each finished word is looked at again until this many stand after it.
WORDS_LOOKED_AT_AGAIN = 3
# A real word is judged mostly by the next one. Before that comes, "These" looks like a slip for "This".
SURE_WITHOUT_NEXT_WORD = 0.83
RIVAL_SPELLINGS = 5
# Where a word may begin with no space before it.
_OPENERS = ("(", '"', "“", "‘", "-", "—", "*", "_", "[", "'")


class Advisor:
    def __init__(self, parts: Assembly) -> None:
        self.parts, self._settings, self._lexicon = parts, parts.settings, parts.lexicon
        self._predictor, self._corrector = parts.predictor, parts.corrector
        # The finished words stay the same all through the next one.
        self._typed_fixes = lru_cache(maxsize=2)(self._corrector.fixes)

    def warm_up(self) -> None:
        """Builds the indexes that would otherwise delay the first fix."""
        self._corrector.fixes("Warm teh caches")

    def learn(self, text: str, start: int) -> None:
        deque(self.parts.learner.learn(text, start), maxlen=0)
        self._typed_fixes.cache_clear()

    def answer(self, question: Question) -> Offer:
        answer = {Purpose.SENTENCE: self._sentence, Purpose.SPELLINGS: self._spellings}.get(question.purpose)
        offer = (answer or self._typing)(replace(question, snapshot=_readable(question.snapshot)))
        return replace(offer, question=question)

    def _typing(self, question: Question) -> Offer:
        snapshot = question.snapshot
        before, offset = snapshot.before, snapshot.offset
        begun = begun_word(before)
        words = [word for word in prose_words(before) if word.end < len(before) or not begun]
        sentence = max((start for start, _ in find_sentences(before)), default=0)
        if is_foreign([word.text for word in words if word.start >= sentence], self._lexicon):
            return Offer(question, checked=(offset + sentence, snapshot.caret))

        # A run of non-space may yet become a link, so it is checked only once it ends or the typist stops.
        inside_word = self._is_inside_word(question, begun)
        whole = question.purpose is Purpose.PAUSE and not inside_word
        end = len(before) if whole else len(before) - len("" if before[-1:].isspace() else (before.split() or [""])[-1])
        done = [word.start for word in words if word.end <= end][-WORDS_LOOKED_AT_AGAIN - 1 :]
        start = max(min([*done, question.checked_to - offset]), question.typed_from - offset, 0)

        suggests = self._settings.suggestions and not inside_word and self._may_suggest(before, begun)
        offer = self._suggest(question, begun) if suggests else Offer(question)
        if whole and begun and any(fold(word.new).startswith(fold(begun)) for word in offer.words[:1]):
            end -= len(begun)  # It is more likely the start of a word than a wrong one.
        fixes = self._typed_fixes(before[:end], start) if start < end else []
        fixes = [fix for fix in fixes if before[fix.edit.end : end].strip() or not self._needs_next_word(fix)]
        if any(fix.edit.end == len(before) for fix in fixes):
            offer = Offer(question)  # The word is whole and wrong, so its fix stands alone.
        return self._with_fixes(offer, fixes, start, end)

    def _is_inside_word(self, question: Question, begun: str) -> bool:
        """Letters typed just in front of a whole word begin another, unless they make one with it."""
        if not (rest := WORD.match(question.snapshot.after)):
            return False
        knows = self._lexicon.knows
        return not question.between_words or not knows(rest[0]) or bool(begun and knows(begun + rest[0]))

    def _suggest(self, question: Question, begun: str) -> Offer:
        snapshot, count = question.snapshot, self._settings.suggestions
        following = [fold(word) for word in snapshot.after[:40].split()[:1]]
        prediction = self._predictor.predict(snapshot.before, count + len(question.passed), following)
        likely = worth_showing(prediction.suggestions, question.passed)[:count]
        phrase = None
        if likely and self._settings.phrases and snapshot.after.lstrip(" ")[:1] in LINE_BREAKS:
            phrase = phrase_after(self._predictor, snapshot.before, likely[0])
        start = snapshot.caret - len(begun)
        return Offer(
            question,
            words=[Edit(start, begun, suggestion.text) for suggestion in likely],
            probabilities=[suggestion.probability for suggestion in likely],
            phrase=Edit(start, begun, phrase.text) if phrase else None,
            finished=prediction.finished > 0.5,
        )

    def _needs_next_word(self, fix: Fix) -> bool:
        return fix.confidence < SURE_WITHOUT_NEXT_WORD and all(map(self._lexicon.size, fix.edit.old.split()))

    @staticmethod
    def _may_suggest(before: str, begun: str) -> bool:
        context = before[: len(before) - len(begun)]
        if any(start < len(before) <= end for start, end in find_literals(before)):
            return False
        if begun:
            return not context or context[-1].isspace() or context.endswith(_OPENERS)
        return context.endswith((" ", "\u00a0")) and not at_line_start(context)

    def _sentence(self, question: Question) -> Offer:
        snapshot = question.snapshot
        text, caret = snapshot.before + snapshot.after, len(snapshot.before)
        spans = [span for span in find_sentences(text) if span[0] <= caret]
        if not spans or any(mark in text[spans[-1][1] : caret] for mark in LINE_BREAKS):
            return Offer(question)
        start, end = spans[-1]
        return self._with_fixes(Offer(question), self._corrector.fixes(text[:end], start), start, end)

    def _spellings(self, question: Question) -> Offer:
        snapshot = question.snapshot
        text, caret = snapshot.before + snapshot.after, len(snapshot.before)
        sentence = max((start for start, _ in find_sentences(text) if start < caret), default=0)
        words = [word for word in prose_words(text) if sentence <= word.start <= caret]
        unknown = [word for word in words if self._is_unknown(word.text)]
        if not words:
            return Offer(question)
        word = (unknown or words)[-1]
        rivals = self._corrector.spellings(text, word.start, RIVAL_SPELLINGS)
        itself = [Edit(snapshot.offset + word.start, word.text, word.text)] if unknown else []
        return Offer(question, [edit.shifted(snapshot.offset) for edit in rivals], unknown=itself)

    def _with_fixes(self, offer: Offer, fixes: list[Fix], start: int, end: int) -> Offer:
        offset = offer.question.snapshot.offset
        # A snapshot may begin in the middle of a word.
        fixes = [fix.shifted(offset) for fix in fixes if fix.edit.start or not offset]
        unknown = [fix.edit for fix in fixes if self._is_unknown(fix.edit.old)]
        return replace(offer, fixes=fixes, checked=(offset + start, offset + max(start, end)), unknown=unknown)

    def _is_unknown(self, text: str) -> bool:
        return bool(WORD.fullmatch(text)) and not self._lexicon.knows(text) and fold(text) not in self.parts


def _readable(snapshot: Snapshot) -> Snapshot:
    """The snapshot with its cut ends mended, and every position as it was."""
    before, after = snapshot.before, snapshot.after
    if snapshot.fence:
        before = f"{snapshot.fence}\n{before[len(snapshot.fence) + 1 :]}"
    # Where a unit is half a character, a full window has as little as half its length.
    if len(after) >= AFTER // 2:
        after = after[: max(after.rfind(" "), after.rfind("\n"), 0)]
    return replace(snapshot, before=before, after=after)

"""The correction pipeline: proposers make edits, the search scores them, the guard judges them."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import lru_cache

from assistant.correction.capitals import Habits, opening_capital, plain_capital
from assistant.correction.fix import CorrectionOptions, Fix, Kind, Verdict, allowed
from assistant.correction.guard.model import reading_model
from assistant.correction.guard.odds import Odds, Weigher
from assistant.correction.guard.rules import MeaningRules
from assistant.correction.guard.verdicts import Guard, judge_respelling, proposed_by_rule
from assistant.correction.passages import Passage, find_passages
from assistant.correction.proposers import Proposers
from assistant.correction.search import Search
from assistant.correction.slots import SlotMaker
from assistant.correction.spelling import speller_for
from assistant.correction.vocabulary import Vocabulary, WordSource, no_words
from assistant.correction.word_in_context import WordInContext
from assistant.correction.writer import RecentWords, WriterRecord
from assistant.english.dialects import respellings
from assistant.english.lexicon import Lexicon, Rarity
from assistant.lm.model import LanguageModel
from assistant.text.edit import Edit, apply_edits
from assistant.text.normal_form import NormalText
from assistant.text.words import capitalise, fold, in_case_of

# Where this share of the words is unknown, the text may be in a language that we have no list for.
MOSTLY_UNKNOWN = 0.4
# It is taken to be so if the model likes it as typed this many nats better than as corrected.
FOREIGN_GAIN = -3.0
# A word that stands earlier in the text is the writer's own if it is at least this likely to be right there.
LEAST_CHANCE_OF_OWN_WORD = 0.25
# The model copies, so a doubtful fix in its context would make the same fix look certain at the word's next use.
LEAST_CONFIDENCE_IN_CONTEXT = 0.9
# Moving the model's window means running it again. With this many characters still to come, only so many are kept.
LONG_TEXT = 1000
KEPT_CONTEXT = 100

# All that a passage's fixes depend on, with the fixes that were found there, counted from its start.
Judged = dict[Hashable, list[Fix]]


class Corrector:
    """Finds the fixes for a text, a passage at a time."""

    def __init__(
        self,
        lexicon: Lexicon,
        model: LanguageModel,
        own_words: WordSource = no_words,
        options: CorrectionOptions = CorrectionOptions(),
    ) -> None:
        """`own_words` has the user's dictionary and learned words."""
        self.model = model
        self.lexicon = lexicon
        self.options = options
        self.speller = speller_for(lexicon)
        self.proposers = Proposers(lexicon, self.speller, Vocabulary(lexicon, [own_words]))
        self.weigher = Weigher(lexicon, self.speller, reading_model(model.family))
        self._own_words = own_words
        self._rules = MeaningRules(lexicon, self.speller, model.family)
        self.guard = Guard(lexicon, self._rules, options.boldness)
        self._respellings = respellings(options.dialect)
        self._chance_as_typed = lru_cache(maxsize=512)(self._weigh_alone)

    def fixes(
        self,
        text: str,
        start: int = 0,
        progress: Callable[[int], None] = lambda done: None,
        history: WriterRecord | None = None,
    ) -> list[Fix]:
        """The fixes that the guard lets through, in order, for the words from `start` on."""
        fixes: list[Fix] = []
        for done, found in self.judge_passages(text, start, history=history):
            fixes += allowed(found)
            progress(done)
        return fixes

    def judge_passages(
        self, text: str, start: int = 0, known: Judged | None = None, history: WriterRecord | None = None
    ) -> Iterator[tuple[int, list[Fix]]]:
        """Each passage's end and its fixes, the refused ones too. `known` is used and filled.

        `history` is for a writer whose earlier errors are no longer in the text, because they were fixed as they came.
        """
        normal = NormalText(text)
        for done, fixes in self._judge_text(normal.text, normal.normal_position(start), known, history):
            yield normal.original_position(done), [replace(fix, edit=normal.original_edit(fix.edit)) for fix in fixes]

    def _judge_text(
        self, text: str, start: int, known: Judged | None, history: WriterRecord | None
    ) -> Iterator[tuple[int, list[Fix]]]:
        slot_maker = self.slot_maker()
        recent = RecentWords()
        # The model reads the text before a passage as corrected, or it would learn the writer's typos.
        context = ""
        read = 0
        for passage in find_passages(text):
            if passage.words[-1].end <= start:
                slot_maker.pass_over(passage)
                continue
            context += text[read : passage.start]
            writer = history or recent.record()
            key = None if known is None else (passage.identity, writer, slot_maker.earlier_words_near(passage))
            if known and key in known:
                found = [fix.shifted(passage.start) for fix in known[key]]
                slot_maker.pass_over(passage)
            else:
                found = list(self._judge(context, passage, start, slot_maker, writer))
            own_fixes = [fix.shifted(-passage.start) for fix in found]
            if known is not None:
                known[key] = own_fixes
            recent.note(passage.words, found)
            sure = [fix.edit for fix in allowed(own_fixes) if fix.confidence >= LEAST_CONFIDENCE_IN_CONTEXT]
            context += apply_edits(text[passage.start : passage.end], sure)
            read = passage.end
            context = context[self._window_start(context, len(text) - read) :]
            yield read, [fix for fix in found if fix.kind in self.options.kinds]

    def spellings(self, text: str, start: int, count: int) -> list[Edit]:
        """The likeliest readings of the word at `start`, best first, for the user to choose among."""
        normal = NormalText(text)
        text = normal.text
        start = normal.normal_position(start)
        slot_maker = self.slot_maker()
        for passage in find_passages(text):
            word = next((word for word in passage.words_in_context() if word.start == start), None)
            if word is None:
                slot_maker.pass_over(passage)
                continue
            slots = slot_maker.slots(passage, lambda other: other.start == start)
            slot = slots[word.index]
            slot.is_suspect = True
            slot.proposals = [proposal for proposal in slot.proposals if not self._rules.objection(word, proposal)]
            slot.required = [proposal for proposal in slot.required if proposal in slot.proposals]
            search = Search(self.model, self.lexicon, text[: passage.start], passage, slots)
            return [normal.original_edit(proposal.edit) for proposal in search.rank(word.index, 2 * count)[:count]]
        return []

    def forget_sentences(self) -> None:
        """Drops the pieces of text that were kept to save weighing a word again."""
        self._chance_as_typed.cache_clear()

    def slot_maker(self) -> SlotMaker:
        """A new one is needed for each text."""
        return SlotMaker(self.lexicon, self.speller, self._own_words, self._is_misspelt)

    def is_mostly_unknown(self, passage: Passage) -> bool:
        words = passage.words_in_context()
        unknown = [word for word in words if not self.lexicon.knows(word.key) and not word.looks_like_name]
        return len(unknown) >= max(2, MOSTLY_UNKNOWN * len(words))

    def in_dialect(self, word: WordInContext, fix: Fix | None) -> Fix | None:
        """The fix in the chosen spelling or, where there is none, one that asks for that spelling."""
        if not (respelt := self._respellings.get(fold(fix.edit.new) if fix else word.key)):
            return fix
        if fix:
            return fix.writing(in_case_of(fix.edit.new, respelt))
        return None if self.proposers.is_exempt(word) else judge_respelling(word, word.edit(respelt))

    def _window_start(self, context: str, characters_to_come: int) -> int:
        cut = self.model.window_start(context)
        return max(cut, context.find(" ", -KEPT_CONTEXT)) if cut and characters_to_come > LONG_TEXT else cut

    def _judge(
        self, context: str, passage: Passage, start: int, slot_maker: SlotMaker, history: WriterRecord
    ) -> Iterator[Fix]:
        if passage.is_foreign(self.lexicon):
            return
        slots = slot_maker.slots(passage, lambda word: word.start >= start)
        search = Search(self.model, self.lexicon, context, passage, slots)
        evidence = search.run()
        if self.is_mostly_unknown(passage) and search.gain() < FOREIGN_GAIN:
            return

        odds = self.weigher.weigh(passage, evidence, history)
        habits = Habits(passage.text, passage.start, passage.end, self.lexicon)
        opening = opening_capital(passage.start, passage.words, habits, self.lexicon)
        done = start
        for word in passage.words_in_context():
            if word.start < done:
                continue
            fix = self._weighed_fix(word, odds.get(word.index), habits)
            if fix and fix.verdict is Verdict.REFUSE:
                yield fix
                fix = None
            fix = self.in_dialect(word, fix) or self._plain_capital(word, habits)
            if word.word == opening and not self.proposers.is_exempt(word):
                fix = self._with_opening_capital(word, fix)
            if fix:
                done = fix.edit.end
                yield fix

    def _weighed_fix(self, word: WordInContext, odds: Odds | None, habits: Habits) -> Fix | None:
        fix = odds and self.guard.best_fix(word, odds)
        return habits.suited(fix) if fix else None

    def _plain_capital(self, word: WordInContext, habits: Habits) -> Fix | None:
        edit = plain_capital(word, habits, self.lexicon)
        return proposed_by_rule(edit, Kind.CAPITAL) if edit else None

    def _with_opening_capital(self, word: WordInContext, fix: Fix | None) -> Fix | None:
        if fix:
            return fix.writing(capitalise(fix.edit.new))
        if self.lexicon.key_rarity(word.key) > Rarity.COMMON and word.key != "i":
            return None  # A product or a command may be spelt so on purpose.
        return proposed_by_rule(Edit(word.start, word.text, capitalise(word.text)), Kind.CAPITAL)

    def _is_misspelt(self, word: WordInContext) -> bool:
        """Two words after it are read, so that the answer stays at hand while its sentence is typed on."""
        first = word.words[0].start
        last = word.words[: word.index + 3][-1].end
        return self._chance_as_typed(word.document[first:last], word.start - first) < LEAST_CHANCE_OF_OWN_WORD

    def _weigh_alone(self, sentence: str, start: int) -> float:
        """The probability that the word at `start` has the right letters, with no regard to the rest of its text."""
        for passage in find_passages(sentence):
            slot_maker = SlotMaker(self.lexicon, self.speller, self._own_words, is_misspelt=lambda word: True)
            slots = slot_maker.slots(passage, lambda word: word.start == start)
            evidence = Search(self.model, self.lexicon, "", passage, slots).run()
            for odds in self.weigher.weigh(passage, evidence, WriterRecord()).values():
                return odds.as_typed
        return 1.0

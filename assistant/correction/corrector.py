"""The corrector, which takes a text through the stages of correction."""

from collections.abc import Callable, Generator, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from assistant.correction.corrected_context import CorrectedContext
from assistant.correction.fix import (
    CorrectionOptions,
    Evidence,
    Fix,
    Kind,
    Proposal,
    Verdict,
    allowed,
    with_others_between,
)
from assistant.correction.grammar.check import GrammarCheck
from assistant.correction.grammar.register import is_chat_or_dialect
from assistant.correction.guard.fitted_model import reading_model
from assistant.correction.guard.grammar_judge import GrammarGuard
from assistant.correction.guard.judge import Guard
from assistant.correction.guard.meaning_checks import MeaningChecks
from assistant.correction.guard.odds import Odds, Weigher
from assistant.correction.guard.reasons import Reason
from assistant.correction.guard.term_repairs import TermGuard
from assistant.correction.habits import Habits
from assistant.correction.passages import Passage, find_passages, with_reaches
from assistant.correction.proposers import Proposers
from assistant.correction.rules.order import RULES_OF_STANDARD_ENGLISH
from assistant.correction.rules.rule import StyleContext
from assistant.correction.search import Search
from assistant.correction.slots import SlotMaker
from assistant.correction.speller import MOST_COST, Speller
from assistant.correction.style import apply_style
from assistant.correction.terms import TermFinder, Terms
from assistant.correction.vocabulary import Vocabulary, WordSource, no_words
from assistant.correction.word_in_context import WordInContext
from assistant.correction.writer_record import RecentWords, WriterRecord
from assistant.debug import log
from assistant.english.dialects import respellings
from assistant.english.foreign import foreign_nats
from assistant.english.lexicon import Lexicon
from assistant.lm.model import LanguageModel
from assistant.text.edit import Edit
from assistant.text.normal_form import NormalText

# Where this share of the words is unknown, and at least so many, the text may be in a language that we do not list.
MOSTLY_UNKNOWN_SHARE = 0.4
LEAST_UNKNOWN_WORDS = 2
# Not if its words speak this much for English, as those of "It was definately wierd" do.
PLAINLY_ENGLISH_NATS = -3.0
# It is taken to be so if the model likes it as typed this much better than as corrected.
FOREIGN_PREFERENCE_NATS = 3.0
# A word that stands earlier in the text is the writer's own if it is at least this likely to be right there.
LEAST_CHANCE_OF_OWN_WORD = 0.25
# Only so many words after it are read for that, so that the answer stays cached while its sentence is typed on.
OWN_WORD_LOOKAHEAD_WORDS = 2
# Estimates are rough, so this many spellings are scored for each one that is listed.
SCORED_PER_LISTED_SPELLING = 2

# A spelling that is only listed, for the user to choose, may cost this much.
MOST_LISTED_COST_NATS = 22.0

# A cache from all that a passage's fixes depend on to the fixes that were found there, counted from its start.
Judged = dict[Hashable, list[Fix]]


class Corrector:
    """The finder of a text's fixes. It works a passage at a time, in five stages.

    1. The rules propose other readings of each word (`SlotMaker`, with `Proposers`).
    2. The `Search` scores the promising ones with the language model.
    3. The guard turns that evidence into odds (`Weigher`), and the best reading into a fix with a verdict (`Guard`).
    4. The style rules add capitals and the chosen dialect (`apply_style`).
    5. The `GrammarCheck` reads the sentence with those fixes made, and adds the ones that take a whole sentence.

    Last, the user's terms overrule those fixes: each is left alone, or has its slip repaired (`TermFinder`).
    """

    def __init__(
        self,
        lexicon: Lexicon,
        model: LanguageModel,
        own_words: WordSource = no_words,
        options: CorrectionOptions = CorrectionOptions(),
        speller: Speller | None = None,
        terms: Terms | None = None,
    ) -> None:
        """`own_words` has the user's dictionary and learned words. `terms` is that dictionary, for what is no word.

        Pass the lexicon's `speller` if there is one already. A new one takes half a second to build its indexes.
        """
        self.model = model
        self.lexicon = lexicon
        self.options = options
        self.speller = speller or Speller(lexicon)
        self.respellings = respellings(options.dialect)
        self.proposers = Proposers(lexicon, self.speller, Vocabulary(lexicon, [own_words]))
        self.weigher = Weigher(lexicon, self.speller, reading_model(model.family))
        self._own_words = own_words
        self._meaning_rules = MeaningChecks(lexicon, self.speller, model.family)
        self.guard = Guard(lexicon, self._meaning_rules, options.boldness)
        grammar_guard = GrammarGuard(model.family, options.boldness)
        self.grammar = GrammarCheck(lexicon, model, grammar_guard, options.kinds, self.proposers.is_exempt)
        term_guard = TermGuard(lexicon, self._meaning_rules)
        self._term_finder = TermFinder(terms, lexicon, term_guard) if terms else None
        self._chance_as_typed = lru_cache(maxsize=512)(self._weigh_as_typed)

    def fixes(
        self,
        text: str,
        start: int = 0,
        progress: Callable[[int], None] = lambda done: None,
        history: WriterRecord | None = None,
    ) -> list[Fix]:
        """Returns the fixes that the guard lets through, in order, for the words from `start` on."""
        fixes: list[Fix] = []
        for done, found in self.judge_passages(text, start, history=history):
            fixes += allowed(found)
            progress(done)
        return fixes

    def judge_passages(
        self, text: str, start: int = 0, known: Judged | None = None, history: WriterRecord | None = None
    ) -> Iterator[tuple[int, list[Fix]]]:
        """Yields each passage's end and its fixes, the refused ones too. The cache `known` is used and filled.

        `history` is for a writer whose earlier errors are no longer in the text, because they were fixed as they came.
        """
        normal = NormalText(text)
        for done, fixes in self._judge_text(normal.text, normal.normal_position(start), known, history):
            yield normal.original_position(done), [replace(fix, edit=normal.original_edit(fix.edit)) for fix in fixes]

    def grammar_steps(
        self, passage: Passage, earlier: Sequence[Fix], start: int, is_unfinished: bool
    ) -> Generator[None, None, list[Fix]]:
        """Runs the last stage alone, as `GrammarCheck.steps` does. `earlier` has the other stages' fixes."""
        if passage.is_foreign(self.lexicon) or self.is_mostly_unknown(passage):
            return []
        its_own = [fix for fix in earlier if passage.start <= fix.edit.start and fix.edit.end <= passage.end]
        fixes = yield from self.grammar.steps(passage, its_own, start, is_unfinished)
        return self._with_terms(fixes, passage.text, passage.start, passage.end)

    def fix_at(self, text: str, start: int) -> Fix | None:
        """Returns the fix for the word at `start`, even a refused one. No other word is judged, so this is quick."""
        judged = self._weigh_alone(text, start)
        return self.guard.best_fix(*judged) if judged else None

    def spellings(self, text: str, start: int, count: int) -> list[Edit]:
        """Returns the likeliest readings of the word at `start`, best first, for the user to choose among."""
        normal = NormalText(text)
        normal_start = normal.normal_position(start)
        slot_maker = self.slot_maker()
        for passage in find_passages(normal.text):
            for word in passage.words_in_context():
                if word.start == normal_start:
                    edits = self._spellings_of(word, passage, slot_maker, count)
                    return [normal.original_edit(edit) for edit in edits]
            slot_maker.skip(passage)
        return []

    def non_words(self, passage: Passage, fixes: Sequence[Fix]) -> list[Fix]:
        """Returns a fix that changes nothing for each string that is no word, and that none of the fixes repairs."""
        if Kind.SPELLING not in self.options.kinds or passage.is_foreign(self.lexicon):
            return []
        repairs = [fix.edit for fix in allowed(fixes)]
        unknown = [word for word in passage.words_in_context() if not self.lexicon.knows(word.key)]
        edits = [
            Edit(word.start, word.text, word.text)
            for word in unknown
            if not self.lexicon.attested[word.key].is_word and not self.proposers.is_exempt(word)
        ]
        marks = [Fix.of_non_word(edit) for edit in edits if not any(map(edit.overlaps, repairs))]
        kept = self._with_terms(marks, passage.text, passage.start, passage.end) if marks else []
        return [mark for mark in marks if mark in kept]

    def forget_sentences(self) -> None:
        """Drops the pieces of text that were kept to save weighing a word again."""
        self._chance_as_typed.cache_clear()

    def slot_maker(self) -> SlotMaker:
        """Returns a new slot maker. Each text needs its own."""
        return SlotMaker(self.lexicon, self.speller, self._own_words, self._is_misspelt)

    def is_mostly_unknown(self, passage: Passage) -> bool:
        """Whether so many of its words are unknown that it may be in a language that we have no list for."""
        words = passage.words_in_context()
        unknown = [word for word in words if not self.lexicon.knows(word.key) and not word.looks_like_name]
        if len(unknown) < max(LEAST_UNKNOWN_WORDS, MOSTLY_UNKNOWN_SHARE * len(words)):
            return False
        return foreign_nats([word.text for word in words], self.lexicon) > PLAINLY_ENGLISH_NATS

    def _judge_text(
        self, text: str, start: int, known: Judged | None, history: WriterRecord | None
    ) -> Iterator[tuple[int, list[Fix]]]:
        """Does what `judge_passages` does, for a text in normal form."""
        slot_maker = self.slot_maker()
        recent = RecentWords()
        context = CorrectedContext(self.model)
        for passage, reach in with_reaches(find_passages(text), len(text)):
            if passage.words[-1].end <= start:
                slot_maker.skip(passage)
                continue
            writer = history or recent.record()
            key = None if known is None else (passage.identity, writer, slot_maker.earlier_words_near(passage))
            if known and key in known:
                found = [fix.shifted(passage.start) for fix in known[key]]
                slot_maker.skip(passage)
            else:
                found = self._judge_passage(context.before(passage), passage, start, slot_maker, writer)
            if known is not None:
                known[key] = [fix.shifted(-passage.start) for fix in found]
            found = [fix for fix in self._with_terms(found, text, *reach) if fix.edit.end > start]
            recent.note(passage.words, found)
            context.add(passage, found)
            yield passage.end, [fix for fix in found if fix.kind in self.options.kinds]

    def _with_terms(self, fixes: list[Fix], text: str, start: int, end: int) -> list[Fix]:
        return self._term_finder.find(text, start, end).applied_to(fixes) if self._term_finder else fixes

    def _judge_passage(
        self, context: str, passage: Passage, start: int, slot_maker: SlotMaker, writer: WriterRecord
    ) -> list[Fix]:
        if passage.is_foreign(self.lexicon):
            log.debug("Left a passage of %s words alone: it is in another language", len(passage.words))
            return []
        slots = slot_maker.slots(passage, lambda word: word.start >= start)
        search = Search(self.model, self.lexicon, context, passage, slots)
        evidence = search.run()
        is_mostly_unknown = self.is_mostly_unknown(passage)
        if is_mostly_unknown and search.gain() < -FOREIGN_PREFERENCE_NATS:
            log.debug("Left a passage of %s words alone: it is mostly unknown, and likelier as typed", len(slots))
            return []
        odds = self.weigher.weigh(passage, evidence, writer)
        fixes = list(self._fix_words(passage, start, evidence, odds))
        if fixes and is_chat_or_dialect(passage.words_in_context(), self.lexicon):
            fixes = [fix for fix in fixes if fix.rule not in RULES_OF_STANDARD_ENGLISH]
        log.debug("Of %s words, %s had proposals and %s have a fix", len(slots), len(evidence), len(fixes))
        if self.grammar.kinds and not is_mostly_unknown:
            turned_off = [fix for fix in fixes if fix.kind not in self.options.kinds]
            wanted = self.grammar.fixes(passage, [fix for fix in fixes if fix not in turned_off], start)
            fixes = with_others_between(wanted, turned_off)
        for fix in fixes:  # The rule's name stays out, since one such as "modal-of" tells what was typed.
            is_on = fix.kind in self.options.kinds
            log.debug("Fix at %s: %s, kind %s. That kind is on: %s", fix.edit.start, fix.verdict, fix.kind, is_on)
        return fixes

    def _fix_words(
        self, passage: Passage, start: int, evidence: Mapping[int, Evidence], odds: Mapping[int, Odds]
    ) -> Iterator[Fix]:
        """Yields the fixes from `start` on. A word whose fix is refused may have a second one, of its style alone."""
        habits = Habits(passage.text, passage.start, passage.end, self.lexicon)
        style = StyleContext(self.lexicon, passage.start, habits, self.respellings, self.proposers.is_exempt)
        fixed_to = start
        for word in passage.words_in_context():
            if word.start < fixed_to:
                continue
            fix = None
            if word.index in odds:
                fix = self._best_fix(word, evidence[word.index], odds[word.index], habits)
            if fix and fix.verdict is Verdict.REFUSE:
                yield fix
                fix = None
            fix = apply_style(word, fix, style)
            if fix:
                fixed_to = fix.edit.end
                yield fix

    def _best_fix(self, word: WordInContext, evidence: Evidence, odds: Odds, habits: Habits) -> Fix | None:
        fix = self.guard.best_fix(word, odds)
        if fix is None:
            return None
        proposal = next(proposal for proposal in evidence.proposals if proposal.edit == fix.edit)
        adapted = habits.adapt(fix.credited_to(proposal.rule, proposal.lesson))
        if adapted is None:
            log.debug("Dropped the fix at %s: it goes against the writer's style", fix.edit.start)
        return adapted

    def _spellings_of(self, word: WordInContext, passage: Passage, slot_maker: SlotMaker, count: int) -> list[Edit]:
        slots = slot_maker.slots(passage, lambda other: other.start == word.start)
        slot = slots[word.index]
        slot.is_suspect = True
        slot.proposals = [proposal for proposal in slot.proposals if not self._meaning_rules.objection(word, proposal)]
        if len(slot.proposals) < count and not self.lexicon.knows(word.key):
            slot.proposals += self._remote_proposals(word)
        slot.required = [proposal for proposal in slot.required if proposal in slot.proposals]
        search = Search(self.model, self.lexicon, passage.text[: passage.start], passage, slots)
        ranked = search.rank(word.index, SCORED_PER_LISTED_SPELLING * count)
        return [proposal.edit for proposal in ranked[:count]]

    def _remote_proposals(self, word: WordInContext) -> Iterator[Proposal]:
        """Yields the words against which the guard has only their distance: "immediately" for "imeejatly"."""
        for meant, cost in self.speller.at_any_cost(word.key).items():
            proposal = Proposal(word.edit(self.lexicon.usual_form(meant)), Kind.SPELLING, cost)
            is_remote = MOST_COST < cost <= MOST_LISTED_COST_NATS
            if is_remote and self._meaning_rules.objection(word, proposal) is Reason.STRAYS_FROM_KEYS:
                yield proposal

    def _is_misspelt(self, word: WordInContext) -> bool:
        """Whether an unlisted word is a plain misspelling where it stands, and so is not one of the writer's own."""
        start = word.words[0].start
        last = min(word.index + OWN_WORD_LOOKAHEAD_WORDS, len(word.words) - 1)
        sentence = word.document[start : word.words[last].end]
        return self._chance_as_typed(sentence, word.start - start) < LEAST_CHANCE_OF_OWN_WORD

    def _weigh_as_typed(self, sentence: str, start: int) -> float:
        """Returns the probability that the word at `start` has the right letters, by this sentence alone."""
        judged = self._weigh_alone(sentence, start)
        return judged[1].as_typed if judged else 1.0

    def _weigh_alone(self, sentence: str, start: int) -> tuple[WordInContext, Odds] | None:
        """Returns the word at `start` with its odds, unless no rule has another reading of it."""
        for passage in find_passages(sentence):
            slot_maker = SlotMaker(self.lexicon, self.speller, self._own_words, is_misspelt=lambda word: True)
            slots = slot_maker.slots(passage, lambda word: word.start == start)
            evidence = Search(self.model, self.lexicon, "", passage, slots).run()
            for index, odds in self.weigher.weigh(passage, evidence, WriterRecord()).items():
                return passage.words_in_context()[index], odds
        return None

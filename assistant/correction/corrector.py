"""The correction pipeline: proposers make edits, the search scores them, the guard judges them."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace

from assistant.correction.capitals import Habits, opening_capital, plain_capital
from assistant.correction.fix import CorrectionOptions, Evidence, Fix, Kind, Proposal, Verdict, allowed
from assistant.correction.guard import Guard
from assistant.correction.meaning import MeaningRules
from assistant.correction.passages import Passage, find_passages
from assistant.correction.proposers import Proposers
from assistant.correction.search import Search, SearchSlot
from assistant.correction.spelling import speller_for
from assistant.correction.word_in_context import WordInContext
from assistant.english.dialects import respellings
from assistant.english.foreign import is_foreign
from assistant.english.lexicon import Lexicon, Rarity
from assistant.language.model import LanguageModel
from assistant.text.edit import Edit, apply_edits
from assistant.text.normal_form import NormalText
from assistant.text.words import capitalise, fold, in_case_of

# Where this share of the words is unknown, the text may be in a language that we have no list for.
MOSTLY_UNKNOWN = 0.4
# It is taken to be so if the model likes it as typed this many nats better than as corrected.
FOREIGN_GAIN = -3.0
# Capitals that follow from a rule have no rival. These are the shares of them that writers want.
PLAIN_CAPITAL_CONFIDENCE = 0.98
OPENING_CAPITAL_CONFIDENCE = 0.9
# Moving the model's window means running it again. With this many characters still to come, only so many are kept.
LONG_TEXT, KEPT_CONTEXT = 1000, 100


# A passage's text and its words' places, with the fixes that were found there, all counted from its start.
Judged = dict[tuple[str, tuple[int, ...]], list[Fix]]


class Corrector:
    def __init__(
        self,
        lexicon: Lexicon,
        model: LanguageModel,
        dictionary: Container[str] = (),
        options: CorrectionOptions = CorrectionOptions(),
    ) -> None:
        self.model = model
        self.lexicon = lexicon
        self.options = options
        self.speller = speller_for(lexicon)
        self.proposers = Proposers(lexicon, self.speller, dictionary)
        self.rules = MeaningRules(lexicon, self.speller)
        self.guard = Guard(lexicon, self.rules, options.boldness)
        self._respellings = respellings(options.dialect)

    def fixes(self, text: str, start: int = 0, progress: Callable[[int], None] = lambda done: None) -> list[Fix]:
        """The fixes that the guard lets through, in order, for the words from `start` on."""
        fixes: list[Fix] = []
        for done, found in self.judge_passages(text, start):
            fixes += allowed(found)
            progress(done)
        return fixes

    def judge_passages(self, text: str, start: int = 0, known: Judged | None = None) -> Iterator[tuple[int, list[Fix]]]:
        """Each passage's end and its fixes, the refused ones too. `known` is used and filled."""
        normal = NormalText(text)
        for done, fixes in self._judge_normal_text(normal.text, normal.normal_position(start), known):
            yield normal.original_position(done), [replace(fix, edit=normal.original_edit(fix.edit)) for fix in fixes]

    def _judge_normal_text(self, text: str, start: int, known: Judged | None) -> Iterator[tuple[int, list[Fix]]]:
        # The model reads the text before a passage as corrected, or it would learn the writer's typos.
        context, read = "", 0
        for passage in find_passages(text, start):
            context += text[read : passage.start]
            key = text[passage.start : passage.end], tuple(word.start - passage.start for word in passage.words)
            if known is None or (found := known.get(key)) is None:
                found = [fix.shifted(-passage.start) for fix in self._judge(context, passage, start)]
                if known is not None:
                    known[key] = found
            context += apply_edits(key[0], [fix.edit for fix in allowed(found)])
            cut, read = self.model.window_start(context), passage.end
            if cut and len(text) - read > LONG_TEXT:
                cut = max(cut, context.find(" ", -KEPT_CONTEXT))
            context = context[cut:]
            yield read, [fix.shifted(passage.start) for fix in found if fix.kind in self.options.kinds]

    def spellings(self, text: str, start: int, count: int) -> list[Edit]:
        """The likeliest readings of the word at `start`, best first, for the user to choose among."""
        normal = NormalText(text)
        text, start = normal.text, normal.normal_position(start)
        for passage in find_passages(text, start):
            for word in passage.words_in_context():
                if word.start == start:
                    proposals = [p for p in self.proposers.propose(word) if not self.rules.objection(word, p)]
                    slots = [SearchSlot(word) for word in passage.words]
                    slots[word.index] = slot = SearchSlot(word.word, suspect=True, proposals=proposals)
                    self.search(text[: passage.start], passage, slots).rank(word.index, 2 * count)
                    options = sorted(filter(None, slot.scores), key=slot.scores.__getitem__, reverse=True)
                    return [normal.original_edit(option.edit) for option in options[:count]]
        return []

    def slot(self, word: WordInContext) -> SearchSlot:
        proposers = self.proposers
        return SearchSlot(word.word, proposers.doubt(word), proposers.is_suspect(word), proposers.propose(word))

    def search(self, context: str, passage: Passage, slots: list[SearchSlot]) -> Search:
        # A typo that still stands in the context would look right to the model, which copies.
        for slot in slots:
            if slot.doubt > 0 and len(slot.word.text) > 2 and (at := context.rfind(slot.word.text)) >= 0:
                following = context[at + len(slot.word.text) :]
                context = context if following[:1].isalpha() else following.lstrip(" ")
        return Search(self.model, self.lexicon, context, passage, slots)

    def is_mostly_unknown(self, passage: Passage) -> bool:
        unknown = sum(
            not self.lexicon.knows(word.key) and not word.looks_like_name for word in passage.words_in_context()
        )
        return unknown >= max(2, MOSTLY_UNKNOWN * len(passage.words))

    def _judge(self, context: str, passage: Passage, start: int) -> Iterator[Fix]:
        if is_foreign([word.text for word in passage.words], self.lexicon):
            return
        words = [word for word in passage.words_in_context() if word.start >= start]
        slots = [SearchSlot(word) for word in passage.words if word.start < start] + list(map(self.slot, words))
        search = self.search(context, passage, slots)
        search.run()
        if self.is_mostly_unknown(passage) and search.gain() < FOREIGN_GAIN:
            return

        habits = Habits(passage.text, passage.start, passage.end, self.lexicon)
        opening = opening_capital(passage.start, passage.words, habits, self.lexicon)
        choices = {slot.word: (slot, proposal) for slot, proposal in search.choices()}
        done = 0
        for word in words:
            if word.start < done:
                continue
            fix = self._weighed(word, choices.get(word.word), habits)
            if fix and fix.verdict is Verdict.REFUSE:
                yield fix
                fix = None
            fix = self.in_dialect(word, fix) or self._plain_capital(word, habits)
            if word.word == opening and not self.proposers.is_exempt(word):
                fix = self._with_opening_capital(word, fix)
            if fix:
                done = fix.edit.end
                yield fix

    def _weighed(self, word: WordInContext, choice: tuple[SearchSlot, Proposal] | None, habits: Habits) -> Fix | None:
        if choice and (proposal := habits.suited(choice[1])):
            return self.guard.judge(word, proposal, choice[0].evidence(choice[1]))
        return None

    def in_dialect(self, word: WordInContext, fix: Fix | None) -> Fix | None:
        """The fix in the chosen spelling or, where there is none, one that asks for that spelling."""
        if not (respelt := self._respellings.get(fold(fix.edit.new) if fix else word.key)):
            return fix
        if fix:
            edit = replace(fix.edit, new=in_case_of(fix.edit.new, respelt))
            return replace(fix, edit=edit, reason=fix.reason.replace(f"“{fix.edit.new}”", f"“{edit.new}”", 1))
        return None if self.proposers.is_exempt(word) else self.guard.judge_respelling(word, word.edit(respelt))

    def _plain_capital(self, word: WordInContext, habits: Habits) -> Fix | None:
        for proposal in plain_capital(word, habits, self.lexicon):
            return self.guard.judge(word, proposal, Evidence(PLAIN_CAPITAL_CONFIDENCE, 1 - PLAIN_CAPITAL_CONFIDENCE))
        return None

    def _with_opening_capital(self, word: WordInContext, fix: Fix | None) -> Fix | None:
        if fix:
            return replace(fix, edit=replace(fix.edit, new=capitalise(fix.edit.new)))
        if self.lexicon.key_rarity(word.key) > Rarity.COMMON and word.key != "i":
            return None  # A product or a command may be spelt so on purpose.
        proposal = Proposal(Edit(word.start, word.text, capitalise(word.text)), Kind.CAPITAL, 0)
        return self.guard.judge(word, proposal, Evidence(OPENING_CAPITAL_CONFIDENCE, 1 - OPENING_CAPITAL_CONFIDENCE))

"""The correction pipeline: proposers make edits, the search scores them, the guard judges them."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace

from assistant.correction.capitals import Habits, opening_capital, plain_capital
from assistant.correction.fix import Evidence, Fix, Kind, Proposal, Taste, Verdict, allowed
from assistant.correction.guard import Guard
from assistant.correction.meaning import MeaningRules
from assistant.correction.passages import Passage, find_passages
from assistant.correction.proposers import Proposers
from assistant.correction.search import Search, Site
from assistant.correction.spelling import speller_for
from assistant.correction.spot import Spot
from assistant.language.dialects import respellings
from assistant.language.foreign import is_foreign
from assistant.language.lexicon import RARE, Lexicon
from assistant.language.model import LanguageModel
from assistant.text.edit import Edit, apply_edits
from assistant.text.words import capitalise, fold, in_case_of

# Where this share of the words is unknown, the text may be in a language that we have no list for.
MOSTLY_UNKNOWN = 0.4
# It is taken to be so if the model likes it as typed this many nats better than as corrected.
FOREIGN_GAIN = -3.0
# The SCOWL size up to which a word that opens a sentence is surely no command, such as "pip" or "git".
COMMON = 20
# Capitals that follow from a rule have no rival. These are the shares of them that writers want.
PLAIN_CAPITAL_CONFIDENCE = 0.98
OPENING_CAPITAL_CONFIDENCE = 0.9
# Moving the model's window means running it again. With this many characters still to come, only so many are kept.
LONG_TEXT, KEPT_CONTEXT = 1000, 100


# A passage's text and its words' places, with the fixes that were found there, all counted from its start.
Judged = dict[tuple[str, tuple[int, ...]], list[Fix]]


class Corrector:
    def __init__(
        self, lexicon: Lexicon, model: LanguageModel, dictionary: Container[str] = (), taste: Taste = Taste()
    ) -> None:
        self.model = model
        self.lexicon = lexicon
        self.taste = taste
        self.speller = speller_for(lexicon)
        self.proposers = Proposers(lexicon, self.speller, dictionary)
        self.rules = MeaningRules(lexicon, self.speller)
        self.guard = Guard(lexicon, self.rules, taste.boldness)
        self._respellings = respellings(taste.dialect)

    def fixes(self, text: str, start: int = 0, progress: Callable[[int], None] = lambda done: None) -> list[Fix]:
        """The fixes that the guard lets through, in order, for the words from `start` on."""
        fixes: list[Fix] = []
        for done, found in self.judge_passages(text, start):
            fixes += allowed(found)
            progress(done)
        return fixes

    def judge_passages(self, text: str, start: int = 0, known: Judged | None = None) -> Iterator[tuple[int, list[Fix]]]:
        """Each passage's end and its fixes, the refused ones too. `known` is used and filled."""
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
            yield read, [fix.shifted(passage.start) for fix in found if fix.kind in self.taste.kinds]

    def spellings(self, text: str, start: int, count: int) -> list[Edit]:
        """The likeliest readings of the word at `start`, best first, for the user to choose among."""
        for passage in find_passages(text, start):
            for spot in passage.spots():
                if spot.word.start == start:
                    proposals = [p for p in self.proposers.propose(spot) if not self.rules.objection(spot, p)]
                    sites = [Site(word) for word in passage.words]
                    sites[spot.index] = site = Site(spot.word, suspect=True, proposals=proposals)
                    self.search(text[: passage.start], passage, sites).rank(spot.index, 2 * count)
                    options = sorted(filter(None, site.scores), key=site.scores.__getitem__, reverse=True)
                    return [option.edit for option in options[:count]]
        return []

    def site(self, spot: Spot) -> Site:
        proposers = self.proposers
        return Site(spot.word, proposers.doubt(spot), proposers.is_suspect(spot), proposers.propose(spot))

    def search(self, context: str, passage: Passage, sites: list[Site]) -> Search:
        # A typo that still stands in the context would look right to the model, which copies.
        for site in sites:
            if site.doubt > 0 and len(site.word.text) > 2 and (at := context.rfind(site.word.text)) >= 0:
                following = context[at + len(site.word.text) :]
                context = context if following[:1].isalpha() else following.lstrip(" ")
        return Search(self.model, self.lexicon, context, passage, sites)

    def is_mostly_unknown(self, passage: Passage) -> bool:
        unknown = sum(not self.lexicon.knows(spot.key) and not spot.looks_like_name for spot in passage.spots())
        return unknown >= max(2, MOSTLY_UNKNOWN * len(passage.words))

    def _judge(self, context: str, passage: Passage, start: int) -> Iterator[Fix]:
        if is_foreign([word.text for word in passage.words], self.lexicon):
            return
        spots = [spot for spot in passage.spots() if spot.word.start >= start]
        sites = [Site(word) for word in passage.words if word.start < start] + list(map(self.site, spots))
        search = self.search(context, passage, sites)
        search.run()
        if self.is_mostly_unknown(passage) and search.gain() < FOREIGN_GAIN:
            return

        habits = Habits(passage.text, passage.start, passage.end, self.lexicon)
        opening = opening_capital(passage.start, passage.words, habits, self.lexicon)
        choices = {site.word: (site, proposal) for site, proposal in search.choices()}
        done = 0
        for spot in spots:
            if spot.word.start < done:
                continue
            fix = self._weighed(spot, choices.get(spot.word), habits)
            if fix and fix.verdict is Verdict.REFUSE:
                yield fix
                fix = None
            fix = self.in_dialect(spot, fix) or self._plain_capital(spot, habits)
            if spot.word == opening and not self.proposers.is_exempt(spot):
                fix = self._with_opening_capital(spot, fix)
            if fix:
                done = fix.edit.end
                yield fix

    def _weighed(self, spot: Spot, choice: tuple[Site, Proposal] | None, habits: Habits) -> Fix | None:
        if choice and (proposal := habits.suited(choice[1])):
            return self.guard.judge(spot, proposal, choice[0].evidence(choice[1]))
        return None

    def in_dialect(self, spot: Spot, fix: Fix | None) -> Fix | None:
        """The fix in the chosen spelling or, where there is none, one that asks for that spelling."""
        if not (respelt := self._respellings.get(fold(fix.edit.new) if fix else spot.key)):
            return fix
        if fix:
            edit = replace(fix.edit, new=in_case_of(fix.edit.new, respelt))
            return replace(fix, edit=edit, reason=fix.reason.replace(f"“{fix.edit.new}”", f"“{edit.new}”", 1))
        return None if self.proposers.is_exempt(spot) else self.guard.judge_respelling(spot, spot.edit(respelt))

    def _plain_capital(self, spot: Spot, habits: Habits) -> Fix | None:
        for proposal in plain_capital(spot, habits, self.lexicon):
            return self.guard.judge(spot, proposal, Evidence(PLAIN_CAPITAL_CONFIDENCE, 1 - PLAIN_CAPITAL_CONFIDENCE))
        return None

    def _with_opening_capital(self, spot: Spot, fix: Fix | None) -> Fix | None:
        if fix:
            return replace(fix, edit=replace(fix.edit, new=capitalise(fix.edit.new)))
        if (self.lexicon.key_size(spot.key) or RARE) > COMMON and spot.key != "i":
            return None  # A product or a command may be spelt so on purpose.
        proposal = Proposal(Edit(spot.word.start, spot.word.text, capitalise(spot.word.text)), Kind.CAPITAL, 0)
        return self.guard.judge(spot, proposal, Evidence(OPENING_CAPITAL_CONFIDENCE, 1 - OPENING_CAPITAL_CONFIDENCE))

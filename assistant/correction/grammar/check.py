"""The grammar check of one passage."""

from collections.abc import Callable, Collection, Generator, Sequence

from assistant.correction.fix import SENTENCE_KINDS, Fix, Kind, Verdict, allowed, with_others_between
from assistant.correction.grammar.candidates import Candidate, CandidateFinder
from assistant.correction.grammar.guesses import with_guesses
from assistant.correction.grammar.register import kinds_that_suit
from assistant.correction.grammar.sentence import Sentence
from assistant.correction.grammar.tagger import shipped_tagger
from assistant.correction.guard.grammar_judge import GrammarGuard
from assistant.correction.passages import Passage
from assistant.correction.rules.order import RULES_OF_STANDARD_ENGLISH, SENTENCE_RULES
from assistant.correction.word_in_context import WordInContext
from assistant.debug import log
from assistant.english.lexicon import Lexicon
from assistant.lm.model import LanguageModel
from assistant.text.edit import Edit

# These figures were chosen on the tuning half of the grammar benchmark.
# The rules are asked about a tag with at least these odds, in nats.
LEAST_LOG_ODDS = -4.0
# So many candidates are scored in a round, each with so many tokens after it.
MOST_CANDIDATES = 8
LOOKAHEAD_TOKENS = 5
MOST_FIXES = 6
# In a sentence that is still being typed, the next words may yet make the last ones right: "seven dog toys". So the
# last few get no fix, and the others need a lead of so many nats.
UNSETTLED_WORDS = 2
UNFINISHED_CAUTION_NATS = 1.5
# The model scores this many candidates in one step, after which a key can cut the check short.
CANDIDATES_PER_STEP = 2


class GrammarCheck:
    """The finder of the fixes that need a whole sentence. The package's docstring has its steps.

    It reads a sentence by itself, so the text around it changes no result.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        model: LanguageModel,
        guard: GrammarGuard,
        kinds: Collection[str],
        is_exempt: Callable[[WordInContext], bool],
    ) -> None:
        """`is_exempt` says which words are taken as meant, such as the user's own."""
        self.guard = guard
        self.kinds = [kind for kind in SENTENCE_KINDS if kind in kinds]
        self._lexicon = lexicon
        self._model = model
        self._is_exempt = is_exempt
        self._finder = CandidateFinder(SENTENCE_RULES)

    def fixes(self, passage: Passage, earlier: Sequence[Fix], start: int = 0, is_unfinished: bool = False) -> list[Fix]:
        """Returns the passage's fixes: the check's own from `start` on, and the `earlier` ones that these leave."""
        steps = self.steps(passage, earlier, start, is_unfinished)
        while True:
            try:
                next(steps)
            except StopIteration as finished:
                return list(finished.value)

    def steps(
        self, passage: Passage, earlier: Sequence[Fix], start: int = 0, is_unfinished: bool = False
    ) -> Generator[None, None, list[Fix]]:
        """Does what `fixes` does in short steps. It yields after each, and returns the fixes."""
        # While the user types, a fix of two words may stand beside a later one of the second.
        widest_first = sorted(allowed(earlier), key=lambda fix: -len(fix.edit.old))
        offered = with_others_between([], widest_first)
        guesses = [fix for fix in offered if fix.rule in RULES_OF_STANDARD_ENGLISH]
        sentence = Sentence(passage, [fix for fix in offered if fix not in guesses], self._lexicon)
        kinds = [kind for kind in kinds_that_suit(sentence) if kind in self.kinds]
        end = passage.words[-UNSETTLED_WORDS:][0].start if is_unfinished else passage.end
        allowance = -UNFINISHED_CAUTION_NATS if is_unfinished else 0.0
        gains: dict[Edit, float] = {}
        for _ in range(MOST_FIXES if kinds else 0):
            found = self.candidates(sentence, LEAST_LOG_ODDS, kinds)
            in_reach = (each for each in found if start <= each.edit.start and each.edit.end <= end)
            candidates = list(filter(self.guard.may_pass, in_reach))[:MOST_CANDIDATES]
            yield
            unscored = [candidate.edit for candidate in candidates if candidate.edit not in gains]
            for first in range(0, len(unscored), CANDIDATES_PER_STEP):
                gains |= self.gains(sentence, unscored[first : first + CANDIDATES_PER_STEP])
                yield
            best = max(candidates, key=lambda each: self.guard.lead(each, gains[each.edit]), default=None)
            fix = self.guard.judge(best, gains[best.edit], allowance) if best else None
            if fix is None or fix.verdict is Verdict.REFUSE:
                break
            gains = {
                edit: gain for edit, gain in gains.items() if sentence.tokens_between(edit, fix.edit) > LOOKAHEAD_TOKENS
            }
            sentence = sentence.with_fix(fix)
        log.debug("The grammar of %s tokens was checked for %s kinds", len(sentence.tokens), len(kinds))
        refused = [fix for fix in earlier if fix.verdict is Verdict.REFUSE]
        return with_others_between(with_guesses(sentence, guesses), refused)

    def candidates(self, sentence: Sentence, least_log_odds: float, kinds: Collection[Kind]) -> list[Candidate]:
        """Returns what the rules propose where the tagger gives at least these odds, the likeliest first."""
        odds = shipped_tagger().read([token.text for token in sentence.tokens])
        found = self._finder.find(sentence, odds, least_log_odds, kinds) if odds else []
        return [candidate for candidate in found if not self._changes_exempt_word(candidate)]

    def gains(self, sentence: Sentence, edits: Sequence[Edit]) -> dict[Edit, float]:
        """Returns how much likelier each edit makes the sentence, in nats, as far as a few tokens after it."""
        texts = []
        for edit in edits:
            end = _end_of_lookahead(sentence, edit)
            texts += [_as_scored(sentence.text(end=end)), _as_scored(sentence.text(edit, end))]
        scores = self._model.score("", texts)
        return {edit: new - old for edit, old, new in zip(edits, scores[::2], scores[1::2], strict=True)}

    def _changes_exempt_word(self, candidate: Candidate) -> bool:
        changed = [token for token in candidate.change.old if token.text not in candidate.change.new and not token.fix]
        unlisted = [token.word for token in changed if token.word and not self._lexicon.is_everyday(token.key)]
        return any(map(self._is_exempt, unlisted))


def _end_of_lookahead(sentence: Sentence, edit: Edit) -> int:
    later = [token for token in sentence.tokens if token.start >= edit.end]
    return later[LOOKAHEAD_TOKENS - 1].end if len(later) > LOOKAHEAD_TOKENS else sentence.passage.end


def _as_scored(text: str) -> str:
    """Returns the text with no wraps, and with the space that tells the model that its last word ends."""
    text = " ".join(text.split())
    return f"{text} " if text[-1:].isalpha() else text

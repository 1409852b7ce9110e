"""The judging of a rewrite that anything may have made. It is the guard on its own.

The two texts are aligned into edits. Those of punctuation, literals and layout are judged by their form alone.
Each change of a word is scored beside our own proposals for that word, and gets the verdict that ours would.
What is refused so far may still be a fix of grammar, and is then judged as one.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from assistant.correction.corrector import Corrector
from assistant.correction.fix import SENTENCE_KINDS, Fix, Kind, Proposal, Verdict, allowed
from assistant.correction.grammar.rewritten import judge_as_grammar
from assistant.correction.guard.reasons import Reason
from assistant.correction.guard.rewritten_punctuation import differences, judge_layout, judge_punctuation
from assistant.correction.guard.rewritten_words import RewrittenWords
from assistant.correction.guard.verdicts import refused
from assistant.correction.passages import Passage, find_passages
from assistant.correction.search import Search
from assistant.correction.search_slot import SearchSlot
from assistant.correction.slots import SlotMaker
from assistant.correction.writer_record import RecentWords, WriterRecord
from assistant.text.edit import Edit, apply_edits
from assistant.text.normal_form import NormalText, normal_form
from assistant.text.words import fold

# The model reads this much of the text before a passage.
REWRITE_CONTEXT_CHARACTERS = 400


def worst(fixes: list[Fix]) -> tuple[Verdict, str]:
    """Returns the verdict on a whole rewrite, which is that of its worst fix, with the reason for it."""
    if not fixes:
        return Verdict.APPLY, "Nothing changes."
    fix = min(fixes, key=lambda fix: list(Verdict).index(fix.verdict))
    return fix.verdict, fix.reason


def judge_rewrite(corrector: Corrector, typed: str, proposed: str) -> list[Fix]:
    """Returns a fix, with its verdict, for each difference between the texts."""
    normal = NormalText(typed)
    proposed = normal_form(proposed)
    changes = differences(normal.text, proposed)
    fixes, word_edits = judge_punctuation(normal.text, changes)
    fixes += _judge_words(corrector, normal.text, word_edits)
    fixes = _with_grammar_judged(corrector, normal.text, changes, fixes)
    if all(fix.verdict is not Verdict.REFUSE for fix in fixes):
        fixes += judge_layout(apply_edits(normal.text, _as_judged(changes, fixes)), proposed)
    fixes = [replace(fix, edit=normal.original_edit(fix.edit)) for fix in fixes]
    return sorted(fixes, key=lambda fix: fix.edit)


def _with_grammar_judged(corrector: Corrector, typed: str, changes: list[Edit], fixes: list[Fix]) -> list[Fix]:
    """Gives each passage that has a refusal its second hearing."""
    waiting = deque(sorted(fixes, key=lambda fix: fix.edit))
    judged: list[Fix] = []
    for passage in find_passages(typed):
        its_fixes = []
        while waiting and waiting[0].edit.start <= passage.end:
            its_fixes.append(waiting.popleft())
        first = bisect_left(changes, passage.start, key=lambda change: change.start)
        its_changes = changes[first : bisect_right(changes, passage.end, key=lambda change: change.start)]
        is_inside = all(passage.start <= fix.edit.start and fix.edit.end <= passage.end for fix in its_fixes)
        are_apart = not any(one.overlaps(other) for one, other in pairwise(its_changes))
        if is_inside and are_apart and its_fixes != allowed(its_fixes) and not passage.is_foreign(corrector.lexicon):
            its_fixes = judge_as_grammar(corrector.grammar, corrector.lexicon, passage, its_changes, its_fixes)
        judged += its_fixes
    return [*judged, *waiting]


def _as_judged(changes: list[Edit], fixes: list[Fix]) -> list[Edit]:
    """Returns the changes, with the edits of the fixes of grammar in the place of those that they account for."""
    of_grammar = [fix.edit for fix in fixes if fix.kind in SENTENCE_KINDS]
    if not of_grammar:
        return changes
    starts = sorted(fix.edit.start for fix in fixes if fix.kind not in SENTENCE_KINDS)
    return of_grammar + [each for each in changes if bisect_left(starts, each.start) < bisect_left(starts, each.end)]


def _judge_words(corrector: Corrector, typed: str, edits: list[Edit]) -> Iterator[Fix]:
    waiting = {edit.start: edit for edit in edits}
    slot_maker = corrector.slot_maker()
    recent = RecentWords()
    for passage in find_passages(typed):
        its_edits = {word.start: waiting.pop(word.start) for word in passage.words if word.start in waiting}
        fixes = list(_judge_passage(corrector, slot_maker, passage, its_edits, recent.record()))
        recent.note(passage.words, fixes)
        yield from fixes
    yield from (refused(edit, Reason.CHANGES_NO_WORD) for edit in waiting.values())


def _judge_passage(
    corrector: Corrector, slot_maker: SlotMaker, passage: Passage, edits: dict[int, Edit], writer: WriterRecord
) -> Iterator[Fix]:
    """Yields a fix for each of the passage's edits, which go by their starts."""
    if not edits:
        slot_maker.skip(passage)
        return
    if passage.is_foreign(corrector.lexicon):
        yield from (refused(edit, Reason.CHANGES_OTHER_LANGUAGE) for edit in edits.values())
        return
    rewritten = RewrittenWords(corrector.lexicon, corrector.speller, corrector.proposers)
    words = passage.words_in_context()
    slots = slot_maker.slots(passage, lambda word: word.start in edits)
    weighed: dict[int, Proposal] = {}
    for word in words:
        if word.start not in edits:
            continue
        edit = edits[word.start]
        outcome = rewritten.classify(word, slots[word.index], edit)
        if isinstance(outcome, Proposal):
            weighed[word.index] = outcome
            _choose(slots[word.index], outcome)
            continue
        yield outcome
        # The other words are read beside an edit that stands.
        reading = None if outcome.verdict is Verdict.REFUSE else Proposal(edit, outcome.kind, cost=0)
        slots[word.index] = SearchSlot(word.word, chosen=reading)

    context = passage.text[max(0, passage.start - REWRITE_CONTEXT_CHARACTERS) : passage.start]
    evidence = Search(corrector.model, corrector.lexicon, context, passage, slots).weigh_chosen()
    odds = corrector.weigher.weigh(passage, evidence, writer)
    for index, proposal in weighed.items():
        yield corrector.guard.judge(words[index], proposal, odds[index])


def _choose(slot: SearchSlot, proposal: Proposal) -> None:
    """Makes the proposal the slot's chosen one. The slot's own proposals are its rivals, but a capital has none."""
    rivals = []
    if proposal.kind is not Kind.CAPITAL:
        rivals = [other for other in slot.proposals if fold(other.edit.new) != fold(proposal.edit.new)]
    slot.proposals = [proposal, *rivals]
    slot.required = [other for other in slot.required if other in rivals]
    slot.chosen = proposal

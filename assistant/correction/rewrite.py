"""The guard on its own: takes a rewrite that anything may have made through the guard's parts."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Fix, Kind, Proposal, Verdict
from assistant.correction.guard.form import differences, judge_form, judge_layout
from assistant.correction.guard.rewritten_words import RewrittenWords
from assistant.correction.guard.verdicts import refused
from assistant.correction.passages import Passage, find_passages
from assistant.correction.search import Search, SearchSlot
from assistant.correction.slots import SlotMaker
from assistant.correction.writer import RecentWords, WriterRecord
from assistant.text.edit import Edit, apply_edits
from assistant.text.normal_form import NormalText, normal_form
from assistant.text.words import fold

CONTEXT_CHARACTERS = 400


def worst(fixes: list[Fix]) -> tuple[Verdict, str]:
    """The verdict on a whole rewrite, with the reason for it."""
    if not fixes:
        return Verdict.APPLY, "Nothing changes."
    fix = min(fixes, key=lambda fix: list(Verdict).index(fix.verdict))
    return fix.verdict, fix.reason


def judge_rewrite(corrector: Corrector, typed: str, proposed: str) -> list[Fix]:
    """A fix, with its verdict, for each difference between the texts."""
    normal = NormalText(typed)
    proposed = normal_form(proposed)
    changes = differences(normal.text, proposed)
    fixes, of_words = judge_form(normal.text, changes)
    fixes += _judge_words(corrector, normal.text, of_words)
    if all(fix.verdict is not Verdict.REFUSE for fix in fixes):
        fixes += judge_layout(apply_edits(normal.text, changes), proposed)
    return sorted((replace(fix, edit=normal.original_edit(fix.edit)) for fix in fixes), key=lambda fix: fix.edit)


def _judge_words(corrector: Corrector, typed: str, edits: list[Edit]) -> Iterator[Fix]:
    waiting = {edit.start: edit for edit in edits}
    slot_maker = corrector.slot_maker()
    recent = RecentWords()
    for passage in find_passages(typed):
        its_edits = {word.start: waiting.pop(word.start) for word in passage.words if word.start in waiting}
        fixes = list(_judge_passage(corrector, slot_maker, passage, its_edits, recent.record()))
        recent.note(passage.words, fixes)
        yield from fixes
    yield from (refused(edit, "changes something that is no word") for edit in waiting.values())


def _judge_passage(
    corrector: Corrector, slot_maker: SlotMaker, passage: Passage, edits: dict[int, Edit], history: WriterRecord
) -> Iterator[Fix]:
    if not edits:
        slot_maker.pass_over(passage)
        return
    if passage.is_foreign(corrector.lexicon):
        yield from (refused(edit, "changes text in another language") for edit in edits.values())
        return
    rewritten = RewrittenWords(corrector.lexicon, corrector.speller, corrector.proposers)
    words = passage.words_in_context()
    slots = slot_maker.slots(passage, lambda word: word.start in edits)
    weighed: dict[int, Proposal] = {}
    for word in (word for word in words if word.start in edits):
        edit = edits[word.start]
        outcome = rewritten.classify(word, slots[word.index], edit)
        if isinstance(outcome, Proposal):
            weighed[word.index] = outcome
            _choose(slots[word.index], outcome)
            continue
        yield outcome
        # The other words are read beside an edit that stands.
        stands = outcome.verdict is not Verdict.REFUSE
        slots[word.index] = SearchSlot(word.word, chosen=Proposal(edit, outcome.kind, 0) if stands else None)

    context = passage.text[max(0, passage.start - CONTEXT_CHARACTERS) : passage.start]
    evidence = Search(corrector.model, corrector.lexicon, context, passage, slots).weigh_chosen()
    odds = corrector.weigher.weigh(passage, evidence, history)
    for index, proposal in weighed.items():
        yield corrector.guard.judge(words[index], proposal, odds[index])


def _choose(slot: SearchSlot, proposal: Proposal) -> None:
    """Puts the proposal among the slot's own, which are its rivals. A capital has none."""
    same_edit = [other for other in slot.proposals if fold(other.edit.new) == fold(proposal.edit.new)]
    rivals = [] if proposal.kind is Kind.CAPITAL else [other for other in slot.proposals if other not in same_edit]
    slot.proposals = [proposal, *rivals]
    slot.required = [other for other in slot.required if other in rivals]
    slot.chosen = proposal

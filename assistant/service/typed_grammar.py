"""The grammar check while the user types: of a sentence once it has ended, and of the one at the caret on a pause."""

from collections.abc import Iterator, Sequence

from assistant.correction.corrector import Corrector
from assistant.correction.fix import SENTENCE_KINDS, Fix
from assistant.correction.passages import find_passages
from assistant.service.requested_checks import in_field
from assistant.service.requests import CheckedGrammar, Purpose, SuggestionRequest
from assistant.text.edit import Edit
from assistant.text.sentences import at_sentence_start, last_sentence_start

# A fast typist may cut a sentence's check short until the next has ended. So many wait for their turn.
MOST_WAITING_SENTENCES = 3


def check_typed_grammar(
    corrector: Corrector, request: SuggestionRequest, word_fixes: Sequence[Fix], end: int
) -> Iterator[CheckedGrammar | None]:
    """Yields a result for each passage that is due, and None after each short step, where a key can cut it short.

    The words before `end` of the snapshot have been checked, and `word_fixes` are their fixes, placed in the field.
    """
    snapshot = request.snapshot
    text = snapshot.before[:end]
    finished_to = len(text) if at_sentence_start(text) else last_sentence_start(text)
    if request.purpose is not Purpose.PAUSE:
        text = text[:finished_to]
    typed_from = request.typed_from - snapshot.offset
    unchecked_from = max(typed_from, request.grammar_checked_to - snapshot.offset)
    if unchecked_from >= len(text.rstrip()) or not corrector.grammar.kinds:
        return

    earlier = [fix.shifted(-snapshot.offset) for fix in word_fixes]
    for passage in list(find_passages(text, unchecked_from))[-MOST_WAITING_SENTENCES:]:
        is_finished = passage.end <= finished_to
        fixes = yield from corrector.grammar_steps(passage, earlier, typed_from, is_unfinished=not is_finished)
        checked = text[passage.start : passage.end]
        own_fixes = in_field([fix for fix in fixes if fix.kind in SENTENCE_KINDS], snapshot)
        yield CheckedGrammar(Edit(snapshot.offset + passage.start, checked, checked), is_finished, own_fixes)

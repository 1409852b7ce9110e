"""Decides how a result from the worker is shown: which items, for how long, and whether Tab takes the first."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.engine import overlay_content as content
from assistant.engine.overlay_content import Item, Role
from assistant.engine.typing_rules import LeaveTab, reason_to_leave_tab
from assistant.engine.typing_session import TypingSession
from assistant.service.requests import Purpose, SuggestionResult
from assistant.settings.declarations import Settings

# A list that the user has asked for takes longer to read than one that came by itself.
REQUESTED_LIST_STAYS_S = 20.0


@dataclass(frozen=True)
class Presentation:
    """The items to show, before they have their keys, and the terms on which they are shown."""

    items: Sequence[Item]
    # Why Tab does not accept the first item, if it does not.
    leave_tab: LeaveTab | None
    stays_s: float
    # The user has asked for it, and is already looking. So its keys work at once.
    is_requested: bool


def present(result: SuggestionResult, session: TypingSession, settings: Settings) -> Presentation:
    stays_s = settings.idle_seconds or math.inf
    if result.request.purpose in (Purpose.TYPING, Purpose.PAUSE):
        return _while_typing(result, session, settings, stays_s)
    items = _spelling_items(result) if result.request.purpose is Purpose.SPELLINGS else _sentence_items(result)
    if items[0].role is not Role.NOTE:
        stays_s = max(stays_s, REQUESTED_LIST_STAYS_S)
    leave_tab = None if session.snapshot.multi_line else LeaveTab.ONE_LINE_FIELD
    return Presentation(items, leave_tab, stays_s, is_requested=True)


def _while_typing(result: SuggestionResult, session: TypingSession, settings: Settings, stays_s: float) -> Presentation:
    """The latest fix comes first, then the words, the phrase, and the offer to add the fixed word."""
    snapshot = session.snapshot
    open_fixes = session.fixes.still_open(snapshot)
    fix = open_fixes[-1].edit if open_fixes else None

    items = [content.fix_item(fix)] if fix else []
    for word, probability in zip(result.words, result.probabilities, strict=True):
        items.append(content.word_item(word, probability, settings.show_probabilities))
    if result.phrase:
        items.append(content.phrase_item(result.phrase))
    if fix and session.fixes.is_of_unknown_word(fix):
        items.append(content.add_word_item(fix))

    is_fix_at_caret = fix is not None and fix.end == snapshot.caret
    leave_tab = reason_to_leave_tab(snapshot, is_word_finished=result.finished and not is_fix_at_caret)
    return Presentation(items, leave_tab, stays_s, is_requested=False)


def _spelling_items(result: SuggestionResult) -> list[Item]:
    items = [content.spelling_item(word) for word in result.words] or [content.note_item("No other spelling")]
    return items + [content.add_word_item(word) for word in result.unknown]


def _sentence_items(result: SuggestionResult) -> list[Item]:
    if not result.fixes:
        return [content.note_item("Nothing to fix")]
    return [content.sentence_item(result.request.snapshot, result.checked, [fix.edit for fix in result.fixes])]

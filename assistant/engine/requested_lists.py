"""The lists that the user asks for with a shortcut: fixes, spellings, and the menu of actions."""

import math
from collections.abc import Sequence
from dataclasses import replace

from assistant.correction.fix import Fix
from assistant.engine import overlay_content as content
from assistant.engine.overlay_content import Item, Role
from assistant.engine.pending_fixes import PendingFixes
from assistant.engine.presentation import Presentation, reminder_item
from assistant.engine.review import Review
from assistant.service.requests import Purpose, SuggestionResult, Unchecked
from assistant.settings.declarations import DECLARATIONS, Settings

# A list that the user has asked for takes longer to read than one that came by itself.
REQUESTED_LIST_STAYS_S = 20.0
# With the item that takes them all, so many have a key each. Others come up as these are dealt with.
MOST_REVIEWED_FIXES = 7
# A key that comes sooner than this after a review's list was pressed without a look at it.
REVIEW_READING_TIME_S = 0.3
# A review of the longest text takes less than this.
LONGEST_REVIEW_S = 60.0
# So many take about a second.
_MOST_WORDS_CHECKED_AT_ONCE = 200
_MENU_SHORTCUTS = ("key_fix_sentence", "key_review", "key_spellings", "key_undo", "key_pause")
_UNCHECKED_NOTES = {
    Unchecked.NO_TEXT: "No text here to check",
    Unchecked.OTHER_LANGUAGE: "Not checked: this does not look like English",
    Unchecked.FAULT: "Not checked, because of a fault",
}


def present_requested(result: SuggestionResult, settings: Settings) -> Presentation:
    """Returns the answer to a shortcut. One with nothing to offer says what was checked, and claims no more."""
    if result.unchecked:
        items = [content.note_item(_UNCHECKED_NOTES[result.unchecked])]
    elif result.request.purpose is Purpose.SPELLINGS:
        items = _spelling_items(result)
    elif not result.fixes and result.unknown and result.request.purpose is Purpose.SENTENCE and settings.key_spellings:
        items = [reminder_item(f"{_nothing_found(result)}. Other spellings", settings.key_spellings, settings)]
    elif not result.fixes:
        items = [content.note_item(_nothing_found(result))]
    else:
        edits = [fix.edit for fix in result.fixes]
        items = [content.sentence_item(result.request.snapshot, result.checked, edits).teaching(result.fixes)]
    return _requested(items, settings)


def present_review(review: Review, fixes: PendingFixes, settings: Settings) -> Presentation:
    return replace(_requested(_review_items(review, fixes), settings), reading_time_s=REVIEW_READING_TIME_S)


def present_checking(review: Review | None = None) -> Presentation:
    """Once the text has been read, the note gives its size if that is what the wait is for."""
    word_count = len((review.field.before + review.field.after).split()) if review else 0
    note = f"Checking {word_count:,} words…" if word_count > _MOST_WORDS_CHECKED_AT_ONCE else "Checking…"
    return Presentation([content.note_item(note)], LONGEST_REVIEW_S, is_requested=True)


def present_note(text: str, settings: Settings) -> Presentation:
    return _requested([content.note_item(text)], settings)


def present_menu(settings: Settings) -> Presentation:
    """Returns an item for each shortcut, so that none of them has to be pressed. Each always has the same number."""
    chords = {DECLARATIONS[name].label: getattr(settings, name) for name in _MENU_SHORTCUTS}
    return _requested([content.menu_item(label, chord) for label, chord in chords.items() if chord], settings)


def _requested(items: Sequence[Item], settings: Settings) -> Presentation:
    stays_s = settings.idle_seconds or math.inf
    if any(item.role is not Role.NOTE for item in items):
        stays_s = max(stays_s, REQUESTED_LIST_STAYS_S)
    return Presentation(items, stays_s, is_requested=True)


def _spelling_items(result: SuggestionResult) -> list[Item]:
    items = [content.spelling_item(word) for word in result.words] or [content.note_item("No other spelling")]
    return items + [content.add_word_item(word) for word in result.unknown]


def _nothing_found(result: SuggestionResult) -> str:
    if result.unknown:
        return f"No fix found for “{result.unknown[-1].old}”"
    checked = "in this sentence"
    if result.request.purpose is Purpose.REVIEW:  # Not every desktop gives the whole field.
        snapshot = result.request.snapshot
        word_count = len((snapshot.before + snapshot.after).split())
        checked = "in this word" if word_count == 1 else f"in the {word_count} words around the caret"
    return f"No spelling errors found {checked}. Grammar is checked only in part"


def _review_items(review: Review, fixes: PendingFixes) -> list[Item]:
    """The accept key takes the listed fixes, and so never one that the user has not seen or has turned down."""
    snapshot = review.field

    def claim_to_a_row(fix: Fix) -> tuple[bool, bool, int]:
        edit = fix.edit
        return fixes.is_declined(edit), edit.start >= snapshot.caret, abs(snapshot.caret - edit.start)

    listed = sorted(sorted(review.fixes, key=claim_to_a_row)[:MOST_REVIEWED_FIXES], key=lambda fix: fix.edit)
    wanted = [fix for fix in listed if not fixes.is_declined(fix.edit)]
    declined = [fix.edit for fix in listed if fixes.is_declined(fix.edit)]
    offers_all = len(wanted) > 1 and len(review.refused) <= 1
    items = [content.all_fixes_item([fix.edit for fix in wanted])] if offers_all else []
    items += [content.fix_in_context_item(snapshot, fix.edit).teaching([fix]) for fix in wanted]
    items += [content.fix_in_context_item(snapshot, edit).with_remark(" (turned down)") for edit in declined]
    if len(review.refused) > 1:
        items.append(content.note_item("These could not be made together. Take them one by one"))
    elif review.refused:
        items.append(content.note_item(f"“{review.refused[0].old}” could not be changed here"))
    elif unlisted := len(review.fixes) - len(listed):
        items.append(content.note_item(f"{unlisted} more after these are done"))
    elif review.is_cut:
        items.append(content.note_item("Text further from the caret is not checked"))
    return items

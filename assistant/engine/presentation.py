"""Decides which items a result from typing becomes, in the style that the user has chosen."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.engine import overlay_content as content
from assistant.engine.overlay_content import Item, Role
from assistant.engine.typing_session import TypingSession
from assistant.service.requests import SuggestionResult
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.text.sentences import CLOSING_MARKS


@dataclass(frozen=True)
class Presentation:
    """The items to show, before they have their keys, and the terms on which they are shown."""

    items: Sequence[Item]
    stays_s: float
    # If not, it has at most one word: the guess, which shows only while the accept key would take it.
    is_list: bool = True
    # The user has asked for it, and is already looking. So its keys work at once.
    is_requested: bool = False
    # Unless it has so much to read that a key within this time was meant for what stood there before.
    reading_time_s: float = 0.0
    is_word_finished: bool = False


def present_typing(
    result: SuggestionResult, session: TypingSession, settings: Settings, shown: Sequence[Item]
) -> Presentation:
    """The user's own texts come first, then the latest fix, the words, the phrase, and the rest.

    `shown` is what the overlay has now.
    """
    is_list = settings.style == "list" or (settings.style == "adaptive" and session.has_paused)
    open_fixes = session.fixes.still_open(session.snapshot)
    fix = open_fixes[-1].edit if open_fixes else None

    items = [content.own_text_item(each) for each in result.own_texts if not session.has_turned_down(each.edit)]
    if fix:
        items.append(content.fix_item(fix))
    if result.has_unfit_snippet:
        items.insert(0, content.note_item("Not offered here: that snippet has a line break or a tab, or is too long"))
    words = _word_items(result, settings)
    if not is_list:
        words = words[:1] if words and (result.is_sure or _is_still_meant(words[0], result, shown)) else []
    items += words
    if words:
        items += _phrase_items(result, shown)
    if fix and (is_list or session.has_paused) and session.fixes.may_add_word_of(fix):
        items.append(content.add_word_item(fix))
    items += _reminders(session, settings)
    return Presentation(items, settings.idle_seconds or math.inf, is_list, is_word_finished=result.finished)


def _word_items(result: SuggestionResult, settings: Settings) -> list[Item]:
    pairs = zip(result.words, result.probabilities, strict=True)
    return [content.word_item(word, probability, settings.show_probabilities) for word, probability in pairs]


def _is_still_meant(word: Item, result: SuggestionResult, shown: Sequence[Item]) -> bool:
    """Whether the word is on offer already and is being typed. A guess is not withdrawn while it is the likeliest."""
    first_shown = next((item for item in shown if item.role is Role.WORD), None)
    return first_shown is not None and first_shown.offers_the_same_as(word) and not result.finished


def _phrase_items(result: SuggestionResult, shown: Sequence[Item]) -> list[Item]:
    """A phrase comes a moment after the words. Until then the one on show stays, if it has the same first word."""
    if result.phrase:
        return [content.phrase_item(result.phrase)]
    word = result.words[0]
    phrases = [item.edits[0] for item in shown if item.role is Role.PHRASE]
    continuing = [each for each in phrases if each.start == word.start and _first_word(each.new) == word.new]
    return [content.phrase_item(replace(word, new=phrase.new)) for phrase in continuing]


def _first_word(phrase: str) -> str:
    return phrase.partition(" ")[0].rstrip(CLOSING_MARKS)


def reminder_item(text: str, shortcut: Chord, settings: Settings) -> Item:
    """An item that does what the shortcut does. Whoever has a menu of actions gets a pick key for it."""
    return content.menu_item(text, shortcut) if settings.key_menu else content.shortcut_item(text, shortcut)


def _reminders(session: TypingSession, settings: Settings) -> list[Item]:
    """The word that has just been added, and the number of fixes that the typist has left behind."""
    items = []
    if word := session.just_added_word:
        added = f"Added “{word}”"
        undo_key = settings.key_undo
        items.append(reminder_item(f"{added}. Undo", undo_key, settings) if undo_key else content.note_item(added))
    count = session.fixes.count_left_behind(session.snapshot)
    if count and settings.key_review:
        items.append(reminder_item("1 fix" if count == 1 else f"{count} fixes", settings.key_review, settings))
    return items

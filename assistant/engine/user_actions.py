"""Carries out what the user asks for with a key or a click."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.debug import log
from assistant.engine.key_actions import KeyAction, shortcut_action
from assistant.engine.overlay_content import OWN_TEXT_ROLES, Item, Role
from assistant.engine.overlay_state import HideReason, OverlayState
from assistant.engine.planned_edit import EditCause, PlannedEdit
from assistant.engine.ports import OwnWords, View
from assistant.engine.presentation import Presentation
from assistant.engine.request_schedule import RequestSchedule
from assistant.engine.requested_lists import (
    LONGEST_REVIEW_S,
    REVIEW_READING_TIME_S,
    present_checking,
    present_menu,
    present_note,
    present_requested,
    present_review,
)
from assistant.engine.review import Review
from assistant.engine.typing_rules import edits_to_accept
from assistant.engine.typing_session import TypingSession
from assistant.personal.statistics import Tally
from assistant.service.requests import Purpose, SuggestionResult
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.text.edit import Edit


class UserActions:
    """The part of the engine that accepts, dismisses and undoes, and that opens the lists of the shortcuts."""

    def __init__(
        self,
        overlay: OverlayState,
        requests: RequestSchedule,
        view: View,
        own_words: OwnWords,
        request: Callable[[Purpose], None],
        send: Callable[[PlannedEdit], None],
        read_field: Callable[[], None],
    ) -> None:
        """`request` asks the worker about the text as it is now, and `send` has the desktop make an edit."""
        self._overlay = overlay
        self._requests = requests
        self._view = view
        self._own_words = own_words
        self._request = request
        self._send = send
        self._read_field = read_field

    @property
    def _settings(self) -> Settings:
        return self._overlay.settings

    def perform(self, action: KeyAction, session: TypingSession) -> None:
        match action:
            case KeyAction.DISMISS:
                self._dismiss(session)
            case KeyAction.FIX_SENTENCE:
                self._request(Purpose.SENTENCE)
            case KeyAction.REVIEW:
                self._begin_review(session)
            case KeyAction.LIST_SPELLINGS:
                self._request(Purpose.SPELLINGS)
            case KeyAction.OPEN_MENU:
                self._requests.cancel()
                self._overlay.show(present_menu(self._settings), session)
            case KeyAction.UNDO:
                self._undo(session)
            case KeyAction.PAUSE:
                self._view.ask_to_pause()

    def accept(self, session: TypingSession, item: Item, chord: Chord | None) -> bool:
        """Accepts the item if it still fits the text, and says whether it did."""
        if item.shortcut:
            self._overlay.hide(HideReason.DISMISSED)
            self.perform(shortcut_action(item.shortcut, session, self._settings), session)
            return True
        edits = edits_to_accept(item, session.text_for_items)
        if not edits:
            log.debug("The %s no longer fits the text", item.role)
            return False
        if item.role is Role.ADD_WORD:
            self._own_words.add(item.edits[0].old)
            session.follow_added_word(item.edits[0])
            self._request(Purpose.TYPING)
        else:
            tally = _tally_of(item, edits)
            is_from_review = session.review is not None
            self._send(PlannedEdit(EditCause.ACCEPT, session.snapshot, edits, tally, chord, is_from_review, item.role))
        self._overlay.note_accept(chord)
        return True

    def show_result_of_review(self, session: TypingSession, review: Review, result: SuggestionResult) -> None:
        session.review = replace(review, fixes=result.fixes)
        session.fixes.forget_out_of_sight()
        if result.fixes:
            self.show_review(session, session.review)
        else:
            self.end_review(session, present_requested(result, self._settings))

    def end_review(self, session: TypingSession, note: Presentation) -> None:
        session.review = None
        self._overlay.show(note, session)
        self._hold_accept_key(session, REVIEW_READING_TIME_S)

    def show_review(self, session: TypingSession, review: Review) -> None:
        self._overlay.show(present_review(review, session.fixes, self._settings), session)
        self._hold_accept_key(session, REVIEW_READING_TIME_S)

    def _hold_accept_key(self, session: TypingSession, seconds: float) -> None:
        """Drops a Tab that is meant for a review's list, and comes before that can take it."""
        if session.snapshot.multi_line:
            self._overlay.hold_key(self._settings.key_accept, seconds)

    def _begin_review(self, session: TypingSession) -> None:
        self._overlay.show(present_checking(), session)
        self._hold_accept_key(session, LONGEST_REVIEW_S)
        self._requests.await_field()
        self._read_field()

    def _undo(self, session: TypingSession) -> None:
        word = session.undo.take_added_word()
        if not word:
            self._send(session.undo.plan(session.snapshot))
            return
        self._own_words.forget([word.old])
        session.fixes.allow_again(word)
        session.just_added_word = ""
        self._requests.cancel()
        self._overlay.show(present_note(f"Removed “{word.old}” from your words", self._settings), session)

    def _dismiss(self, session: TypingSession) -> None:
        items = self._overlay.items
        is_only_count = all(item.shortcut and item.shortcut == self._settings.key_review for item in items)
        if is_only_count:
            session.fixes.forget_left_behind(session.snapshot)
        elif not session.review:
            session.fixes.decline([edit for item in items if item.role is Role.FIX for edit in item.edits])
        session.turn_down([item.edits[0] for item in items if item.role in OWN_TEXT_ROLES])
        session.review = None
        self._requests.cancel()
        self._overlay.hide(HideReason.DISMISSED)
        self._overlay.forget_accept()


def _tally_of(item: Item, edits: Sequence[Edit]) -> Tally:
    """What accepting the item adds to the statistics. The key that accepts it is not saved."""
    if item.role is Role.FIX:
        return Tally(fixes_accepted=len(edits))
    (completion,) = edits
    keys_saved = max(0, len(completion.new) - len(completion.old) - 1)
    return Tally(keys_saved=keys_saved, words_accepted=len(completion.new.split()))

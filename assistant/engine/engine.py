"""The engine: turns the desktop's reports and the worker's results into an overlay and edits."""

import math
from collections.abc import Callable
from enum import Enum, auto

from assistant.debug import NotTyped, log, log_only_faults
from assistant.engine.interruption import Interruption
from assistant.engine.key_actions import (
    KeyAction,
    action_for_unused,
    action_while_editing,
    action_while_typing,
    useful_shortcuts,
)
from assistant.engine.landed_snippet import LandedSnippet
from assistant.engine.overlay_content import Item
from assistant.engine.overlay_state import HideReason, OverlayState
from assistant.engine.paragraph_break import ParagraphBreak
from assistant.engine.planned_edit import EditCause, PlannedEdit
from assistant.engine.ports import ModelClient, OwnWords, View
from assistant.engine.presentation import present_typing
from assistant.engine.request_schedule import RequestSchedule
from assistant.engine.requested_lists import present_checking, present_note, present_requested
from assistant.engine.review import Review
from assistant.engine.status import StatusTracker
from assistant.engine.taken_keys import TakenKeys
from assistant.engine.typing_rules import growth_by_typing, unseen_erasure, was_sent
from assistant.engine.typing_session import TypingSession
from assistant.engine.user_actions import UserActions
from assistant.personal.statistics import Tally
from assistant.protocol.desktop import TextTarget
from assistant.protocol.off import Off
from assistant.protocol.reports import (
    ApplicationClosed,
    ApplicationFocused,
    DesktopWarning,
    EditEnded,
    FieldRead,
    KeyTaken,
    Report,
    SitesFocused,
)
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.surroundings import Surroundings
from assistant.protocol.switches import Switches
from assistant.service.own_texts import Origin
from assistant.service.requests import Purpose, SuggestionResult
from assistant.settings.applications import settings_in
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.text.sentences import at_line_start

# The shortcuts are ours for this long after the last snapshot of a field.
SHORTCUT_LEASE_S = 600.0
# An edit with no answer by then is given up. The helper's own waits for a stalled field add up to less.
EDIT_TIMEOUT_S = 8.0

# An `Item` is one that the user has clicked.
Event = Report | SuggestionResult | Item | Settings


class State(Enum):
    """What the engine is doing.

        OFF --snapshot--> TYPING --accept, autocorrect, undo--> EDITING --landed--> EDITED
                            ^                                      |                  |
                            +--------------- refused --------------+                  |
                            +------------------------- snapshot ----------------------+

    `Off` from the desktop leads to OFF from anywhere, and so does an edit that is never answered.
    If the user has only typed on during a short `Interruption`, the next snapshot resumes the typing session.
    """

    # There is no field that we may read.
    OFF = auto()
    # Snapshots bring requests, and results bring the overlay.
    TYPING = auto()
    # An edit is with the desktop. Snapshots and results are dropped, and shortcuts wait.
    EDITING = auto()
    # The edit has landed. The next snapshot brings a request, even if nothing was typed.
    EDITED = auto()


class Engine:
    """The state machine of typing in one place: the desktop, or an editor of our own.

    One thread calls every method: `handle` with each event, and `tick` when `deadline` is due.
    Each such step reads the clock once, so that what it shows, the keys that it takes and its next deadline agree.
    """

    def __init__(
        self,
        settings: Settings,
        target: TextTarget,
        view: View,
        models: ModelClient,
        own_words: OwnWords,
        clock: Callable[[], float],
    ) -> None:
        self._target = target
        self._view = view
        self._models = models
        self._clock = clock
        self._now = clock()

        self._application = ""
        self._user_settings = settings
        # The same, but with the shortcuts that suit the application.
        self._settings = settings

        self._status = StatusTracker(Switches.of(settings), view.set_status)
        self._session: TypingSession | None = None
        self._surroundings = Surroundings()
        self._interruption = Interruption()
        self._paragraph_break = ParagraphBreak()
        self._overlay = OverlayState(settings, lambda: self._now, view.show)
        self._requests = RequestSchedule()
        self._actions = UserActions(
            self._overlay, self._requests, view, own_words, self._request, self._send, target.read_field
        )
        self._taken_keys = TakenKeys(target.take_keys)
        self._shortcuts_until = -math.inf

        self._edit_in_flight: PlannedEdit | None = None
        self._edit_sent_at = -math.inf
        # It is kept until a snapshot has shown it.
        self._landed_snippet: LandedSnippet | None = None
        # Shortcuts that were pressed during that edit. They act on the text that it leaves.
        self._waiting_shortcuts: list[Chord] = []
        self._logged_state = State.OFF

    @property
    def state(self) -> State:
        if not self._session:
            return State.OFF
        if self._edit_in_flight:
            return State.EDITING
        return State.EDITED if self._session.awaits_snapshot else State.TYPING

    def handle(self, event: Event) -> None:
        self._now = self._clock()
        match event:
            case SuggestionResult():
                self._on_result(event)
            case Surroundings():
                self._on_surroundings(event)
            case FieldRead():
                self._on_field_read(event)
            case Item():
                self._on_click(event)
            case Settings():
                self._configure(event, self._application)
                self._status.follow_switches(Switches.of(event))
            case _:
                self._on_report(event)
        self._end_step()

    def tick(self) -> None:
        """Does whatever has fallen due."""
        self._now = self._clock()
        if self._now >= self._edit_expires_at():
            log.debug("The edit was never answered")
            self._start_afresh()  # Whether it landed is not known.
        if self._session and self.state is not State.EDITING:
            self._overlay.tick(self._session)
        if result := self._requests.take_delayed_result(self._now):
            self._show(result)
        if self._session and self._requests.has_typist_paused(self._now):
            self._session.has_paused = True
            self._request(Purpose.PAUSE)
        self._end_step()

    def deadline(self) -> float:
        """When `tick` is next due, on the engine's clock."""
        overlay_due_at = math.inf if self.state is State.EDITING else self._overlay.deadline()
        return min(self._edit_expires_at(), overlay_due_at, self._requests.deadline(), self._taken_keys.deadline())

    def suggest(self) -> None:
        """Asks for suggestions at the caret, though nothing was typed."""
        self._now = self._clock()
        if self._session and self.state is not State.EDITING and not self._session.snapshot.has_selection:
            self._request(Purpose.TYPING)

    def recover(self, message: str) -> None:
        """After a fault of our own: lets go of the keys and the overlay, and starts afresh at the next key."""
        self._now = self._clock()
        self._start_afresh()
        self._end_step()
        self._view.warn(message)

    # The desktop's reports

    def _on_report(self, report: Report) -> None:
        match report:
            case Snapshot():
                self._on_snapshot(report)
            case Off():
                self._on_off(report)
            case ApplicationFocused(application):
                self._configure(self._user_settings, application.names[0] if application else "")
                self._status.follow_application(application)
            case ApplicationClosed():
                self._status.follow_application(None)
            case SitesFocused(sites):
                self._status.follow_sites(sites)
            case KeyTaken():
                self._on_key_taken(report.chord)
            case EditEnded():
                self._on_edit_ended(report)
            case DesktopWarning():
                self._view.warn(report.message)
        if not isinstance(report, Snapshot):
            self._taken_keys.resend()

    def _configure(self, settings: Settings, application: str) -> None:
        self._user_settings = settings
        self._application = application
        self._settings = settings_in(settings, application)
        self._overlay.settings = self._settings
        self._overlay.hide(HideReason.RECONFIGURED)

    def _on_off(self, reason: Off) -> None:
        self._interruption.note(reason, None if self.state is State.EDITING else self._session, self._now)
        if reason is not Off.PASSWORD:  # The field itself may have turned into a password's.
            self._learn(is_leaving=True)
        self._end_session()
        self._surroundings = Surroundings()
        self._status.follow_off(reason, self._now)

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        log_only_faults(snapshot.from_keys)  # Such a window does not say when it wants a password.
        self._shortcuts_until = self._now + SHORTCUT_LEASE_S
        self._status.follow_snapshot(snapshot)
        session = self._session
        if not session or session.snapshot.field != snapshot.field:
            self._taken_keys.resend()
            self._resume_or_begin_session(snapshot)
        elif self.state is not State.EDITING:  # Or else the edit's outcome comes first, and then a new snapshot.
            self._follow_field(session, snapshot)
        if self.state is not State.EDITING:
            self._landed_snippet = None
        while self._waiting_shortcuts and self.state is not State.EDITING:
            self._use_key(self._waiting_shortcuts.pop(0))

    def _follow_field(self, session: TypingSession, snapshot: Snapshot) -> None:
        if self._landed_snippet and snapshot.offset != session.snapshot.offset:
            self._begin_session(snapshot)  # The positions may have moved with the snapshot's start.
            return
        if erased := unseen_erasure(session.snapshot, snapshot):
            session.follow_typing(erased, (), self._now)
            session.undo.forget_next_key()  # We did not see that key.
        growth = growth_by_typing(session.snapshot, snapshot)
        if growth is None or (self.state is State.TYPING and was_sent(session.snapshot, snapshot)):
            self._begin_session(snapshot)
        elif growth or self.state is State.EDITED:
            self._on_typing(session, snapshot, growth)
        else:
            session.follow_caret(snapshot)
            self._overlay.refresh(session)

    def _on_typing(self, session: TypingSession, snapshot: Snapshot, growth: int) -> None:
        self._requests.delay_overlay_until(self._now + self._settings.overlay_delay / 1000)
        session.follow_typing(snapshot, self._overlay.words_read(), self._now)
        self._learn(is_leaving=False)
        if growth:
            self._overlay.forget_accept()
            if at_line_start(snapshot.before):
                self._overlay.hide(HideReason.NEW_LINE)
            if edit := session.undo.plan_after_typing(snapshot, growth):
                self._send(edit)
                return
        self._overlay.refresh(session)
        if session.review and session.review.fixes:
            self._actions.show_review(session, session.review)
        else:
            self._request(Purpose.TYPING)

    def _on_surroundings(self, surroundings: Surroundings) -> None:
        """Suggestions that were asked for without them are asked for again. Before any key, the model reads ahead."""
        self._surroundings = surroundings
        if not self._session or self.state is State.EDITING:
            return
        # A new paragraph's first words depend on the earlier ones, and so have waited for this.
        is_new_paragraph = self._requests.is_idle and self._paragraph_break.has_left_empty(self._session.snapshot)
        if self._requests.is_for_typing or is_new_paragraph:
            self._request(Purpose.TYPING)
        elif self._requests.is_idle:
            self._models.ask(self._session.request(Purpose.READ_AHEAD, surroundings))

    def _on_field_read(self, report: FieldRead) -> None:
        if not self._session or not self._requests.awaits_field:
            return
        if report.whole:
            self._session.review = Review(report.whole, report.is_cut)
            self._overlay.show(present_checking(self._session.review), self._session)
            self._request(Purpose.REVIEW)
        else:
            self._actions.end_review(self._session, present_note("The text could not be read", self._settings))

    # Typing sessions

    def _resume_or_begin_session(self, snapshot: Snapshot) -> None:
        if resumed := self._interruption.resume(snapshot, self._now):
            log.debug("The typing session goes on")
            self._session = resumed.session
            self._on_typing(resumed.session, snapshot, resumed.growth)
        else:
            self._begin_session(snapshot)

    def _begin_session(self, snapshot: Snapshot) -> None:
        log.debug("A typing session begins, with %d characters before the caret", len(snapshot.before))
        waiting_shortcuts = self._waiting_shortcuts
        self._learn(is_leaving=True)
        self._end_session()
        self._session = TypingSession(snapshot, self._paragraph_break.fixes_for(snapshot))
        if self._landed_snippet and (snippet := self._landed_snippet.found_in(snapshot, self._now)):
            self._session.begin_after(snippet)
            self._overlay.note_accept(snippet.chord)
            self._waiting_shortcuts = waiting_shortcuts

    def _end_session(self) -> None:
        if self._session:
            self._paragraph_break.note(self._session)
        self._session = None
        self._waiting_shortcuts = []
        self._requests.cancel()
        self._overlay.hide(HideReason.SESSION_ENDED)
        self._overlay.forget_accept()

    def _start_afresh(self) -> None:
        self._edit_in_flight = None
        self._end_session()

    def _learn(self, is_leaving: bool) -> None:
        writing = self._session.take_text_to_learn(is_leaving, self._surroundings.earlier) if self._session else None
        if writing and self._settings.learning:
            self._models.learn(writing)

    # The worker

    def _request(self, purpose: Purpose) -> None:
        if self._session:
            if purpose is not Purpose.REVIEW:
                self._session.review = None
            request = self._session.request(purpose, self._surroundings)
            self._requests.begin(request, self._now)
            self._models.ask(request)

    def _on_result(self, result: SuggestionResult) -> None:
        if not self._session or self.state is State.EDITING:
            return
        if result.request.purpose.is_from_typing:
            self._session.take_fixes(result)
            if self._autocorrect(self._session):
                return
            # Whoever types a trigger presses Tab next, and does not wait for the overlay.
            is_due = self._overlay.is_showing or any(each.origin is Origin.TRIGGER for each in result.own_texts)
            if not is_due and self._requests.hold_if_delayed(result, self._now):
                return
        self._show(result)

    def _autocorrect(self, session: TypingSession) -> bool:
        """Makes the fixes that need no asking, and says whether there were any."""
        if not self._settings.autocorrect or session.snapshot.from_keys:
            return False
        edits = session.fixes.for_autocorrect(session.snapshot)
        if edits:
            self._send(PlannedEdit(EditCause.AUTOCORRECT, session.snapshot, edits, Tally(fixes_accepted=len(edits))))
        return bool(edits)

    def _show(self, result: SuggestionResult) -> None:
        session = self._session
        if not session or not self._requests.is_wanted(result):
            return
        if result.request.purpose.is_from_typing:
            self._overlay.show(present_typing(result, session, self._settings, self._overlay.items), session)
        elif session.review:
            self._actions.show_result_of_review(session, session.review, result)
        else:
            self._overlay.show(present_requested(result, self._settings), session)

    # The user's keys and clicks

    def _on_key_taken(self, chord: Chord) -> None:
        log.debug("%s was taken", NotTyped(chord))
        action = self._use_key(chord)
        log.debug("What became of the key: %s", action)
        if action is KeyAction.GIVE_BACK:
            self._target.give_back(chord)
        else:
            self._target.keep(chord)

    def _use_key(self, chord: Chord) -> KeyAction:
        """Does what the key calls for, and returns what that was."""
        if not self._session:
            return KeyAction.GIVE_BACK
        item = self._overlay.item_for(chord)
        if self.state is State.EDITING:
            action = action_while_editing(chord, self._overlay, self._settings)
        else:
            action = action_while_typing(chord, item, self._session, self._overlay, self._settings)
        if action is KeyAction.WAIT_FOR_EDIT:
            self._waiting_shortcuts.append(chord)
        if action is not KeyAction.ACCEPT:
            self._actions.perform(action, self._session)
            return action
        was_accepted = item and self._actions.accept(self._session, item, chord)
        return action if was_accepted else action_for_unused(chord, self._overlay)

    def _on_click(self, item: Item) -> None:
        if self._session and self.state is not State.EDITING and item in self._overlay.items:
            self._actions.accept(self._session, item, chord=None)

    # Edits

    def _send(self, edit: PlannedEdit) -> None:
        log.debug("Sending an edit of %d places: %s", len(edit.edits), edit.cause)
        self._edit_in_flight = edit
        self._edit_sent_at = self._now
        self._requests.cancel()
        self._target.edit(edit.base.number, edit.edits)

    def _edit_expires_at(self) -> float:
        return self._edit_sent_at + EDIT_TIMEOUT_S if self._edit_in_flight else math.inf

    def _on_edit_ended(self, outcome: EditEnded) -> None:
        edit = self._edit_in_flight.as_read() if self._edit_in_flight else None
        self._edit_in_flight = None
        if edit and edit.is_snippet and outcome.landed:
            self._landed_snippet = LandedSnippet(edit, self._now)
        if not edit or not self._session or self._session.snapshot.field != edit.base.field:
            return
        log.debug("The edit ended after %.0f ms. Landed: %s", (self._now - self._edit_sent_at) * 1000, outcome.landed)
        if edit.cause is EditCause.AUTOCORRECT and not outcome.gave_way_to_typing:
            self._session.fixes.decline(edit.edits)  # Whatever became of it, it is not made again at this place.
        if edit.chord:
            self._overlay.note_accept(edit.chord)  # A second press has waited for the edit, however long that took.
        if outcome.landed:
            self._session.follow_edit(edit, self._now)
            self._view.count(edit.tally)
        elif self._session.review and edit.is_from_review:
            self._session.review = self._session.review.after_refusal(edit.edits)
            self._actions.show_review(self._session, self._session.review)
        else:
            self._overlay.hide(HideReason.EDIT_REFUSED)

    # The end of each step

    def _end_step(self) -> None:
        session = self._session
        if session and not session.snapshot.has_selection:
            shortcuts = dict.fromkeys(useful_shortcuts(session, self._overlay, self._settings), self._shortcuts_until)
            self._taken_keys.update(self._now, shortcuts, self._overlay.wanted_keys())
        else:
            self._taken_keys.update(self._now, shortcuts={}, overlay_keys={})
        if self.state is not self._logged_state:
            log.debug("State: %s, was %s", self.state, self._logged_state)
            self._logged_state = self.state

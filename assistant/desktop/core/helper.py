"""The helper: what every desktop does alike, composed of that desktop's parts."""

import contextlib
import itertools
import time
from collections.abc import Callable
from functools import partial
from typing import assert_never

from assistant import debug
from assistant.debug import NotTyped, log
from assistant.desktop.core.field import Field
from assistant.desktop.core.keystroke_field import KeystrokeField
from assistant.desktop.core.parts import FocusUpdate, Parts, SettingCommand
from assistant.desktop.core.place import Place
from assistant.desktop.core.state_history import StateHistory
from assistant.desktop.core.staying_off import first_reason
from assistant.desktop.core.surroundings_reader import SurroundingsReader
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.text_field import TextField
from assistant.desktop.core.wakeup import Wakeup
from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.edit_failure import EditFailure
from assistant.protocol.messages import (
    Begin,
    CheckFocus,
    Command,
    GiveBackKey,
    HelperMessage,
    KeepKey,
    Listening,
    MakeEdits,
    PasswordFieldSeen,
    ReadField,
    SetDebug,
    SetPaused,
    SwitchApplications,
    TakeKeys,
)
from assistant.protocol.off import Off
from assistant.protocol.reports import EditEnded, FieldRead, KeyTaken
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.switches import ApplicationChoices, Switches
from assistant.settings.chord import Chord


class Helper:
    """The helper process's one main object. It reports the focused field, and carries out the tray's commands.

    The main loop calls `serve`, `handle` and `read_surroundings` in turn, which call on the desktop's parts. The
    parts tell the helper what has happened through its other public methods. They may read its attributes, and never
    set them.

    When the user types a letter, the loop wakes and calls `refresh`. The focus tracker says that the field may have
    changed, so the helper reads it, and reports a snapshot if that differs from the last.
    """

    def __init__(
        self, make_parts: Callable[["Helper"], Parts], send: Callable[[HelperMessage], None], ignores_own_windows: bool
    ) -> None:
        self.send = send
        self.ignores_own_windows = ignores_own_windows
        self.switches = Switches()
        self.has_begun = False
        self.is_paused = False
        # The field that has the keyboard, or why there is none.
        self.field: Field | Off = Off.NO_FIELD
        # The same as the focus tracker found it, before the user's switches had their say.
        self.found_field: Field | Off = Off.NO_FIELD
        self._history = StateHistory()
        self._place = Place(send)
        self._surroundings = SurroundingsReader(send)
        self._password_fields: set[str] = set()
        # The last field behind a switch that has answered whether it is one of those.
        self._asked_if_password: Field | Off | None = None
        # Whether the tray waits for the whole field. An application that waits for a taken key cannot be read.
        self._is_field_wanted = False
        # They start from the clock, so that they go on rising after a restart.
        self._snapshot_numbers = itertools.count(time.monotonic_ns() // 1000)
        self._parts = make_parts(self)

    @property
    def state(self) -> Snapshot | Off | None:
        """What the tray was told last, or None if it must be told anew."""
        return self._history.current

    @property
    def application(self) -> ApplicationIdentity | None:
        """The application that had the focus last, other than ours, if the desktop names it."""
        return self._place.application

    @property
    def choices(self) -> ApplicationChoices:
        """What the user has chosen for that application."""
        return self.switches.choices_for(self.application)

    # Called by the main loop.

    def serve(self, commands: Wakeup) -> None:
        """Waits for the desktop or for a command, and deals with the desktop's news."""
        with self._parts.work_context():
            self._parts.loop.serve(commands)

    def handle(self, command: Command) -> None:
        """Carries out one of the tray's commands."""
        key_taker = self._parts.key_taker
        with self._parts.work_context():
            match command:
                case TakeKeys(seconds):
                    key_taker.take(seconds if isinstance(self.state, Snapshot) else {})
                case KeepKey(chord):
                    key_taker.keep(chord)
                case GiveBackKey(chord):
                    key_taker.give_back(chord)
                case MakeEdits():
                    key_taker.schedule_edits(command)
                case ReadField():
                    self._is_field_wanted = True
                case CheckFocus():
                    self.read_again()
                    self._place.report_if_closed()
                case SetDebug(enabled):
                    debug.set_enabled(enabled)
                    self._history.log_current()
                case Begin() | SetPaused() | SwitchApplications():
                    self._apply_setting(command)
                case _:
                    assert_never(command)
            self._report_whole_field_if_wanted()

    def read_surroundings(self) -> bool:
        """Reads a little of the caret's surroundings, if they are due. Returns whether there is more to read."""
        if not (self._surroundings.has_work and self._can_read()):
            return False
        with self._parts.work_context():
            self._surroundings.take_turn()
        return self._surroundings.has_work

    def close(self) -> None:
        self._parts.key_taker.close()
        self._parts.clean_up()

    # Called by the parts.

    def refresh(self) -> None:
        """Follows the focus, and reports the field if the focus tracker has news of it."""
        if self._can_read() and self._follow_focus():
            self._report_field()

    def read_again(self) -> None:
        """Follows the focus and reads the field, news or none. It is reported if it has changed."""
        if self._can_read():
            self._follow_focus()
            self._report_field()

    def start_afresh(self) -> None:
        """Reports the field even if it has not changed. No edit for an earlier snapshot can land after this."""
        self._history.forget()
        self.read_again()

    def key_taken(self, chord: Chord) -> None:
        """Reports a taken key, after a snapshot that shows every key before it."""
        if not isinstance(self.field, Off):
            self.field.catch_up()
        self.read_again()
        self.send(KeyTaken(chord))

    def focus_left(self) -> None:
        """Reports that the field has lost the keyboard, which ends the leases and any edit that is on its way."""
        self._set_state(Off.PAUSED if self.is_paused else Off.AWAY)

    def application_focused(
        self, application: ApplicationIdentity | None, is_window_open: Callable[[], bool] | None = None
    ) -> None:
        """Reports that the focus has gone to another window. `application` is None if the desktop does not name it.

        `is_window_open` is asked when the focus goes to no application, and before the user is shown the status.
        """
        self.focus_left()
        # The last name is the program's. The window of a web application is named after its site.
        log.debug("Application focused: %s", NotTyped(application.names[-1] if application else ""))
        self._place.enter(application, is_window_open)
        self._history.forget()

    def remember_password_field(self, name: str) -> None:
        """Keeps the assistant off in that field from now on, also after a restart of the helper."""
        if name not in self._password_fields:
            self._password_fields.add(name)
            self.send(PasswordFieldSeen(name))

    def make_edits(self, command: MakeEdits) -> None:
        """Makes the edits if they are still right, and reports the outcome."""
        with debug.timed("The edit"):
            failure = self._try_edits(command)
        if failure:
            self.refuse_edits(failure)
        else:
            log.debug("The edit landed, in %s places", len(command.edits))
            self.send(EditEnded(landed=True))
            self.start_afresh()

    def refuse_edits(self, failure: EditFailure) -> None:
        """Reports that an edit has not landed."""
        log.debug("The edit did not land: %s", failure)
        self.send(EditEnded(landed=False, gave_way_to_typing=failure.gives_way_to_typing))
        self.start_afresh()

    # The steps of those.

    def _apply_setting(self, command: SettingCommand) -> None:
        match command:
            case Begin(password_fields):
                self._password_fields.update(password_fields)
                self.has_begun = True
            case SetPaused(paused):
                self.is_paused = paused
            case SwitchApplications(switches):
                if switches.read_conversation != self.switches.read_conversation:
                    self._surroundings.forget()
                self.switches = switches
        self._parts.focus.prepare_for(command)
        self.read_again()
        if isinstance(command, Begin):
            self.send(Listening())

    def _try_edits(self, command: MakeEdits) -> EditFailure | None:
        base = self._history.find(command.snapshot_number)
        field = self.field
        if base is None:
            return EditFailure.SNAPSHOT_FORGOTTEN
        if isinstance(field, Off):
            return EditFailure.FIELD_IS_OFF
        recheck = partial(self._recheck, field, base, command)
        try:
            if all(map(base.covers, command.edits)):
                return field.edit(command.edits, recheck)
            if isinstance(field, TextField):
                return field.edit_anywhere(command.edits, recheck)
            return EditFailure.OLD_TEXT_MISSING
        except NoAnswer as error:
            log.debug("The edit was interrupted: %s", error)
            return error.failure

    def _recheck(self, field: Field, base: Snapshot, command: MakeEdits) -> Snapshot | EditFailure:
        """Reads the field once more, and returns the new snapshot if the edits are right for it."""
        self._follow_focus()
        now = self._read()
        if isinstance(now, Off):
            return EditFailure.FIELD_IS_OFF
        if self.field is not field:
            return EditFailure.OTHER_FIELD
        if not all(map(now.can_make, command.edits)):
            return EditFailure.BEYOND_CAPACITY
        return now.conflict_with(base, command.edits) or now

    def _report_whole_field_if_wanted(self) -> None:
        if not (self._is_field_wanted and self._can_read()):
            return
        self._is_field_wanted = False
        self.read_again()
        state = self.state
        if not isinstance(state, Snapshot) or isinstance(self.field, Off):
            return
        try:
            with debug.timed("Reading the whole field"):
                self.send(self.field.read_whole(state))
        except NoAnswer as error:
            log.debug("The whole field could not be read: %s", error)
            self.send(FieldRead(None))

    def _can_read(self) -> bool:
        return self.has_begun and not self._parts.is_application_blocked()

    def _follow_focus(self) -> bool:
        """Updates `field`. Returns whether it should be read."""
        try:
            update = self._parts.focus.follow()
        except NoAnswer as error:
            update = FocusUpdate(self._unreadable(error))
        found = Off.PAUSED if self.is_paused else update.field
        field = self._place.admit(found, self.switches)
        if found is not field and found is not self._asked_if_password:
            self._remember_if_password(found)
        self.found_field = found
        is_another = field is not self.field
        self.field = field
        if is_another and field is Off.AWAY:
            self._place.report_if_closed()
        # No event tells of a keystroke field's changes, and reading one asks no application.
        may_have_changed = update.may_have_changed or isinstance(field, KeystrokeField)
        return may_have_changed or is_another or self._place.has_other_sites

    def _remember_if_password(self, field: Field | Off) -> None:
        """A field that a switch keeps us out of is not read. Yet it may be on by the time that it shows its text."""
        with contextlib.suppress(NoAnswer):
            if isinstance(field, TextField) and field.reason_to_stay_off() is Off.PASSWORD:
                self.remember_password_field(field.name)
            self._asked_if_password = field

    def _report_field(self) -> None:
        was_off = isinstance(self.state, Off)
        has_subscribed = self._read_and_set_state()
        has_come_on = was_off and isinstance(self.state, Snapshot)
        # The field may have changed between the read and the start of our listening to it.
        if has_come_on and (has_subscribed or isinstance(self.field, KeystrokeField)):
            self._read_and_set_state()

    def _read_and_set_state(self) -> bool:
        started = time.perf_counter()
        state = self._read()
        return self._set_state(state, read_ms=(time.perf_counter() - started) * 1000)

    def _read(self) -> Snapshot | Off:
        field = self.field
        if not isinstance(self.found_field, Off) and self.found_field.name in self._password_fields:
            field = Off.PASSWORD  # Even while it is set to show its text.
        if off := first_reason(self._parts.facts_before_read(field)):
            return off
        if isinstance(field, Off):
            return field
        try:
            state = field.read(next(self._snapshot_numbers))
        except NoAnswer as error:
            return self._unreadable(error)
        if isinstance(state, Snapshot):
            return first_reason(self._parts.input_facts()) or state
        if state is Off.PASSWORD and field.name:
            self.remember_password_field(field.name)
        return state

    def _unreadable(self, error: NoAnswer) -> Off:
        # Only the first is logged. It may be a password field, and a line for each read would count its keys.
        if self.state is not Off.UNREADABLE:
            log.debug("The application did not answer: %s", error)
        return Off.UNREADABLE

    def _set_state(self, state: Snapshot | Off, read_ms: float = 0.0) -> bool:
        """Adapts the parts to the state, and reports it if it is new. Returns what `FocusTracker.subscribe` does."""
        parts = self._parts
        parts.keyboard.listen(self._needs_typed_keys(state))
        if isinstance(state, Off):
            parts.keyboard.typed_keys.lose_track()
            parts.key_taker.take({})
        has_subscribed = parts.focus.subscribe(state)
        self._surroundings.follow(self.field, state, self.switches.read_conversation)
        has_other_sites = self._place.has_other_sites
        if has_other_sites:
            self._place.report_sites()
        if self._history.advance(state) or has_other_sites:
            self.send(state)
            self._history.log_current(read_ms)
        return has_subscribed

    def _needs_typed_keys(self, state: Snapshot | Off) -> bool:
        if isinstance(self.field, Off) or not self.field.needs_typed_keys:
            return False
        # A terminal's keys are what tells us that its prompt for a password has ended.
        return isinstance(state, Snapshot) or isinstance(self.field, KeystrokeField)

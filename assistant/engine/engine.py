"""The typing state: turns the desktop's reports and the worker's offers into an overlay and edits.

One thread calls every method. `tick` is due at `deadline()`. Each step reads the clock once, so that what it shows, the
keys that it takes and its next deadline all agree.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from assistant.engine import overlay_content
from assistant.engine.overlay_content import Item, OverlayContent, Role
from assistant.engine.overlay_state import OverlayState
from assistant.engine.typing_rules import edits_for, may_take_tab, space_taken_back, typed_between
from assistant.engine.typing_session import TypingSession
from assistant.personal.statistics import Tally
from assistant.protocol.desktop import ApplicationFocused, EditEnded, KeyTaken, Off, Report, Snapshot, TextTarget
from assistant.service.requests import Purpose, SuggestionRequest, SuggestionResult
from assistant.settings.applications import settings_in
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.text.edit import Edit, reversal
from assistant.text.sentences import at_line_start

# Seconds. After this long with no key, the last word is checked too.
PAUSE = 0.6
# A list that the user asked for takes longer to read than one that came by itself.
READING_TIME = 20.0
# The shortcuts are ours for this long after the last sign of life in a field.
SHORTCUT_TIME = 600.0
# After an edit, a browser takes up to this long to show the keys that waited for it.
CATCHING_UP = 0.3
# An edit with no answer by then is given up. The helper's own waits for a stalled field add up to less.
EDIT_TIMEOUT_S = 8.0


@dataclass(frozen=True)
class Status:
    application: str
    off: Off | None

    @property
    def text(self) -> str:
        return self.off.value if self.off else f"On in {self.application}"


class View(Protocol):
    def show(self, strip: OverlayContent | None) -> None: ...

    def set_status(self, status: Status) -> None: ...

    def warn(self, message: str) -> None: ...

    def count(self, tally: Tally) -> None: ...

    def ask_to_pause(self) -> None: ...


class Models(Protocol):
    """Neither method waits. The answer to a question comes back as an event."""

    def ask(self, request: SuggestionRequest) -> None: ...

    def learn(self, text: str, start: int) -> None: ...


@dataclass(frozen=True)
class _SentEdit:
    base: Snapshot
    edits: Sequence[Edit]
    automatic: bool = False
    undoable: bool = True
    # What it adds to the statistics if it lands.
    tally: Tally = Tally()
    chord: Chord | None = None


class Engine:
    def __init__(
        self,
        settings: Settings,
        desktop: TextTarget,
        view: View,
        models: Models,
        add_word: Callable[[str], None],
        clock: Callable[[], float],
    ) -> None:
        self._desktop, self._view = desktop, view
        # The user's settings, and the same with the application's own shortcuts.
        self._chosen = self._settings = settings
        self._application = ""
        self._models, self._add_word, self._clock = models, add_word, clock
        self._now = clock()
        self._display = OverlayState(settings, lambda: self._now, view.show)
        self._run: TypingSession | None = None
        self._sent: _SentEdit | None = None
        self._edit_expires_at = math.inf
        # Our shortcuts that were pressed while an edit was on its way. They act on the text that it leaves.
        self._shortcuts_waiting: list[Chord] = []
        self._just_edited = False
        self._shown_for = ""
        self._asked: SuggestionRequest | None = None
        self._pause_at = math.inf
        # The overlay does not appear before this time, and the offer that waits for it.
        self._quiet_until = -math.inf
        self._waiting: SuggestionResult | None = None
        self._last_tally = Tally()
        self._catching_up_until = -math.inf
        self._shortcuts_until = -math.inf
        self._keys: dict[Chord, float] = {}

    def handle(self, event: Report | SuggestionResult | Item | Settings) -> None:
        """An item is one that the user has clicked."""
        self._now = self._clock()
        match event:
            case Snapshot():
                self._on_snapshot(event)
                while self._shortcuts_waiting and not self._sent:
                    self._on_key(self._shortcuts_waiting.pop(0))
            case Off():
                if event is not Off.PASSWORD:
                    self._learn(leaving=True)
                self._start_run(None)
                if event is not Off.AWAY:
                    self._view.set_status(Status(self._application, event))
            case ApplicationFocused():
                self._configure(self._chosen, event.name)
            case Settings():
                self._configure(event, self._application)
            case KeyTaken():
                if self._on_key(event.chord):
                    self._desktop.keep(event.chord)
                else:
                    self._desktop.give_back(event.chord)
            case EditEnded():
                self._on_edit_ended(event.landed)
            case SuggestionResult():
                self._on_offer(event)
            case Item():
                if event in self._display.items and not self._sent:
                    self._accept(event, None)
            case _:
                self._view.warn(event.message)
        self._update_keys()

    def tick(self) -> None:
        self._now = self._clock()
        if self._sent and self._now >= self._edit_expires_at:
            self._sent = None
            self._start_run(None)  # Whether it landed is not known, so the next snapshot begins afresh.
        self._display.tick()
        if self._waiting and self._now >= self._quiet_until:
            result, self._waiting = self._waiting, None
            self._present(result)
        if self._now >= self._pause_at:
            self._request(Purpose.PAUSE)
        self._update_keys()

    def deadline(self) -> float:
        return min(
            self._pause_at,
            self._display.deadline(),
            self._quiet_until if self._waiting else math.inf,
            self._edit_expires_at if self._sent else math.inf,
        )

    def suggest(self) -> None:
        """Asks for the caret's place, though nothing was typed."""
        self._now = self._clock()
        if self._run and not self._sent and not self._run.snapshot.has_selection:
            self._request(Purpose.TYPING)

    def recover(self, message: str) -> None:
        """After a fault of our own: lets go of the keys and the overlay, and starts afresh at the next key."""
        self._now = self._clock()
        self._sent = None
        self._start_run(None)
        self._update_keys()
        self._view.warn(message)

    def _configure(self, settings: Settings, application: str) -> None:
        self._chosen, self._application = settings, application
        self._settings = self._display.settings = settings_in(settings, application)
        self._display.hide()

    def _start_run(self, snapshot: Snapshot | None) -> None:
        self._run = TypingSession(snapshot) if snapshot else None
        self._shortcuts_waiting = []
        self._asked, self._pause_at, self._just_edited = None, math.inf, False
        self._display.hide()
        self._display.forget_accept()

    def _on_snapshot(self, snapshot: Snapshot) -> None:
        run = self._run
        self._shortcuts_until = self._now + SHORTCUT_TIME
        if not run or run.snapshot.field != snapshot.field:
            self._view.set_status(Status(snapshot.application, None))
        elif self._sent:
            return  # The edit's outcome comes first, and then a new snapshot.
        typed = typed_between(run.snapshot, snapshot) if run else None
        if not run or typed is None:
            self._learn(leaving=True)
            self._start_run(snapshot)
        elif typed or self._just_edited:
            self._just_edited = False
            self._quiet_until = self._now + self._settings.overlay_delay / 1000
            run.typed(snapshot, self._display.words_read(), held_back=self._now < self._catching_up_until)
            self._learn(leaving=False)
            if not typed or not self._follow_up(run, typed):
                self._request(Purpose.TYPING)
        else:
            if snapshot.rectangle != run.snapshot.rectangle:  # On Wayland, it comes apart from the text.
                self._display.move_to(snapshot.rectangle)
            run.snapshot = snapshot

    def _learn(self, leaving: bool) -> None:
        if self._run and (text := self._run.text_to_learn(leaving)) and self._settings.learning:
            self._models.learn(*text)

    def _follow_up(self, run: TypingSession, typed: int) -> bool:
        """Makes the edit that the first key after one of ours may call for."""
        space, deleted = run.own_space, run.after_automatic_fix
        run.own_space, run.after_automatic_fix = None, ""
        self._display.forget_accept()
        if space is not None:  # The space now parts two words, or is gone, so an undo leaves it alone.
            run.undoing = [Edit(edit.start, edit.old.rstrip(" "), edit.new) for edit in run.undoing]
        if at_line_start(run.snapshot.before):
            self._display.hide()
        if space is not None and (edit := space_taken_back(run.snapshot, space)):
            unsaved = Tally(keys_saved=-min(1, self._last_tally.keys_saved))
            self._send(_SentEdit(run.snapshot, [edit], undoable=False, tally=unsaved))
        elif typed == -1 and deleted:
            self._undo(run, [Edit(run.snapshot.caret, "", deleted)])
        return self._sent is not None

    def _request(self, purpose: Purpose) -> None:
        self._pause_at = math.inf
        if run := self._run:
            if purpose is Purpose.TYPING and not run.snapshot.before[-1:].isspace():
                self._pause_at = self._now + PAUSE
            self._asked = run.request(purpose)
            self._models.ask(self._asked)

    def _on_offer(self, result: SuggestionResult) -> None:
        run, purpose = self._run, result.request.purpose
        if not run or self._sent:
            return
        if purpose in (Purpose.TYPING, Purpose.PAUSE):
            run.take_fixes(result)
            if self._settings.autocorrect and not run.snapshot.from_keys and (edits := run.sure_fixes()):
                run.decline(edits)  # Whatever becomes of it, it is not made again at this place.
                self._send(_SentEdit(run.snapshot, edits, automatic=True, tally=Tally(fixes_accepted=len(edits))))
                return
            if not self._display.items and self._now < self._quiet_until:
                self._waiting = result
                return
        self._present(result)

    def _present(self, result: SuggestionResult) -> None:
        if not (run := self._run) or result.request is not self._asked:
            return
        snapshot, purpose = run.snapshot, result.request.purpose
        self._shown_for = snapshot.before
        if purpose in (Purpose.TYPING, Purpose.PAUSE):
            fixes = [fix.edit for fix in run.open_fixes()[-1:]]
            word_item = partial(overlay_content.word_item, noted=self._settings.show_probabilities)
            items = [*map(overlay_content.fix_item, fixes), *map(word_item, result.words, result.probabilities)]
            items += [overlay_content.phrase_item(result.phrase)] if result.phrase else []
            items += [overlay_content.add_word_item(edit) for edit in fixes if run.is_unknown(edit)]
            finished = result.finished and not (fixes and fixes[0].end == snapshot.caret)
            self._display.show(items, snapshot.rectangle, may_take_tab(snapshot, finished), self._settings.idle_seconds)
        else:
            items = _requested_items(result)
            seconds: float = self._settings.idle_seconds
            seconds = max(seconds, READING_TIME) if seconds and items[0].role is not Role.NOTE else seconds
            self._display.show(items, snapshot.rectangle, snapshot.multi_line, seconds, eager=True)

    def _on_key(self, chord: Chord) -> bool:
        """Returns whether the key was meant for us."""
        run, settings, display = self._run, self._settings, self._display
        if not run:
            return False
        if chord == settings.key_pause:
            self._view.ask_to_pause()
            return True
        if self._sent and chord in (settings.key_undo, settings.key_fix_sentence, settings.key_spellings):
            self._shortcuts_waiting.append(chord)
            return True
        if self._sent:
            return display.lingers(chord) or chord.modifiers != ()
        if item := display.item_for(chord):
            typed_on = run.snapshot.before != self._shown_for
            if typed_on and chord == Chord("Tab") and not may_take_tab(run.snapshot, finished=False):
                return display.lingers(chord)
            return self._accept(item, chord) or display.lingers(chord)
        if chord == settings.key_dismiss and display.items:
            run.decline([edit for item in display.items if item.role is Role.FIX for edit in item.edits])
            self._asked, self._pause_at = None, math.inf
            display.hide()
        elif chord in (settings.key_fix_sentence, settings.key_spellings):
            self._request(Purpose.SENTENCE if chord == settings.key_fix_sentence else Purpose.SPELLINGS)
        elif chord == settings.key_undo:
            return self._undo(run, [])
        else:
            return display.lingers(chord)
        return True

    def _accept(self, item: Item, chord: Chord | None) -> bool:
        run = self._run
        if not run or not (edits := edits_for(item, run.snapshot)):
            return False
        if item.role is Role.ADD_WORD:
            self._add_word(item.edits[0].old)
            run.decline(item.edits)
            self._request(Purpose.TYPING)
        else:
            self._send(_SentEdit(run.snapshot, edits, tally=_tally_of(item, edits), chord=chord))
        self._display.accepted(chord)
        return True

    def _undo(self, run: TypingSession, also: list[Edit]) -> bool:
        if not run.undoing or not all(map(run.snapshot.holds, run.undoing)):
            return False
        last = self._last_tally
        undone = Tally(-last.keys_saved, -last.words_accepted, fixes_undone=last.fixes_accepted)
        self._send(_SentEdit(run.snapshot, [*run.undoing, *also], undoable=False, tally=undone))
        run.undoing = ()
        return True

    def _send(self, sent: _SentEdit) -> None:
        self._sent, self._asked, self._pause_at = sent, None, math.inf
        self._edit_expires_at = self._now + EDIT_TIMEOUT_S
        self._desktop.edit(sent.base.number, sent.edits)

    def _on_edit_ended(self, landed: bool) -> None:
        run, sent, self._sent = self._run, self._sent, None
        if not run or not sent or run.snapshot.field != sent.base.field:
            return
        if sent.chord:
            self._display.accepted(sent.chord)  # A second press has waited for the edit, however long that took.
        if not landed:
            self._display.hide()
            return
        run.edited(sent.base, sent.edits)
        self._just_edited, self._catching_up_until = True, self._now + CATCHING_UP
        self._last_tally = sent.tally if sent.undoable else self._last_tally + sent.tally
        self._view.count(sent.tally)
        last = max(sent.edits)
        if sent.undoable:
            run.undoing = reversal(sent.edits)
            run.own_space = run.snapshot.caret - 1 if last.new.endswith(" ") else None
            behind = sent.base.since(last.end)
            run.after_automatic_fix = behind[-1] if sent.automatic and not any(map(str.isalpha, behind)) else ""
        else:
            # What an undo has put back is what the user wants there.
            run.decline([Edit(edit.start, edit.old.rstrip(" "), "") for edit in reversal(sent.edits)])
            run.own_space, run.after_automatic_fix = None, ""

    def _update_keys(self) -> None:
        run, settings = self._run, self._settings
        keys = {}
        if run and not run.snapshot.has_selection:
            shortcuts = [settings.key_pause]
            if self._display.items or not run.snapshot.from_keys:  # A shell has its own use for these.
                shortcuts += [settings.key_fix_sentence, settings.key_spellings]
            if run.undoing and all(map(run.snapshot.holds, run.undoing)):
                shortcuts.append(settings.key_undo)
            keys = dict.fromkeys(filter(None, shortcuts), self._shortcuts_until) | self._display.keys()
        if keys != self._keys:
            self._keys = keys
            self._desktop.take_keys({chord: until - self._now for chord, until in keys.items()})


def _tally_of(item: Item, edits: Sequence[Edit]) -> Tally:
    if item.role is Role.FIX:
        return Tally(fixes_accepted=len(edits))
    return Tally(max(0, len(edits[0].new) - len(edits[0].old) - 1), len(edits[0].new.split()))


def _requested_items(result: SuggestionResult) -> list[Item]:
    if result.request.purpose is Purpose.SPELLINGS:
        items = list(map(overlay_content.spelling_item, result.words)) or [
            overlay_content.note_item("No other spelling")
        ]
        return items + list(map(overlay_content.add_word_item, result.unknown))
    if not result.fixes:
        return [overlay_content.note_item("Nothing to fix")]
    return [overlay_content.sentence_item(result.request.snapshot, result.checked, [fix.edit for fix in result.fixes])]

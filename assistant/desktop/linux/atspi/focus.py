"""Follows the focus inside a window by AT-SPI's signals. Each desktop says which window has the keyboard."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Protocol, TypeVar

from assistant.debug import log
from assistant.desktop.core.field import Field
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.staying_off import Facts, is_terminal, reason_to_stay_off
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.text_field import TextField
from assistant.desktop.linux.atspi.ancestry import parent_of
from assistant.desktop.linux.atspi.application import WindowApplication, toolkit_of
from assistant.desktop.linux.atspi.bus import ANSWERED, AccessibilityBus, Accessible, AtspiSignal
from assistant.desktop.linux.atspi.kinds import EDITABLE, FOCUSED, FieldKind, kind_of, states_of
from assistant.desktop.linux.atspi.libreoffice import wake_paragraph_in
from assistant.desktop.linux.atspi.presence import WindowPresence
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.program import COMMAND
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot
from assistant.settings.applications import Quirks, quirks_of
from assistant.settings.values import application_key

# A field may get the focus before it can be edited, has grown to its size, or is joined to its page.
_TRANSIENT_REASONS = (Off.NO_FIELD, Off.CANVAS, Off.UNREADABLE)
_TEXT_SIGNALS = ("TextChanged", "TextSelectionChanged")
# How far above the paragraph that has its caret a web editor is looked for.
_MOST_PARAGRAPH_LEVELS = 8


class Window(Protocol):
    """A desktop's window, of which only the application is needed here."""

    name: str
    process: int


W = TypeVar("W", bound=Window)
W_contra = TypeVar("W_contra", bound=Window, contravariant=True)


class FieldFactory(Protocol[W_contra]):
    """The part that makes a desktop's two kinds of field."""

    def text_field(self, text: AtspiText, kind: FieldKind, window: W_contra) -> TextField[AtspiText]: ...

    def keystroke_field(self, window: W_contra, is_terminal: bool) -> Field: ...


@dataclass(frozen=True)
class _Focused:
    """The object that has the focus, and the field that was made for it."""

    target: Accessible
    kind: FieldKind
    field: TextField[AtspiText]

    @property
    def read_targets(self) -> tuple[Accessible, ...]:
        """The objects whose text is read: in a web editor, the caret's paragraph and its spans."""
        return self.field.text.parts if self.field.text else (self.target,)


class _Subscription(NamedTuple):
    """The signals that we receive."""

    text_of: tuple[Accessible, ...]
    focus: bool


class AtspiFocus(Generic[W]):
    """The focused field in the window that has the keyboard.

    Only the first window is searched for its field, and one whose application joins the bus late. Any other field
    makes itself known by a signal: it gets the focus, or its caret moves. It is judged once by `kind_of`, and kept
    until a signal says that it has lost the focus.

    `is_open` tells whether a window that had the keyboard is still open. Without it, the accessibility bus is asked.
    """

    def __init__(
        self, helper: Helper, bus: AccessibilityBus, fields: FieldFactory[W], is_open: Callable[[W], bool] | None = None
    ) -> None:
        self.window: W | None = None
        self._helper = helper
        self._bus = bus
        self._fields = fields
        self._is_open = is_open
        self._presence: WindowPresence | None = None
        # None while no window has the keyboard, or one of ours that is to be ignored.
        self._application: WindowApplication | None = None
        self._focused: _Focused | None = None
        self._keystroke_field: Field | None = None
        self._subscription = _Subscription(text_of=(), focus=False)
        self._is_first_window = True

    def field(self) -> Field | Off:
        """Returns the field that has the keyboard, or why there is none. This asks no application."""
        application = self._application
        if self.window is None or application is None:
            return Off.AWAY
        facts = self._facts_of(application)
        if off := reason_to_stay_off(facts):
            return off
        focused = self._focused
        if focused is None and application.is_on_bus:
            return Off.NO_FIELD
        # A terminal's own widget gives us no line to edit, so it counts as sharing no text.
        if focused and not (focused.kind.off is Off.INNER_TERMINAL and is_terminal(application.names)):
            return focused.field
        needs_flag = quirks_of(application.names).needs_flag
        if off := reason_to_stay_off(replace(facts, shares_text=False, shares_text_after_restart=needs_flag)):
            return off
        if self._keystroke_field is None:
            self._keystroke_field = self._fields.keystroke_field(self.window, is_terminal(application.names))
        return self._keystroke_field

    def subscribe(self, state: Snapshot | Off) -> bool:
        """Chooses the signals to receive, as `FocusTracker.subscribe` does. Those with text come only while on."""
        focused = self._focused
        # One read may fail under a fast typist. GTK 4.18 reports no moving caret, so only its text brings the next.
        was_read = state is Off.UNREADABLE and bool(self._subscription.text_of)
        is_read = (isinstance(state, Snapshot) or was_read) and focused is not None and not focused.kind.off
        wanted = _Subscription(focused.read_targets if focused and is_read else (), not self._helper.is_paused)
        if wanted == self._subscription:
            return False
        self._subscription = wanted
        self._bus.listen(wanted.text_of, wanted.focus)
        return True

    def follow_window(self, window: W | None) -> bool:
        """Takes the window that has the keyboard. Returns whether it is another one."""
        if window is self.window:
            return False
        self.window = window
        self._application = None
        if window and not self._is_ignored(window.name):
            self._application = WindowApplication(self._bus, window.name, window.process)
        self._focused = None
        self._keystroke_field = None
        self.wake_application()
        if self._is_first_window and self._application:
            self._consider_found(self._application.find_field())
        self._is_first_window = False
        return True

    def report_window(self) -> None:
        """Tells the helper of the window's application, unless it is ours."""
        window = self.window
        if window and self._application:
            self._watch_active_frame()
            self._helper.application_focused(self._application.identity, lambda: self._is_still_open(window))

    def follow(self, signal: AtspiSignal) -> bool:
        """Deals with one signal. Returns whether the field may read otherwise now."""
        is_focus_change = signal.member == "StateChanged"
        if signal.member in ("ChildrenChanged", ANSWERED):
            return self._search_if_due(signal)
        if signal.member == "Activate":
            self.wake_application(signal.source.application)
            self._watch_active_frame()  # It may be another window of the same application.
            return True
        if signal.member == "Deactivate" or (is_focus_change and not signal.detail):
            return self._drop_field_if_left(signal)
        old = self._focused
        is_from_field = old is not None and signal.source in (old.target, *old.read_targets)
        if old and is_from_field and not is_focus_change and old.kind.off not in _TRANSIENT_REASONS:
            return True
        if old and not is_from_field and signal.member in _TEXT_SIGNALS:
            return True  # It is the last field's, which may go on claiming the focus, as a cell under the formula bar.
        # A moving caret also shows us a field that had the focus before we started.
        has_changed = self._consider(signal.source, got_focus=is_focus_change)
        return has_changed or (old is not None and signal.source.bus_name == old.target.bus_name)

    def wake_application(self, activated: Accessible | None = None) -> None:
        """Has the window's application share its fields, unless we stay off there. See `WindowApplication.wake`."""
        if self._application and not reason_to_stay_off(self._facts_of(self._application)):
            self._application.wake(activated)

    def _search_if_due(self, signal: AtspiSignal) -> bool:
        """Deals with the news that an application has answered, or has joined the bus. GTK 4 joins late."""
        application = self._application
        if application is None:
            return False
        if signal.member == ANSWERED:
            return not self._focused and self._consider_found(application.find_silent_field(signal.source))
        if application.is_on_bus:
            return False
        self.wake_application()
        self._consider_found(application.find_field())
        return application.is_on_bus

    def _consider_found(self, target: Accessible | None) -> bool:
        return target is not None and self._consider(target, got_focus=True)

    def _watch_active_frame(self) -> None:
        if self.window and self._application and not self._is_open:
            self._presence = WindowPresence(self._bus, self.window.process)

    def _is_still_open(self, window: W) -> bool:
        if self._is_open:
            return self._is_open(window)
        return self._presence is not None and self._presence.is_open()

    def _is_ignored(self, application: str) -> bool:
        return self._helper.ignores_own_windows and application_key(application) == COMMAND

    def _facts_of(self, application: WindowApplication) -> Facts:
        return Facts(
            application_names=application.names, choices=self._helper.switches.choices_for(application.identity)
        )

    def _drop_field_if_left(self, signal: AtspiSignal) -> bool:
        if self._focused is None:
            return False
        target = self._focused.target
        is_its_window = signal.member == "Deactivate" and signal.source.bus_name == target.bus_name
        if not is_its_window and (signal.source != target or self._has_focus_under_list()):
            return False
        self._focused = None
        return True

    def _has_focus_under_list(self) -> bool:
        """Whether the field still has the keys, while signals tell of the items in its list of completions."""
        text = self._focused.field.text if self._focused else None
        if text is None or not text.quirks.lists_claim_focus:
            return False
        try:
            return bool(states_of(self._bus, text.target) & FOCUSED)
        except NoAnswer:
            return False

    def _consider(self, source: Accessible, got_focus: bool) -> bool:
        """Makes a signal's source the focused field, if it is that. Returns whether the field may be another now."""
        window = self.window
        application = self._application
        if window is None or application is None:
            return False
        old = self._focused
        is_beside_field = old is not None and source != old.target and source.bus_name == old.target.bus_name
        if is_beside_field and self._has_focus_under_list():
            return False
        try:
            if got_focus and quirks_of(application.names).has_formula_bar:
                paragraph = wake_paragraph_in(self._bus, source)
                if old and paragraph and paragraph != old.target:
                    self._focused = None
                    return True
            return self._adopt(source, window, application)
        except NoAnswer as error:
            # A caret's move is not logged: it may be a password field's, and the lines would count its keys.
            if got_focus:
                log.debug("The focused object could not be judged: %s", error)
                self._focused = None
            return True

    def _adopt(self, target: Accessible, window: W, application: WindowApplication) -> bool:
        bus = self._bus
        states = states_of(bus, target)
        if not states & (FOCUSED | EDITABLE):
            return False
        name = str(bus.get(target.application, "Accessible.Name"))
        quirks = quirks_of([*application.names, name], toolkit_of(bus, target.application))
        if quirks.has_web_engine and not self._focused:
            target, states = self._editor_around(target, states)
        if self._is_ignored(name) or not self._has_focus(states, quirks):
            return False
        if quirks.keeps_focus and not application.may_own(target):
            return False
        application.is_on_bus = True  # Even if the field cannot be judged: its keys must not be followed in its place.
        kind = kind_of(bus, target, quirks)
        if kind.off is Off.NO_FIELD and self._focused and states_of(bus, self._focused.target) & FOCUSED:
            return False  # LibreOffice says that the panes around a field have the focus too.
        field = self._fields.text_field(AtspiText(bus, target, quirks), kind, window)
        self._focused = _Focused(target, kind, field)
        application.names = [*application.identity.names, name]
        if self._presence and kind.frame and self._presence.frames != {kind.frame}:
            self._watch_active_frame()  # GTK 4 does not say when another of its windows becomes active.
        return True

    def _editor_around(self, target: Accessible, states: int) -> tuple[Accessible, int]:
        """Returns the focused editor and its states. A web editor's caret moves in one of its paragraphs."""
        for _ in range(_MOST_PARAGRAPH_LEVELS):
            if states & FOCUSED or not states & EDITABLE:
                break
            target = parent_of(self._bus, target)
            states = states_of(self._bus, target)
        return target, states

    def _has_focus(self, states: int, quirks: Quirks) -> bool:
        # Where any entry may be a password's, one that does not claim the focus also counts, if no other field does.
        return bool(states & FOCUSED) or (quirks.hides_passwords and not self._focused)

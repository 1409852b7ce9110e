"""Our side of KWin's input method protocol: when we have the keys, and how each gets to the application."""

from collections.abc import Callable

from jeepney import MessageFlag, Properties
from jeepney.io.blocking import open_dbus_connection

from assistant.desktop.kde.kwin import VIRTUAL_KEYBOARD
from assistant.desktop.kde.relay import writing
from assistant.desktop.kde.relay.context import Context, GrabbedKey, KeyState
from assistant.desktop.kde.relay.wayland import Arguments, WaylandConnection
from assistant.desktop.linux.dbus import waiting_messages
from assistant.desktop.linux.keys import MASK_BY_KEYSYM
from assistant.protocol.off import Off

# zwp_input_method_v1's events.
_ACTIVATE = 0
_DEACTIVATE = 1
_OFF_BY_PURPOSE = {
    5: Off.ADDRESS,  # url
    6: Off.ADDRESS,  # email
    8: Off.PASSWORD,  # password
    12: Off.INNER_TERMINAL,  # terminal
}
# A field's hints that its text is hidden, and that nothing typed there may be kept. KWin 6.3 sends the second as
# "lowercase", which no field for prose has.
_SECRET_HINTS = 0x40 | 0x80 | 0x8


class InputMethod:
    """The contexts that KWin gives us, one after another, and the keys that are on their way through them.

    KWin makes a context when an application says that a field has the focus, and also when we ask for one. That is
    how keys are had from an application with no text input. Ending the context is the only way to end its grab.

    A key that is sent to a context that has just ended is dropped. So each is kept until KWin has confirmed it, and
    is sent again through the next context if the end came first.
    """

    def __init__(self, wayland: WaylandConnection, on_key: Callable[[GrabbedKey], None]) -> None:
        self.context: Context | None = None
        # How many contexts have ended.
        self.departures = 0
        self._wayland = wayland
        self._on_key = on_key
        self._session_bus = open_dbus_connection("SESSION")
        self._unsent: list[GrabbedKey] = []
        self._unconfirmed: list[GrabbedKey] = []
        self._modifier_keys_down: list[int] = []
        # Whether we have asked KWin to begin or end a context, and it has yet to.
        self._has_asked_kwin = False
        self._set_active(False)  # An earlier relay may have died with its grab on.
        wayland.bind("zwp_input_method_v1", self._on_event)

    @property
    def reason_to_stay_off(self) -> Off | None:
        """What the focused field's own account of itself calls for."""
        content_type = self.context.content_type if self.context else None
        if not content_type:
            return None
        by_purpose = _OFF_BY_PURPOSE.get(content_type.purpose)
        if by_purpose is not Off.PASSWORD and content_type.hints & _SECRET_HINTS:
            return Off.UNKNOWN_KIND
        return by_purpose

    @property
    def is_purpose_known(self) -> bool:
        return self.context is not None and self.context.content_type is not None

    @property
    def may_show_keys(self) -> bool:
        """Whether the field has said what it is, and that is no secret."""
        return self.is_purpose_known and self.reason_to_stay_off not in (Off.PASSWORD, Off.UNKNOWN_KIND)

    @property
    def has_keys(self) -> bool:
        return self.context is not None and self.context.has_keys

    @property
    def is_delivering(self) -> bool:
        return bool(self._unsent or self._unconfirmed)

    def read_events(self) -> None:
        self._wayland.dispatch()
        if self.context:
            self.context.hand_over_key()

    def deliver(self, key: GrabbedKey) -> None:
        """Has the key go on to the application, at the next `advance`."""
        self._unsent.append(key)

    def advance(self, wants_keys: bool) -> None:
        """Takes the next step towards having the keys, if they are wanted, and sends those that wait."""
        context = self.context
        if not context:
            if wants_keys or self._unsent:
                self._ask_kwin(active=True)
        elif context.has_keys:
            self._send_keys(context)
            if context.modifiers.must_be_set:
                context.set_modifiers(context.modifiers.present)
        elif not context.has_asked_for_keys and (self._unsent or (wants_keys and self.may_show_keys)):
            context.grab()

    def write(self, text: str, backspaces: int, on_done: Callable[[bool], None]) -> None:
        """Types into the focused field. `on_done` is told whether it was all sent, or else none of it."""
        context = self.context
        if not (context and context.has_keys and self.may_show_keys):
            on_done(False)
            return
        self._send_keys(context)
        was_sent = writing.write(context, text, backspaces, self._modifier_keys_down)
        self._wayland.sync(lambda: on_done(was_sent and self.context is context))

    def tap_control(self) -> None:
        if self.context and self.context.has_keys:
            self._send_keys(self.context)
            writing.tap_control(self.context)

    def end_context(self) -> None:
        """Asks KWin to end the context, so that keys go straight to the application again."""
        self._ask_kwin(active=False)

    def _ask_kwin(self, active: bool) -> None:
        if not self._has_asked_kwin:
            self._has_asked_kwin = True
            self._set_active(active)

    def _set_active(self, active: bool) -> None:
        """This never waits for an answer: KWin does nothing else while it waits for us to end."""
        request = Properties(VIRTUAL_KEYBOARD).set("active", "b", active)
        request.header.flags |= MessageFlag.no_reply_expected
        self._session_bus.send(request)
        for _ in waiting_messages(self._session_bus):
            pass  # Nothing else reads what the bus sends us.

    def _send_keys(self, context: Context) -> None:
        keys = self._unsent
        if not keys:
            return
        self._unsent = []
        self._unconfirmed += keys
        for key in keys:
            if key.is_press and not key.is_modifier:
                context.set_modifiers(key.modifiers)
            context.send_key(key.code, key.state)
            if key.context is context:
                self._follow_modifier_key(key)
            elif key.is_press:
                # Its release may have gone straight to the application between the two grabs.
                context.send_key(key.code, KeyState.RELEASED)

        def confirm() -> None:
            if self.context is context:
                del self._unconfirmed[: len(keys)]

        self._wayland.sync(confirm)

    def _follow_modifier_key(self, key: GrabbedKey) -> None:
        """The key's own mask also shows which have come up unseen, as Alt does after Alt+Tab."""
        is_none_down = not key.modifiers.depressed
        others = [code for code in self._modifier_keys_down if code != key.code]
        self._modifier_keys_down = [] if is_none_down else others
        if key.is_press and key.keysym in MASK_BY_KEYSYM:
            self._modifier_keys_down.append(key.code)

    def _on_event(self, opcode: int, arguments: Arguments) -> None:
        self._has_asked_kwin = False
        if opcode == _ACTIVATE:
            self.context = Context(self._wayland, arguments.number(), self._on_key)
        elif opcode == _DEACTIVATE and self.context:
            self.context.destroy()
            self.context = None
            self.departures += 1
            self._unsent = self._unconfirmed + self._unsent
            self._unconfirmed = []
            self._modifier_keys_down = []

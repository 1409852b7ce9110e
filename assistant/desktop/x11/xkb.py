"""The few requests and events of X11's XKB and XInput extensions that python-xlib lacks.

XKB tells the keyboard's state and its changes of layout. XInput's raw events tell of every key and click, whichever
window gets it. The structures follow XKBproto.h and XI2proto.h, with padding in the place of the fields that we skip.
"""

from typing import Any, NamedTuple

from Xlib.ext import xinput
from Xlib.protocol import rq

# Kinds of XKB event.
_NEW_KEYBOARD_NOTIFY = 0
_MAP_NOTIFY = 1
STATE_NOTIFY = 2
_LAYOUT_EVENTS_MASK = 1 << _NEW_KEYBOARD_NOTIFY | 1 << _MAP_NOTIFY
_STATE_EVENTS_MASK = 1 << STATE_NOTIFY
_ALL_MAP_PARTS = 0xFF
_CORE_KEYBOARD = 0x100
_RAW_EVENTS = (xinput.RawKeyPress, xinput.RawKeyRelease, xinput.RawButtonPress)
_RAW_EVENTS_MASK = sum(1 << kind for kind in _RAW_EVENTS)


class KeyboardState(NamedTuple):
    """The mask of the modifiers in effect, and the group: which of the user's layouts is on, from 0 to 3."""

    modifiers: int
    group: int


def _request_struct(minor_opcode: int, *fields: Any) -> Any:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(minor_opcode), rq.RequestLength(), *fields)


def _reply_struct(*fields: Any) -> Any:
    return rq.Struct(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength(), *fields)


class _UseExtension(rq.ReplyRequest):  # type: ignore[misc]
    """XkbUseExtension, which must come before any other XKB request."""

    _request = _request_struct(0, rq.Card16("major"), rq.Card16("minor"))
    _reply = _reply_struct(rq.Pad(24))


class _SelectEvents(rq.Request):  # type: ignore[misc]
    """XkbSelectEvents, which turns kinds of XKB event on and off."""

    _request = _request_struct(1, *map(rq.Card16, ("device", "which", "clear", "select_all", "affect_map", "map")))


class _GetState(rq.ReplyRequest):  # type: ignore[misc]
    """XkbGetState, for the modifiers and the group."""

    _request = _request_struct(4, rq.Card16("device"), rq.Pad(2))
    _reply = _reply_struct(rq.Card8("modifiers"), rq.Pad(3), rq.Card8("group"), rq.Pad(19))


class _GetControls(rq.ReplyRequest):  # type: ignore[misc]
    """XkbGetControls, for the time until a held key repeats."""

    _request = _request_struct(6, rq.Card16("device"), rq.Pad(2))
    _reply = _reply_struct(rq.Pad(12), rq.Card16("repeat_delay_ms"), rq.Pad(70))


class XkbEvent(rq.Event):  # type: ignore[misc]
    """Any XKB event. `modifiers` and `group` have a meaning only where `kind` is STATE_NOTIFY."""

    _code = None
    _fields = rq.Struct(
        rq.Card8("type"),
        rq.Card8("kind"),
        rq.Card16("sequence_number"),
        rq.Pad(5),
        rq.Card8("modifiers"),
        rq.Pad(3),
        rq.Card8("group"),
        rq.Pad(18),
    )


class KeyboardExtensions:
    """XKB and XInput 2, set up on one connection to the X server."""

    def __init__(self, display: Any) -> None:
        self._display = display
        xkb = display.query_extension("XKEYBOARD")
        xinput_opcode = display.query_extension(xinput.extname).major_opcode
        self._keyboard_fields = {"display": display.display, "opcode": xkb.major_opcode, "device": _CORE_KEYBOARD}
        _UseExtension(display=display.display, opcode=xkb.major_opcode, major=1, minor=0)
        display.display.add_extension_event(xkb.first_event, XkbEvent)  # The public way registers a copy of the class.
        # From version 2.1 on, raw events keep coming while a key is grabbed.
        xinput.XIQueryVersion(display=display.display, opcode=xinput_opcode, major_version=2, minor_version=2)
        for kind in _RAW_EVENTS:
            display.ge_add_event_data(xinput_opcode, kind, rq.Struct(rq.Pad(2), rq.Card32("time"), rq.Card32("detail")))
        self.select_input_events(False)

    def select_input_events(self, on: bool) -> None:
        """Starts or stops the events for keys, clicks and modifiers. Those for a change of layout always come."""
        all_events = _LAYOUT_EVENTS_MASK | _STATE_EVENTS_MASK
        selected = all_events if on else _LAYOUT_EVENTS_MASK
        _SelectEvents(
            **self._keyboard_fields,
            which=all_events,
            clear=all_events & ~selected,
            select_all=selected,
            affect_map=_ALL_MAP_PARTS,
            map=_ALL_MAP_PARTS,
        )
        raw_events = _RAW_EVENTS_MASK if on else 0
        self._display.screen().root.xinput_select_events([(xinput.AllMasterDevices, raw_events)])

    def state(self) -> KeyboardState:
        reply = _GetState(**self._keyboard_fields)
        return KeyboardState(reply.modifiers, reply.group)

    def repeat_delay_s(self) -> float:
        """Returns how long a key must be held before it starts to repeat."""
        return float(_GetControls(**self._keyboard_fields).repeat_delay_ms) / 1000

"""The few requests and events of the XKB and XInput extensions that python-xlib lacks."""

from typing import Any, NamedTuple

from Xlib.ext import xinput
from Xlib.protocol import rq

_CORE_KEYBOARD = 0x100
_NEW_KEYBOARD, _NEW_MAP, NEW_STATE = 0, 1, 2
_RAW_EVENTS = (xinput.RawKeyPress, xinput.RawKeyRelease, xinput.RawButtonPress)


class KeyboardState(NamedTuple):
    modifiers: int
    group: int


def _head(minor: int, *fields: Any) -> Any:
    return rq.Struct(rq.Card8("opcode"), rq.Opcode(minor), rq.RequestLength(), *fields)


def _answer(*fields: Any) -> Any:
    return rq.Struct(rq.ReplyCode(), rq.Pad(1), rq.Card16("sequence_number"), rq.ReplyLength(), *fields)


class _UseExtension(rq.ReplyRequest):  # type: ignore[misc]
    _request = _head(0, rq.Card16("major"), rq.Card16("minor"))
    _reply = _answer(rq.Pad(24))


class _SelectEvents(rq.Request):  # type: ignore[misc]
    _request = _head(1, *map(rq.Card16, ("device", "which", "clear", "select_all", "affect_map", "map")))


class _GetState(rq.ReplyRequest):  # type: ignore[misc]
    _request = _head(4, rq.Card16("device"), rq.Pad(2))
    _reply = _answer(rq.Card8("modifiers"), rq.Pad(3), rq.Card8("group"), rq.Pad(19))


class _GetControls(rq.ReplyRequest):  # type: ignore[misc]
    _request = _head(6, rq.Card16("device"), rq.Pad(2))
    _reply = _answer(rq.Pad(12), rq.Card16("repeat_delay"), rq.Pad(70))


class Notice(rq.Event):  # type: ignore[misc]
    """Any XKB event. `modifiers` and `group` have a meaning where `kind` is NEW_STATE."""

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


class Extensions:
    def __init__(self, display: Any) -> None:
        self._display = display
        xkb, raw = display.query_extension("XKEYBOARD"), display.query_extension(xinput.extname).major_opcode
        self._to_keyboard = {"display": display.display, "opcode": xkb.major_opcode, "device": _CORE_KEYBOARD}
        _UseExtension(display=display.display, opcode=xkb.major_opcode, major=1, minor=0)
        display.display.add_extension_event(xkb.first_event, Notice)  # The public way registers a copy of the class.
        # From version 2.1 on, raw events keep coming while a key is grabbed.
        xinput.XIQueryVersion(display=display.display, opcode=raw, major_version=2, minor_version=2)
        for kind in _RAW_EVENTS:
            display.ge_add_event_data(raw, kind, rq.Struct(rq.Pad(2), rq.Card32("time"), rq.Card32("detail")))
        self.hear_keys(False)

    def hear_keys(self, on: bool) -> None:
        """Changes of the layout are always heard."""
        maps, states = 1 << _NEW_KEYBOARD | 1 << _NEW_MAP, 1 << NEW_STATE
        _SelectEvents(
            **self._to_keyboard,
            which=maps | states,
            clear=states * (not on),
            select_all=maps | states * on,
            affect_map=0xFF,
            map=0xFF,
        )
        mask = sum(1 << kind for kind in _RAW_EVENTS) * on
        self._display.screen().root.xinput_select_events([(xinput.AllMasterDevices, mask)])

    def state(self) -> KeyboardState:
        answer = _GetState(**self._to_keyboard)
        return KeyboardState(answer.modifiers, answer.group)

    def repeat_delay(self) -> float:
        return float(_GetControls(**self._to_keyboard).repeat_delay) / 1000

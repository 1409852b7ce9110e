"""A stand-in for pyobjc and pynput, with the shapes that their metadata gives. It tests our logic, and no more."""

import contextlib
import copy
import queue
import threading
import time
from dataclasses import dataclass, field
from types import SimpleNamespace

from tests.desktop.fakes.field import Form
from tests.desktop.fakes.mac_editor import WebEditor

DOWN = 10
UP = 11
FLAGS_CHANGED = 12
DISABLED = 0xFFFFFFFE
MOUSE_DOWN = 1
MOUSE_UP = 2
MASKS = {"shift": 1 << 17, "ctrl": 1 << 18, "alt": 1 << 19, "super": 1 << 20}
CODE = 9
USER_DATA = 42
NO_VALUE = -25212
UNSUPPORTED = -25205
FAILURE = -25200
ILLEGAL = -25201
STUCK = -25204
# From Events.h.
NAMES = {36: "Enter", 48: "Tab", 49: "Space", 51: "Backspace", 53: "Esc", 115: "Home", 119: "End", 123: "Left"}
NAMES |= {124: "Right", 120: "F2", 99: "F3", 118: "F4", 96: "F5", 98: "F7", 100: "F8", 109: "F10"}
SIGNS = {"a": 0, "z": 6, "y": 16, "1": 18, "2": 19, ".": 47}
_NAMED_CODES = {name: code for code, name in NAMES.items()}
# A key that is no shortcut's.
_CODE_OF_OTHER_LETTERS = 1
_XDOTOOL = {"Return": "Enter", "BackSpace": "Backspace", "Escape": "Esc", "space": "Space", " ": "Space"}


@dataclass
class Event:
    """A Quartz event. A click's `text` names the field that it is in."""

    kind: int
    fields: dict = field(default_factory=dict)
    flags: int = 0
    text: str = ""


class Node:
    """An element that is no field. An attribute whose value is FAILURE fails so."""

    def __init__(self, role, parent, **attributes):
        self.attributes = {"AXRole": role, **attributes} | ({"AXParent": parent} if parent else {})


WINDOW = Node("AXWindow", ("application", 7))


def units(text):
    return len(text.encode("utf-16-le")) // 2


def _code_of(key):
    return _NAMED_CODES.get(_XDOTOOL.get(key, key)) or SIGNS.get(key, _CODE_OF_OTHER_LETTERS)


def _text_of(key, held):
    if _XDOTOOL.get(key, key) in _NAMED_CODES:
        return ""
    if "ctrl" in held and key.isalpha():
        return chr(ord(key.upper()) - ord("@"))  # A control character.
    return key


class Mac:
    """A Mac with one form. Events pass the tap and reach the form in a thread of their own, a little late."""

    def __init__(self):
        self.form = Form()
        self.tap = None
        self.opened = []
        self.is_trusted = True
        self.is_secure = False
        self.has_input_method = False
        self.is_stuck = False
        self.front = SimpleNamespace(
            isTerminated=lambda: False,
            localizedName=lambda: "TextEdit",
            bundleIdentifier=lambda: "com.apple.TextEdit",
            processIdentifier=lambda: 7,
        )
        self.keyboard_process = 7
        self.extras = {}
        # Whether the application shows its fields. Electron does once AXManualAccessibility is set.
        self.is_awake = True
        self.wake_requests = 0
        # Called when a word has been selected.
        self.on_select = lambda: None
        # A tap that says that it is on, and gets no keys.
        self.silent_tap = None
        self._events = queue.Queue()
        threading.Thread(target=self._serve, daemon=True).start()

    def post(self, event):
        self._events.put(event)

    def type(self, text):
        self.press(*text)

    def click(self, field):
        for kind in (MOUSE_DOWN, MOUSE_UP):
            self.post(Event(kind, text=field))
        self._events.join()

    def press(self, *chords, code=None):
        for chord in chords:
            *held, key = chord.split("+")
            fields = {CODE: _code_of(key) if code is None else code}
            flags = sum(MASKS[modifier] for modifier in held)
            for kind in (DOWN, UP):
                self.post(Event(kind, dict(fields), flags, _text_of(key, held)))
            time.sleep(0.01)
        self._events.join()

    def _serve(self):
        while event := self._events.get():
            tap = self.tap
            is_tapped = tap and tap.is_enabled and tap is not self.silent_tap
            passed = tap.handler(None, event.kind, event, None) if is_tapped else event
            if passed and event.kind == MOUSE_DOWN:
                self.form.go_to(event.text)
            if passed and event.kind == DOWN:
                time.sleep(0.002)
                self._act(event)
            self._events.task_done()

    def _act(self, event):
        if NAMES.get(event.fields[CODE]) == "Home" and event.flags == MASKS["ctrl"]:  # The contract's way to the start.
            self.form.press("Home", False)
        elif event.flags & ~MASKS["shift"]:
            self.form.events.append((event.flags, event.fields[CODE]))
        elif name := NAMES.get(event.fields[CODE]):
            self.form.press(name, bool(event.flags))
        else:
            with self.form.lock:
                self.form.focus.write(event.text)

    def attribute(self, element, name, _):
        if self.is_stuck:
            return STUCK, None
        with self.form.lock:
            known = self._attributes(element)
        if name == "AXDescription" or known.get(name) == FAILURE:
            return FAILURE, None  # As TextEdit does.
        return (0, known[name]) if name in known else (UNSUPPORTED, None)

    def is_settable(self, element, name):
        return not isinstance(element, Node) and name not in self.extras.get("fixed", ())

    def _attributes(self, element):
        if element == "system":
            return {"AXFocusedApplication": ("application", self.keyboard_process)}
        if isinstance(element, Node):
            return element.attributes
        if isinstance(element, tuple):
            focused = self.form.focus if self.is_awake else WINDOW
            return {"AXRole": "AXApplication", "AXFocusedUIElement": focused, "AXManualAccessibility": self.is_awake}
        known = self._field_attributes(element)
        if isinstance(element, WebEditor):
            known = element.attributes(known, Node)
        return known | self.extras

    def _field_attributes(self, element):
        start, end = (units(element.text[:at]) for at in element.selection)
        return {
            "AXRole": "AXTextArea" if element.multi_line else "AXTextField",
            "AXFocused": element is self.form.focus,
            "AXParent": WINDOW,
            "AXTitle": element.label,
            "AXSelectedTextRange": ("range", (start, end - start)),
            "AXNumberOfCharacters": units(element.text),
            "AXPosition": ("point", (10.0, 20.0)),
            "AXSize": ("size", (400.0, 90.0)),
            **({"AXSubrole": "AXSecureTextField"} if element.is_secret else {}),
        }

    def parameterized(self, element, name, value, _):
        if self.is_stuck:
            return STUCK, None
        if isinstance(element, WebEditor):
            with self.form.lock:
                answer = self.extras[name] if name in self.extras else element.answer(name, value)
            return (NO_VALUE, None) if answer is None else (0, answer)
        _, (start, length) = value
        data = element.text.encode("utf-16-le")
        if 2 * (start + length) > len(data):
            return ILLEGAL, None
        if name == "AXBoundsForRange":
            return 0, self.extras.get(name, ("rectangle", ((10.0 + 7 * start, 20.0), (7.0 * length, 16.0))))
        if name == "AXAttributedStringForRange":
            return 0, AttributedString(element, start, length)
        return 0, data[2 * start : 2 * (start + length)].decode("utf-16-le", "surrogatepass")

    def set_attribute(self, element, name, value):
        if name == "AXManualAccessibility":
            self.is_awake = value
            self.wake_requests += 1
        if name == "AXSelectedTextMarkerRange":
            element.select_markers(*value)
            if element.anchor != element.caret:
                self.on_select()
        if name == "AXSelectedTextRange":
            _, (start, length) = value
            data = element.text.encode("utf-16-le")
            element.select(*(len(data[: 2 * at].decode("utf-16-le")) for at in (start, start + length)))
            if length:
                self.on_select()
        return 0


class AttributedString:
    """An NSAttributedString, which tells only what is struck out."""

    def __init__(self, element, start, length):
        self._element = element
        self._start = start
        self.length = lambda: length

    def attributesAtIndex_effectiveRange_(self, index, _):
        is_struck = self._element.is_struck(self._start + index, self._start + index + 1)
        return {"AXStrikethrough": 1} if is_struck else {}, (index, 1)


def modules(current):
    """Returns the fake modules by name. `current` gives the Mac of the test that is running."""

    class Mixin:
        """pynput's ListenerMixin, which makes the tap."""

        def _run(self):
            if tap := self._create_event_tap():
                current().tap = tap

        def _create_event_tap(self):
            return SimpleNamespace(handler=self._handler, is_enabled=True) if current().is_trusted else None

    class Listener(Mixin):
        """pynput's keyboard listener, with no thread."""

        def __init__(self, darwin_intercept):
            self._intercept = darwin_intercept
            self.start = self._run
            self.wait = lambda: None
            self.stop = lambda: None

        def _run(self):
            raise AssertionError("pynput would ask for the layout here, off the main thread")

    workspace = SimpleNamespace(frontmostApplication=lambda: current().front)
    return {
        "Quartz": _quartz(current),
        "ApplicationServices": _application_services(current),
        "objc": SimpleNamespace(autorelease_pool=contextlib.nullcontext),
        "AppKit": SimpleNamespace(
            NSWorkspace=SimpleNamespace(sharedWorkspace=lambda: workspace),
            NSBundle=SimpleNamespace(mainBundle=lambda: SimpleNamespace(infoDictionary=dict)),
        ),
        "pynput": SimpleNamespace(keyboard=SimpleNamespace(Listener=Listener)),
        "pynput._util.darwin": SimpleNamespace(ListenerMixin=Mixin),
    }


def _quartz(current):
    def set_string(event, length, text):
        assert length == units(text) <= 20
        event.text = text

    return SimpleNamespace(
        kCGEventKeyDown=DOWN,
        kCGEventKeyUp=UP,
        kCGEventFlagsChanged=FLAGS_CHANGED,
        kCGEventLeftMouseDown=MOUSE_DOWN,
        kCGEventLeftMouseUp=MOUSE_UP,
        kCGEventRightMouseDown=3,
        kCGEventRightMouseUp=4,
        kCGEventTapDisabledByTimeout=DISABLED,
        kCGEventTapDisabledByUserInput=DISABLED + 1,
        kCGEventFlagMaskShift=MASKS["shift"],
        kCGEventFlagMaskControl=MASKS["ctrl"],
        kCGEventFlagMaskAlternate=MASKS["alt"],
        kCGEventFlagMaskCommand=MASKS["super"],
        kCGKeyboardEventKeycode=CODE,
        kCGEventSourceUserData=USER_DATA,
        kCGSessionEventTap=1,
        kCFRunLoopDefaultMode="default",
        kCFRunLoopRunHandledSource=4,
        CFRunLoopRunInMode=lambda mode, seconds, once: 1,
        CFMachPortInvalidate=lambda port: None,
        CGEventTapEnable=lambda tap, on: setattr(tap, "is_enabled", on),
        CGEventTapIsEnabled=lambda tap: tap.is_enabled,
        CGEventCreateCopy=copy.deepcopy,
        CGEventCreateKeyboardEvent=lambda source, code, down: Event(DOWN if down else UP, {CODE: code}, MASKS["ctrl"]),
        CGEventGetFlags=lambda event: event.flags,
        CGEventSetFlags=lambda event, flags: setattr(event, "flags", flags),
        CGEventGetIntegerValueField=lambda event, number: event.fields.get(number, 0),
        CGEventSetIntegerValueField=lambda event, number, value: event.fields.update({number: value}),
        CGEventKeyboardGetUnicodeString=lambda event, most, length, text: (units(event.text), event.text),
        CGEventKeyboardSetUnicodeString=set_string,
        CGEventPost=lambda place, event: current().post(event),
    )


def _application_services(current):
    return SimpleNamespace(
        kAXErrorNoValue=NO_VALUE,
        kAXErrorAttributeUnsupported=UNSUPPORTED,
        kAXErrorFailure=FAILURE,
        kAXErrorCannotComplete=STUCK,
        kAXErrorNotImplemented=-25208,
        kAXTrustedCheckOptionPrompt="prompt",
        kAXValueCFRangeType="range",
        kAXValueCGRectType="rectangle",
        kAXValueCGPointType="point",
        kAXValueCGSizeType="size",
        AXIsProcessTrusted=lambda: current().is_trusted,
        AXIsProcessTrustedWithOptions=lambda options: current().opened.append(options) or current().is_trusted,
        AXUIElementCreateSystemWide=lambda: "system",
        AXUIElementCreateApplication=lambda process: ("application", process),
        AXUIElementSetMessagingTimeout=lambda element, seconds: 0,
        AXUIElementGetPid=lambda element, _: (0, element[1] if isinstance(element, tuple) else 7),
        AXUIElementIsAttributeSettable=lambda element, name, _: (0, current().is_settable(element, name)),
        AXUIElementCopyAttributeValue=lambda *arguments: current().attribute(*arguments),
        AXUIElementCopyParameterizedAttributeValue=lambda *arguments: current().parameterized(*arguments),
        AXUIElementSetAttributeValue=lambda *arguments: current().set_attribute(*arguments),
        AXTextMarkerRangeCreate=lambda allocator, start, end: (start, end),
        AXTextMarkerRangeCopyStartMarker=lambda pair: pair[0],
        AXTextMarkerRangeCopyEndMarker=lambda pair: pair[1],
        AXValueCreate=lambda kind, value: (kind, value),
        AXValueGetValue=lambda value, kind, _: (value[0] == kind, value[1]),
    )

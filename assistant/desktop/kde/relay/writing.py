"""Typing our own text: as a commit where the application takes one, and else as keys."""

from collections.abc import Sequence

from assistant.desktop.kde.relay.context import ContentType, Context, KeyState
from assistant.desktop.kde.relay.keymap import Keymap, Stroke
from assistant.desktop.kde.relay.modifiers import Modifiers
from assistant.desktop.linux.keys import MASK_BY_KEYSYM
from assistant.desktop.linux.keysyms import keysym_of

# What KWin says of an application that has no text input, such as one on Xwayland: Latin letters, for any purpose.
_NO_TEXT_INPUT = ContentType(hints=0x100, purpose=0)
_BACKSPACE = 0xFF08
_LEFT_CONTROL = 0xFFE3
# Shift_L and ISO_Level3_Shift.
_LEVEL_KEYSYMS = (0xFFE1, 0xFE03)
# A Wayland message has no more than 4,096 bytes, and a longer write would be dealt with in parts.
_MOST_COMMITTED_BYTES = 3800
_MOST_TYPED_KEYS = 200


def write(context: Context, text: str, backspaces: int, modifier_keys_down: Sequence[int]) -> bool:
    """Sends all of the Backspaces and the text, or nothing. Returns which.

    A commit can overtake keys inside a toolkit, so the text that follows Backspaces is sent as keys too.
    """
    if context.content_type != _NO_TEXT_INPUT and not backspaces:
        fits = len(text.encode()) <= _MOST_COMMITTED_BYTES
        if fits:
            context.commit(text)
        return fits
    keysyms = [_BACKSPACE] * backspaces + [keysym_of(character) for character in text]
    return len(keysyms) <= _MOST_TYPED_KEYS and _type(context, keysyms, modifier_keys_down)


def tap_control(context: Context) -> None:
    if context.keymap and (control := context.keymap.stroke(_LEFT_CONTROL, context.modifiers.present)):
        context.send_key(control.code, KeyState.PRESSED)
        context.send_key(control.code, KeyState.RELEASED)


def _type(context: Context, keysyms: list[int], modifier_keys_down: Sequence[int]) -> bool:
    """Xwayland goes by the modifiers' keys and not by their mask, so the user's are let up and ours are pressed."""
    keymap = context.keymap
    if not keymap:
        return False
    strokes = [stroke for keysym in keysyms if (stroke := keymap.stroke(keysym, context.modifiers.present))]
    if len(strokes) < len(keysyms):
        return False
    for code in modifier_keys_down:
        context.send_key(code, KeyState.RELEASED)
    for stroke in strokes:
        _tap(context, stroke, _level_keys(keymap, stroke.modifiers))
    for code in modifier_keys_down:
        context.send_key(code, KeyState.PRESSED)
    if modifier_keys_down:
        tap_control(context)  # Or the user's release would end a tap of Alt alone.
    return True


def _level_keys(keymap: Keymap, modifiers: Modifiers) -> list[int]:
    """Returns the scan codes of Shift and AltGr, as far as these modifiers have them down."""
    keysyms = [keysym for keysym in _LEVEL_KEYSYMS if MASK_BY_KEYSYM[keysym] & modifiers.depressed]
    return [stroke.code for keysym in keysyms if (stroke := keymap.stroke(keysym, modifiers))]


def _tap(context: Context, stroke: Stroke, level_keys: list[int]) -> None:
    for code in level_keys:
        context.send_key(code, KeyState.PRESSED)
    context.set_modifiers(stroke.modifiers)
    context.send_key(stroke.code, KeyState.RELEASED)  # KWin drops the press of a key that the user still has down.
    for state in (KeyState.PRESSED, KeyState.RELEASED):
        context.send_key(stroke.code, state)
    for code in level_keys:
        context.send_key(code, KeyState.RELEASED)

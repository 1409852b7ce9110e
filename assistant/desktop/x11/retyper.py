"""Edits in a window that shares no text, on X11."""

import time
from collections.abc import Sequence

from Xlib import X

from assistant.desktop.core.field import Recheck
from assistant.desktop.core.keystroke_field import retyping_for
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.x11.connection import XConnection
from assistant.desktop.x11.key_sender import KeySender
from assistant.protocol.edit_failure import EditFailure
from assistant.text.edit import Edit

# How long an edit waits for the shortcut's keys to come up.
KEY_RELEASE_TIMEOUT_S = 1.5
_POLL_INTERVAL_S = 0.005
# Shift, Ctrl, Alt, Super and AltGr. With Sticky Keys they act while no key is down.
_MODIFIERS = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask | X.Mod5Mask


class IdleKeyboardRetyper:
    """The `Retyper` for X11. It waits until every key is up, and then sends its keys in one write.

    Such a window takes only keys that look real, and those would queue behind the user's if the keyboard were held.
    """

    def __init__(self, connection: XConnection, keyboard: Keyboard, sender: KeySender) -> None:
        self._connection = connection
        self._keyboard = keyboard
        self._sender = sender

    def edit(self, edits: Sequence[Edit], recheck: Recheck) -> EditFailure | None:
        deadline = time.monotonic() + KEY_RELEASE_TIMEOUT_S
        while time.monotonic() < deadline:
            failure = self._try_once(edits, recheck)
            if failure is not EditFailure.KEYS_STILL_DOWN:
                return failure
            time.sleep(_POLL_INTERVAL_S)
        return EditFailure.KEYS_STILL_DOWN

    def _try_once(self, edits: Sequence[Edit], recheck: Recheck) -> EditFailure | None:
        if not self._is_keyboard_idle():
            return EditFailure.KEYS_STILL_DOWN
        self._sender.activate_xtest_keyboard()
        now = recheck()
        if isinstance(now, EditFailure):
            return now
        retyping = retyping_for(now, edits)
        if retyping is None:
            return EditFailure.CANNOT_BE_TYPED
        keys = self._keyboard.typed_keys
        typed_so_far = (keys.text, keys.jumps)
        typing = self._sender.strokes_for_text(retyping.text, under_locks=True)
        if typing is None:
            return EditFailure.CANNOT_BE_TYPED
        # Finding the strokes may have waited for a new keymap, and the user may have typed meanwhile.
        if not self._is_keyboard_idle() or (keys.text, keys.jumps) != typed_so_far:
            return EditFailure.KEYS_STILL_DOWN
        self._sender.press([*self._sender.strokes_for_key("BackSpace", retyping.backspaces), *typing])
        self._connection.dispatch_events()  # Our own keys reach the typed text like any others.
        has_landed = keys.text.removeprefix("\n").startswith(now.edited(edits).before)
        return None if has_landed else EditFailure.FINAL_TEXT_DIFFERS

    def _is_keyboard_idle(self) -> bool:
        connection = self._connection
        is_any_down = any(connection.display.query_keymap()) or bool(
            connection.extensions.state().modifiers & _MODIFIERS
        )
        connection.dispatch_events()
        return not is_any_down and not self._keyboard.is_in_mid_character()

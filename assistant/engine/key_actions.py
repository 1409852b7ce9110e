"""What each of our keys means at a given moment."""

from enum import Enum, auto

from assistant.engine.overlay_content import Item
from assistant.engine.overlay_state import OverlayState
from assistant.engine.typing_rules import reason_to_leave_tab
from assistant.engine.typing_session import TypingSession
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings


class KeyAction(Enum):
    """What becomes of a key that the desktop has taken for us."""

    ACCEPT = auto()
    DISMISS = auto()
    FIX_SENTENCE = auto()
    LIST_SPELLINGS = auto()
    UNDO = auto()
    PAUSE = auto()
    # It is a shortcut, which will act on the text that the edit in flight leaves.
    WAIT_FOR_EDIT = auto()
    # It was aimed at us, but there is nothing for it to do.
    DROP = auto()
    # It was the application's after all.
    GIVE_BACK = auto()


def useful_shortcuts(session: TypingSession, overlay: OverlayState, settings: Settings) -> list[Chord]:
    """The keys that are worth taking besides the overlay's own."""
    shortcuts = [settings.key_pause]
    if overlay.items or not session.snapshot.from_keys:  # A shell has its own use for these.
        shortcuts += [settings.key_fix_sentence, settings.key_spellings]
    if session.undo.is_possible(session.snapshot):
        shortcuts.append(settings.key_undo)
    return [chord for chord in shortcuts if chord]


def action_while_typing(
    chord: Chord, item: Item | None, session: TypingSession, overlay: OverlayState, settings: Settings
) -> KeyAction:
    """`item` is the one on the overlay that has this key."""
    if chord == settings.key_pause:
        return KeyAction.PAUSE
    if item:
        return action_for_unused(chord, overlay) if _is_stale_tab(chord, session, overlay) else KeyAction.ACCEPT
    if chord == settings.key_dismiss and overlay.items:
        return KeyAction.DISMISS
    if chord == settings.key_fix_sentence:
        return KeyAction.FIX_SENTENCE
    if chord == settings.key_spellings:
        return KeyAction.LIST_SPELLINGS
    if chord == settings.key_undo:
        return KeyAction.UNDO if session.undo.is_possible(session.snapshot) else KeyAction.GIVE_BACK
    return action_for_unused(chord, overlay)


def action_while_editing(chord: Chord, overlay: OverlayState, settings: Settings) -> KeyAction:
    if chord == settings.key_pause:
        return KeyAction.PAUSE
    if chord in (settings.key_undo, settings.key_fix_sentence, settings.key_spellings):
        return KeyAction.WAIT_FOR_EDIT
    return KeyAction.DROP if chord.modifiers else action_for_unused(chord, overlay)


def action_for_unused(chord: Chord, overlay: OverlayState) -> KeyAction:
    """A key that does nothing goes to the application, unless it lingers after an accept or a closed overlay."""
    return KeyAction.DROP if overlay.is_lingering(chord) else KeyAction.GIVE_BACK


def _is_stale_tab(chord: Chord, session: TypingSession, overlay: OverlayState) -> bool:
    """Whether the user has typed on since the overlay was drawn, to where Tab is the application's."""
    has_typed_on = session.snapshot.before != overlay.shown_for_text
    if not has_typed_on or chord != Chord("Tab"):
        return False
    return reason_to_leave_tab(session.snapshot, is_word_finished=False) is not None

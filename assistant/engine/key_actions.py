"""What each of our keys means at a given moment."""

from enum import Enum, auto

from assistant.engine.overlay_content import Item, Role
from assistant.engine.overlay_state import OverlayState
from assistant.engine.typing_session import TypingSession
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings


class KeyAction(Enum):
    """What becomes of a key that the desktop has taken for us."""

    ACCEPT = auto()
    DISMISS = auto()
    FIX_SENTENCE = auto()
    REVIEW = auto()
    LIST_SPELLINGS = auto()
    OPEN_MENU = auto()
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
        shortcuts += _list_shortcuts(settings)
    if session.undo.is_possible(session.snapshot):
        shortcuts.append(settings.key_undo)
    return [chord for chord in shortcuts if chord]


def action_while_typing(
    chord: Chord, item: Item | None, session: TypingSession, overlay: OverlayState, settings: Settings
) -> KeyAction:
    """`item` is the one on the overlay that has this key."""
    if item and item.role is not Role.SHORTCUT:
        return KeyAction.ACCEPT
    if chord == settings.key_dismiss and overlay.is_showing:
        return KeyAction.DISMISS
    if chord in (settings.key_pause, settings.key_undo, *_list_shortcuts(settings)):
        return shortcut_action(chord, session, settings)
    return action_for_unused(chord, overlay)


def shortcut_action(chord: Chord, session: TypingSession, settings: Settings) -> KeyAction:
    """What one of the shortcuts does, whether it is pressed or is chosen on the overlay."""
    if chord == settings.key_pause:
        return KeyAction.PAUSE
    if chord == settings.key_undo:
        return KeyAction.UNDO if session.undo.is_possible(session.snapshot) else KeyAction.GIVE_BACK
    return _list_shortcuts(settings)[chord]


def action_while_editing(chord: Chord, overlay: OverlayState, settings: Settings) -> KeyAction:
    if chord == settings.key_pause:
        return KeyAction.PAUSE
    if chord in (settings.key_undo, *_list_shortcuts(settings)):
        return KeyAction.WAIT_FOR_EDIT
    return KeyAction.DROP if chord.modifiers else action_for_unused(chord, overlay)


def action_for_unused(chord: Chord, overlay: OverlayState) -> KeyAction:
    """A key that does nothing goes to the application, unless it lingers after an accept or a closed overlay."""
    return KeyAction.DROP if overlay.is_lingering(chord) else KeyAction.GIVE_BACK


def _list_shortcuts(settings: Settings) -> dict[Chord | None, KeyAction]:
    """The shortcuts that ask for a list."""
    return {
        settings.key_fix_sentence: KeyAction.FIX_SENTENCE,
        settings.key_review: KeyAction.REVIEW,
        settings.key_spellings: KeyAction.LIST_SPELLINGS,
        settings.key_menu: KeyAction.OPEN_MENU,
    }

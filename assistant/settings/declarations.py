"""The settings, each declared once. The file, the dialog, `config` and the docs all follow from here.

To add a setting, give `Settings` a field, read it where it is used, and rewrite the docs' page with
`python -m tests.storage.settings_page`.
"""

from dataclasses import dataclass, field, fields
from enum import Enum
from typing import Any

from assistant.host import IS_MACOS, IS_PLASMA
from assistant.settings.chord import Chord
from assistant.settings.values import (
    DIGITS,
    FUNCTION_KEYS,
    ApplicationListType,
    BooleanType,
    ChoiceType,
    IntegerType,
    MultipleChoiceType,
    NameType,
    PickKeysType,
    ShortcutType,
    SiteListType,
    ValueType,
)


class Page(Enum):
    """A page of the settings dialog, which is also a section of the docs. The value is its title."""

    SUGGESTIONS = "Suggestions"
    CORRECTIONS = "Corrections"
    SHORTCUTS = "Shortcuts"
    APPLICATIONS = "Applications"
    WORDS = "Words"
    MODELS = "Models"
    LOOKS = "Looks"
    TROUBLESHOOTING = "Troubleshooting"


@dataclass(frozen=True)
class Declaration:
    """All that is known of one setting, but for its name and its present value."""

    page: Page
    label: str
    value_type: ValueType
    default: object
    help: str


class ShortcutConflictError(ValueError):
    """A refusal of settings in which two shortcuts have the same chord."""

    def __init__(self, name: str, other_name: str, chord: Chord) -> None:
        super().__init__(f"{name} and {other_name} would both use {chord}")
        self.names = (name, other_name)
        self.chord = chord


def _setting(page: Page, label: str, value_type: ValueType, default: str, help: str) -> Any:
    """Returns a field for `Settings`. The default is written as a user would write it, and `help` has no full stop."""
    declaration = Declaration(page, label, value_type, value_type.parse(default), help)
    return field(default=declaration.default, metadata={"declaration": declaration})


# On a Mac, Option types letters and Ctrl+Right switches the desktop.
_MODIFIER = "Ctrl" if IS_MACOS else "Alt"
_PHRASE_KEY = "Ctrl+Shift+Space" if IS_MACOS else "Alt+Right"
# On Plasma, Alt+Super+P moves the focus to a panel.
_PAUSE_KEY = "Ctrl+Super+P" if IS_MACOS or IS_PLASMA else "Alt+Super+P"

_FIX_KINDS = MultipleChoiceType(
    {
        "spelling": "Misspellings: recieve",
        "real-word": "Mixed-up words: their for there",
        "spacing": "Spacing: insteadof",
        "apostrophe": "Apostrophes: dont",
        "capital": "Capitals: london",
        "doubled": "Doubled words: the the",
        "grammar": "Grammar: a apple",
    }
)
_BOLDNESS = ChoiceType({"careful": "Careful", "normal": "Normal", "bold": "Bold"})
_DIALECTS = ChoiceType({"any": "US and UK are both right", "us": "US: color, center", "uk": "UK: colour, centre"})
_OPTIONAL_KEY = ShortcutType(optional=True)
_SMOOTHING = ChoiceType({"interpolation": "Interpolation", "backoff": "Stupid backoff"})
_THEMES = ChoiceType({"system": "As the desktop", "light": "Light", "dark": "Dark", "contrast": "High contrast"})
_PLACES = ChoiceType({"below": "Under the caret", "above": "Above the caret", "bottom": "At the bottom of the screen"})
_DELAY = IntegerType(0, 3000, unit=" ms", step=100, minimum_label="At once")
_IDLE_TIME = IntegerType(0, 600, unit=" s", minimum_label="Never")


# fmt: off
@dataclass(frozen=True)
class Settings:
    """The value of every setting at one moment. A change makes a new object, so any thread may read one."""

    suggestions: int = _setting(Page.SUGGESTIONS, "Number of words", IntegerType(0, 8, minimum_label="None"), "3",
        "The most words that the overlay suggests")
    phrases: bool = _setting(Page.SUGGESTIONS, "Suggest phrases", BooleanType(), "true",
        "Offer the next few words where they are likely enough")
    show_probabilities: bool = _setting(Page.SUGGESTIONS, "Show probabilities", BooleanType(), "false",
        "Show how likely each word is on the overlay")
    common_words: bool = _setting(Page.SUGGESTIONS, "Suggest common words", BooleanType(), "true",
        "Suggest the hundred most common words too")
    offensive_words: bool = _setting(Page.SUGGESTIONS, "Suggest offensive words", BooleanType(), "false",
        "Suggest swear words, slurs and insults too")
    speak: bool = _setting(Page.SUGGESTIONS, "Speak the first suggestion", BooleanType(), "false",
        "Say it aloud when you pause")

    autocorrect: bool = _setting(Page.CORRECTIONS, "Autocorrect", BooleanType(), "false",
        "Make the fixes that the guard is sure of, without asking")
    boldness: str = _setting(Page.CORRECTIONS, "How bold", _BOLDNESS, "normal",
        "Bold proposes more fixes, and more wrong ones. Autocorrect stays as careful")
    dialect: str = _setting(Page.CORRECTIONS, "Spelling", _DIALECTS, "any",
        "Suggest one spelling, and propose it for the other")
    fix_kinds: tuple[str, ...] = _setting(Page.CORRECTIONS, "Kinds of fix", _FIX_KINDS, ", ".join(_FIX_KINDS.labels),
        "The kinds of error that are fixed")

    key_accept: Chord = _setting(Page.SHORTCUTS, "Accept", ShortcutType(), "Tab",
        "Accepts the first item")
    key_pick: str = _setting(Page.SHORTCUTS, "Pick an item", PickKeysType(), _MODIFIER,
        "Picks an item by its number. 0, or F9, adds the word to your dictionary")
    key_phrase: Chord = _setting(Page.SHORTCUTS, "Accept the phrase", ShortcutType(), _PHRASE_KEY,
        "Accepts the whole phrase")
    key_dismiss: Chord = _setting(Page.SHORTCUTS, "Dismiss", ShortcutType(), "Esc",
        "Closes the overlay")
    key_fix_sentence: Chord | None = _setting(Page.SHORTCUTS, "Fix the sentence", _OPTIONAL_KEY, f"{_MODIFIER}+.",
        "Shows all the fixes of the sentence at the caret")
    key_spellings: Chord | None = _setting(Page.SHORTCUTS, "Other spellings", _OPTIONAL_KEY, f"{_MODIFIER}+,",
        "Lists spellings for the last unknown word")
    key_undo: Chord | None = _setting(Page.SHORTCUTS, "Undo", _OPTIONAL_KEY, f"{_MODIFIER}+Z",
        "Undoes the assistant's last edit")
    key_pause: Chord | None = _setting(Page.SHORTCUTS, "Pause", _OPTIONAL_KEY, _PAUSE_KEY,
        "Pauses the assistant until you resume it")

    off_in: tuple[str, ...] = _setting(Page.APPLICATIONS, "Off in", ApplicationListType(), "",
        "Applications where it stays off")
    on_in: tuple[str, ...] = _setting(Page.APPLICATIONS, "On in", ApplicationListType(), "",
        "Code editors, terminals on Linux and the like, where it would stay off")
    off_sites: tuple[str, ...] = _setting(Page.APPLICATIONS, "Off for sites", SiteListType(), "",
        "Sites where it stays off, with their subdomains")
    on_sites: tuple[str, ...] = _setting(Page.APPLICATIONS, "On for sites", SiteListType(), "",
        "Sites where it works though the browser, or a site above them, is off")

    learning: bool = _setting(Page.WORDS, "Remember my words", BooleanType(), "false",
        "Learn the words and phrases that you repeat, and keep them on this computer")

    model: str = _setting(Page.MODELS, "Model", NameType(), "fast",
        "fast, accurate, instant, an n-gram model, a hub name or a folder")
    mix: str = _setting(Page.MODELS, "Mix in", NameType(), "none",
        "An n-gram model of your kind of text, mixed into the suggestions")
    corrector: str = _setting(Page.MODELS, "Corrector", NameType(), "none",
        "A T5 model that gives a second opinion on a whole sentence, behind the guard")
    smoothing: str = _setting(Page.MODELS, "N-gram smoothing", _SMOOTHING, "interpolation",
        "How n-gram models score a word that is new in its context")

    text_size: int = _setting(Page.LOOKS, "Text size", IntegerType(70, 300, unit=" %", step=10), "100",
        "The size of all text, in percent of the desktop's")
    theme: str = _setting(Page.LOOKS, "Theme", _THEMES, "system",
        "The colours of the overlay and the windows")
    overlay_place: str = _setting(Page.LOOKS, "Overlay's place", _PLACES, "below",
        "Where the overlay stands")
    overlay_delay: int = _setting(Page.LOOKS, "Show after", _DELAY, "0",
        "Milliseconds after the last key before the overlay appears")
    idle_seconds: int = _setting(Page.LOOKS, "Hide after", _IDLE_TIME, "5",
        "Seconds that the overlay stays after the last key. With 0 it stays")
    large_targets: bool = _setting(Page.LOOKS, "Large targets", BooleanType(), "false",
        "Give each item of the overlay more room to be clicked")

    debug: bool = _setting(Page.TROUBLESHOOTING, "Keep a debug log", BooleanType(), "false",
        "Note what the assistant does and why. The log holds nothing that you type, and stays in memory")
    # fmt: on

    def __post_init__(self) -> None:
        """Raises ShortcutConflictError if two settings have the same chord."""
        name_by_chord = {self.pick(digit): "key_pick" for digit in range(10)}
        for name in DECLARATIONS:
            chord = getattr(self, name)
            if not isinstance(chord, Chord):
                continue
            if chord in name_by_chord:
                raise ShortcutConflictError(name, name_by_chord[chord], chord)
            name_by_chord[chord] = name

    def pick(self, digit: int) -> Chord:
        """Returns the chord that picks the item with this number. Item 0 adds a word to the dictionary."""
        if self.key_pick == FUNCTION_KEYS:
            return Chord("F9" if digit == 0 else f"F{digit}")
        if self.key_pick == DIGITS:
            return Chord(str(digit))
        return Chord(str(digit), tuple(self.key_pick.split("+")))


DECLARATIONS: dict[str, Declaration] = {each.name: each.metadata["declaration"] for each in fields(Settings)}
# What "I type slowly" sets. Bare digits would take the keys of anyone who writes a number.
SLOW_TYPIST = {"idle_seconds": 0, "key_pick": FUNCTION_KEYS, "large_targets": True}

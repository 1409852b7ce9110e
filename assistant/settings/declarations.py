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
    SITES = "Sites"
    WORDS = "Words"
    MODELS = "Models"
    LOOKS = "Looks"
    PAD = "Writing pad"
    ADVANCED = "Advanced"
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
# The value of `pad_font` that stands for the desktop's own.
DESKTOP_FONT = "desktop"

_FIX_KINDS = MultipleChoiceType(
    {
        "spelling": "Misspellings: recieve",
        "real-word": "Mixed-up words: their for there",
        "spacing": "Spacing: insteadof",
        "apostrophe": "Apostrophes: dont",
        "capital": "Capitals: london",
        "doubled": "Doubled words: the the",
        "grammar": "Simple grammar: a apple, she have",
        "article": "Articles: I am student",
        "preposition": "Prepositions: depend of",
        "agreement": "Agreement: the keys here is",
        "verb-form": "Verb forms: enjoy to swim",
        "tense": "Tense: I go yesterday",
        "number": "One or many: seven dog",
        "word-form": "Word forms: more better",
        "structure": "Missing words, order: she happy",
        "phrase": "Set phrases: sneak peak",
        "punctuation": "Commas and full stops",
    }
)
_STYLES = ChoiceType(
    {"adaptive": "A sure guess, and a list when I pause", "list": "Always a list", "quiet": "Only a sure guess"}
)
_SPACINGS = ChoiceType({"normal": "Normal", "wide": "Wide", "widest": "Widest"})
_BOLDNESS = ChoiceType({"careful": "Careful", "normal": "Normal", "bold": "Bold"})
_DIALECTS = ChoiceType({"any": "US and UK are both right", "us": "US: color, center", "uk": "UK: colour, centre"})
_OPTIONAL_KEY = ShortcutType(optional=True)
_SMOOTHING = ChoiceType({"interpolation": "Interpolation", "backoff": "Stupid backoff"})
_THEMES = ChoiceType({"system": "As the desktop", "light": "Light", "dark": "Dark", "contrast": "High contrast"})
_PLACES = ChoiceType({"below": "Under the caret", "above": "Above the caret", "bottom": "At the bottom of the screen"})
_SIZE = IntegerType(70, 300, unit=" %", step=10)
_DELAY = IntegerType(0, 3000, unit=" ms", step=100, minimum_label="At once")
_IDLE_TIME = IntegerType(0, 600, unit=" s", minimum_label="Never")


# fmt: off
@dataclass(frozen=True)
class Settings:
    """The value of every setting at one moment. A change makes a new object, so any thread may read one."""

    style: str = _setting(Page.SUGGESTIONS, "Show me", _STYLES, "adaptive",
        "A sure guess is grey text after the caret. Fixes show in every style")
    slow_typist: bool = _setting(Page.SUGGESTIONS, "I type slowly", BooleanType(), "false",
        "A larger list that waits for you. F1, F2, … pick from it, and F12 has the other actions")
    suggestions: int = _setting(Page.SUGGESTIONS, "Words in the list", IntegerType(0, 8, minimum_label="None"), "3",
        "With none, you get only fixes")
    phrases: bool = _setting(Page.SUGGESTIONS, "Suggest phrases", BooleanType(), "true",
        "Such as “let me know”, where all of it is likely")
    read_conversation: bool = _setting(Page.SUGGESTIONS, "Read the conversation", BooleanType(), "false",
        "Suggests better replies from the last messages above the field, and the subject. They are never kept")
    common_words: bool = _setting(Page.SUGGESTIONS, "Suggest common words", BooleanType(), "true",
        "The hundred that are used most, such as “the” and “with”")
    offensive_words: bool = _setting(Page.SUGGESTIONS, "Suggest offensive words", BooleanType(), "false",
        "Swearing, slurs and insults")
    speak: bool = _setting(Page.SUGGESTIONS, "Speak the first suggestion", BooleanType(), "false",
        "You hear it when you pause")

    autocorrect: bool = _setting(Page.CORRECTIONS, "Autocorrect", BooleanType(), "false",
        "Fixes plain slips and missing capitals as you type. The undo key takes one back")
    boldness: str = _setting(Page.CORRECTIONS, "Offering fixes", _BOLDNESS, "normal",
        "Bold offers more, and more wrong ones. Autocorrect stays as careful")
    dialect: str = _setting(Page.CORRECTIONS, "Spelling", _DIALECTS, "any",
        "If you choose one, a word in the other gets a fix")
    fix_kinds: tuple[str, ...] = _setting(Page.CORRECTIONS, "Kinds of fix", _FIX_KINDS, ", ".join(_FIX_KINDS.labels),
        "Errors of a kind that you leave out stay as they are")

    key_accept: Chord = _setting(Page.SHORTCUTS, "Accept", ShortcutType(), "Tab",
        "Takes the grey or highlighted text. In a one-line field, Right does")
    key_pick: str = _setting(Page.SHORTCUTS, "Pick an item", PickKeysType(), _MODIFIER,
        "By its number. 0, or F9, adds the word to your dictionary")
    key_phrase: Chord = _setting(Page.SHORTCUTS, "Accept the phrase", ShortcutType(), _PHRASE_KEY,
        "Takes all its words at once")
    key_dismiss: Chord = _setting(Page.SHORTCUTS, "Dismiss", ShortcutType(), "Esc",
        "Hides what is on show, and turns down its fix")
    key_fix_sentence: Chord | None = _setting(Page.SHORTCUTS, "Fix the sentence", _OPTIONAL_KEY, f"{_MODIFIER}+.",
        "Shows it corrected, for you to accept")
    key_review: Chord | None = _setting(Page.SHORTCUTS, "Review the text", _OPTIONAL_KEY, f"{_MODIFIER}+;",
        "Lists the fixes of the whole field")
    key_spellings: Chord | None = _setting(Page.SHORTCUTS, "Other spellings", _OPTIONAL_KEY, f"{_MODIFIER}+,",
        "For the sentence's last unknown word")
    key_undo: Chord | None = _setting(Page.SHORTCUTS, "Undo", _OPTIONAL_KEY, f"{_MODIFIER}+Z",
        "Takes back the assistant's last edit, or a word that you added")
    key_pause: Chord | None = _setting(Page.SHORTCUTS, "Pause", _OPTIONAL_KEY, _PAUSE_KEY,
        "Turns the assistant off until you resume it")
    key_menu: Chord | None = _setting(Page.SHORTCUTS, "Menu of actions", _OPTIONAL_KEY, "none",
        "Lists the five above, to pick from")

    off_in: tuple[str, ...] = _setting(Page.APPLICATIONS, "Off in", ApplicationListType(), "",
        "Nothing that you type in these is read")
    on_in: tuple[str, ...] = _setting(Page.APPLICATIONS, "On in", ApplicationListType(), "",
        "Code editors, terminals on Linux and the like, where it would stay off")
    off_sites: tuple[str, ...] = _setting(Page.SITES, "Off for sites", SiteListType(), "",
        "Each with its subdomains, in every browser")
    on_sites: tuple[str, ...] = _setting(Page.SITES, "On for sites", SiteListType(), "",
        "It works there though the browser, or a site above them, is off")

    learning: bool = _setting(Page.WORDS, "Remember my words", BooleanType(), "false",
        "Keeps the words that you use, and the phrases and lines that you repeat, on this computer")

    model: str = _setting(Page.MODELS, "Model", NameType(), "fast",
        "fast is tuned for mail and chat. accurate is slower and better elsewhere, and instant needs no download")

    text_size: int = _setting(Page.LOOKS, "Text size", _SIZE, "100",
        "In percent of the desktop's, for the list and all windows")
    theme: str = _setting(Page.LOOKS, "Theme", _THEMES, "system",
        "The colours of the list and the windows")
    overlay_place: str = _setting(Page.LOOKS, "Place of the list", _PLACES, "below",
        "Unless there is no room there")
    overlay_delay: int = _setting(Page.LOOKS, "Show after", _DELAY, "0",
        "The time from your last key until anything appears")
    idle_seconds: int = _setting(Page.LOOKS, "Hide after", _IDLE_TIME, "5",
        "Counted from your last key. 0 is never")
    large_targets: bool = _setting(Page.LOOKS, "Large rows", BooleanType(), "false",
        "Each item of the list is easier to click")

    pad_font: str = _setting(Page.PAD, "Font", NameType(), DESKTOP_FONT,
        "Any that is installed on this computer")
    pad_size: int = _setting(Page.PAD, "Size", _SIZE, "100",
        "In percent of the other text")
    pad_spacing: str = _setting(Page.PAD, "Spacing", _SPACINGS, "normal",
        "More room between letters and words can make reading easier")

    show_probabilities: bool = _setting(Page.ADVANCED, "Show probabilities", BooleanType(), "false",
        "A percentage stands beside each word in the list")
    mix: str = _setting(Page.ADVANCED, "Mix in", NameType(), "none",
        "An n-gram model of your kind of text, which then bears on the suggestions")
    corrector: str = _setting(Page.ADVANCED, "Second opinion", NameType(), "none",
        "A T5 model that checks whole sentences, behind the guard")
    smoothing: str = _setting(Page.ADVANCED, "Smoothing", _SMOOTHING, "interpolation",
        "How n-gram models score a word that is new in its context")

    debug: bool = _setting(Page.TROUBLESHOOTING, "Keep a debug log", BooleanType(), "false",
        "Notes what the assistant does and why. It holds nothing that you type, and stays in memory")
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

    def pick_keys(self) -> list[Chord]:
        """Returns the chords of the numbered items, in order. A ninth F-key would be the one that adds a word."""
        return [self.pick(digit) for digit in range(1, 10) if self.pick(digit) != self.pick(0)]


DECLARATIONS: dict[str, Declaration] = {each.name: each.metadata["declaration"] for each in fields(Settings)}

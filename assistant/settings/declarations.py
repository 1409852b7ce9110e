"""The settings, each declared once. The file, the dialog, `config` and the docs follow from here."""

import sys
from dataclasses import dataclass, field, fields
from enum import Enum
from typing import Any

from assistant.settings.chord import Chord
from assistant.settings.values import (
    DIGITS,
    FUNCTION_KEYS,
    Applications,
    Key,
    Name,
    OneOf,
    PickKeys,
    SomeOf,
    Switch,
    Values,
    Whole,
)


class Page(Enum):
    SUGGESTIONS = "Suggestions"
    CORRECTIONS = "Corrections"
    SHORTCUTS = "Shortcuts"
    APPLICATIONS = "Applications"
    WORDS = "Words"
    MODELS = "Models"
    LOOKS = "Looks"


@dataclass(frozen=True)
class Declaration:
    page: Page
    label: str
    values: Values
    default: object
    help: str


class Clash(ValueError):
    def __init__(self, one: str, other: str, chord: Chord) -> None:
        super().__init__(f"{one} and {other} would both use {chord}")
        self.names, self.chord = (one, other), chord


def _setting(page: Page, label: str, values: Values, default: str, help: str) -> Any:
    declared = Declaration(page, label, values, values.parse(default), help)
    return field(default=declared.default, metadata={"declared": declared})


_KINDS = {
    "spelling": "Misspellings: recieve",
    "real-word": "Mixed-up words: their for there",
    "spacing": "Spacing: insteadof",
    "apostrophe": "Apostrophes: dont",
    "capital": "Capitals: london",
    "doubled": "Doubled words: the the",
    "grammar": "Grammar: a apple",
}
# On a Mac, Option types letters and Ctrl+Right switches the desktop.
_ALT, _PHRASE = ("Ctrl", "Ctrl+Shift+Space") if sys.platform == "darwin" else ("Alt", "Alt+Right")
_BOLDNESS = OneOf({"careful": "Careful", "normal": "Normal", "bold": "Bold"})
_DIALECTS = OneOf({"any": "US and UK are both right", "us": "US: color, center", "uk": "UK: colour, centre"})
_SMOOTHING = OneOf({"interpolation": "Interpolation", "backoff": "Stupid backoff"})
_THEMES = OneOf({"system": "As the desktop", "light": "Light", "dark": "Dark", "contrast": "High contrast"})
_PLACES = OneOf({"below": "Under the caret", "above": "Above the caret", "bottom": "At the bottom of the screen"})


# fmt: off
@dataclass(frozen=True)
class Settings:
    suggestions: int = _setting(Page.SUGGESTIONS, "Number of words", Whole(0, 8, least_means="None"), "3",
        "The most words that the overlay suggests")
    phrases: bool = _setting(Page.SUGGESTIONS, "Suggest phrases", Switch(), "true",
        "Offer the next few words where they are likely enough")
    show_probabilities: bool = _setting(Page.SUGGESTIONS, "Show probabilities", Switch(), "false",
        "Show how likely each word is on the overlay")
    common_words: bool = _setting(Page.SUGGESTIONS, "Suggest common words", Switch(), "true",
        "Suggest the hundred most common words too")
    offensive_words: bool = _setting(Page.SUGGESTIONS, "Suggest offensive words", Switch(), "false",
        "Suggest swear words, slurs and insults too")
    speak: bool = _setting(Page.SUGGESTIONS, "Speak the first suggestion", Switch(), "false",
        "Say it aloud when you pause")

    autocorrect: bool = _setting(Page.CORRECTIONS, "Autocorrect", Switch(), "false",
        "Make the fixes that the guard is sure of, without asking")
    boldness: str = _setting(Page.CORRECTIONS, "How bold", _BOLDNESS, "normal",
        "Bold proposes more fixes, and more wrong ones. Autocorrect stays as careful")
    dialect: str = _setting(Page.CORRECTIONS, "Spelling", _DIALECTS, "any",
        "Suggest one spelling, and propose it for the other")
    fix_kinds: tuple[str, ...] = _setting(Page.CORRECTIONS, "Kinds of fix", SomeOf(_KINDS), ", ".join(_KINDS),
        "The kinds of error that are fixed")

    key_accept: Chord = _setting(Page.SHORTCUTS, "Accept", Key(), "Tab",
        "Accepts the first item")
    key_pick: str = _setting(Page.SHORTCUTS, "Pick an item", PickKeys(), _ALT,
        "Picks an item by its number. 0, or F9, adds the word to your dictionary")
    key_phrase: Chord = _setting(Page.SHORTCUTS, "Accept the phrase", Key(), _PHRASE,
        "Accepts the whole phrase")
    key_dismiss: Chord = _setting(Page.SHORTCUTS, "Dismiss", Key(), "Esc",
        "Closes the overlay")
    key_fix_sentence: Chord | None = _setting(Page.SHORTCUTS, "Fix the sentence", Key(optional=True), f"{_ALT}+.",
        "Shows all the fixes of the sentence at the caret")
    key_spellings: Chord | None = _setting(Page.SHORTCUTS, "Other spellings", Key(optional=True), f"{_ALT}+,",
        "Lists spellings for the last unknown word")
    key_undo: Chord | None = _setting(Page.SHORTCUTS, "Undo", Key(optional=True), f"{_ALT}+Z",
        "Undoes the assistant's last edit")
    key_pause: Chord | None = _setting(Page.SHORTCUTS, "Pause", Key(optional=True), f"{_ALT}+Super+P",
        "Pauses the assistant until you resume it")

    off_in: tuple[str, ...] = _setting(Page.APPLICATIONS, "Off in", Applications(), "",
        "Applications where it stays off")
    on_in: tuple[str, ...] = _setting(Page.APPLICATIONS, "On in", Applications(), "",
        "Code editors, terminals on Linux and the like, where it would stay off")

    learning: bool = _setting(Page.WORDS, "Remember my words", Switch(), "false",
        "Learn the words and phrases that you repeat, and keep them on this computer")

    model: str = _setting(Page.MODELS, "Model", Name(), "fast",
        "fast, accurate, instant, an n-gram model, a hub name or a folder")
    mix: str = _setting(Page.MODELS, "Mix in", Name(), "none",
        "An n-gram model of your kind of text, mixed into the suggestions")
    corrector: str = _setting(Page.MODELS, "Corrector", Name(), "none",
        "A T5 model that gives a second opinion on a whole sentence, behind the guard")
    smoothing: str = _setting(Page.MODELS, "N-gram smoothing", _SMOOTHING, "interpolation",
        "How n-gram models score a word that is new in its context")

    text_size: int = _setting(Page.LOOKS, "Text size", Whole(70, 300, " %", step=10), "100",
        "The size of all text, in percent of the desktop's")
    theme: str = _setting(Page.LOOKS, "Theme", _THEMES, "system",
        "The colours of the overlay and the windows")
    overlay_place: str = _setting(Page.LOOKS, "Overlay's place", _PLACES, "below",
        "Where the overlay stands")
    overlay_delay: int = _setting(Page.LOOKS, "Show after", Whole(0, 3000, " ms", 100, "At once"), "0",
        "Milliseconds after the last key before the overlay appears")
    idle_seconds: int = _setting(Page.LOOKS, "Hide after", Whole(0, 600, " s", 1, "Never"), "5",
        "Seconds that the overlay stays after the last key. With 0 it stays")
    large_targets: bool = _setting(Page.LOOKS, "Large targets", Switch(), "false",
        "Give each item of the overlay more room to be clicked")
    # fmt: on

    def __post_init__(self) -> None:
        owners = {self.pick(digit): "key_pick" for digit in range(10)}
        for name in DECLARATIONS:
            if isinstance(chord := getattr(self, name), Chord) and owners.setdefault(chord, name) != name:
                raise Clash(name, owners[chord], chord)

    def pick(self, digit: int) -> Chord:
        if self.key_pick == FUNCTION_KEYS:
            return Chord(f"F{digit or 9}")
        return Chord(str(digit), () if self.key_pick == DIGITS else tuple(self.key_pick.split("+")))


DECLARATIONS: dict[str, Declaration] = {each.name: each.metadata["declared"] for each in fields(Settings)}
# What "I type slowly" sets. Bare digits would take the keys of anyone who writes a number.
SLOW_TYPIST = {"idle_seconds": 0, "key_pick": FUNCTION_KEYS, "large_targets": True}

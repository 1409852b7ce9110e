"""What resources/applications.toml knows about applications."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any

from assistant.settings.chord import Chord
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.values import application_key
from assistant.storage.resources import table


@dataclass(frozen=True)
class Quirks:
    # Offsets are in UTF-16 units, not code points.
    counts_utf16: bool = False
    # InsertText takes its length in those units, not in bytes.
    inserts_units: bool = False
    # A plain text field reports every paragraph at its top.
    stacks_paragraphs: bool = False
    # Only a word that is selected and typed over keeps its formatting.
    retypes_formatted: bool = False
    # Rectangles come in scaled pixels.
    scales_pixels: bool = False
    # Only rectangles that are relative to the window can be trusted.
    window_coordinates: bool = False
    # A field claims the focus even when its window lacks it.
    keeps_focus: bool = False
    # A one-line field does not say whether it holds a password.
    hides_passwords: bool = False
    # There is no EditableText, and the text is reported a moment after the keys.
    edited_by_keys: bool = False
    # It shares its text only if the accessibility flag was on when it started.
    needs_flag: bool = False
    # Shortcuts to use in the place of defaults that the application needs.
    keys: Mapping[str, str] = field(default_factory=dict)


def _tables() -> dict[str, Any]:
    return table("applications.toml")


def _matches(names: Iterable[str], patterns: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for name in names for pattern in patterns)


def reason_to_stay_off(names: Iterable[str]) -> str | None:
    keys = list(map(application_key, names))
    return next((reason for reason, patterns in _tables()["off"].items() if _matches(keys, patterns)), None)


def reason_to_avoid_field(attributes: Mapping[str, str]) -> str | None:
    pairs = [f"{name}:{value}".lower() for name, value in attributes.items()]
    return next((reason for reason, patterns in _tables()["fields"].items() if _matches(pairs, patterns)), None)


def names_a_secret(label: str) -> bool:
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).lower())
    return not set(words).isdisjoint(_tables()["words"]["secret"])


def is_line_editor(command: Sequence[str]) -> bool:
    """A shell is one only while it runs no script."""
    program, words = command[0].rpartition("/")[2].lstrip("-"), _tables()["words"]
    runs_script = not all(argument.startswith("-") for argument in command[1:])
    return program in words["line_editors"] or (program in words["shells"] and not runs_script)


def usual_job(chord: Chord) -> str | None:
    """What most applications use the shortcut for."""
    if {"Ctrl", "Alt"} <= set(chord.modifiers):
        return "typing letters, as AltGr"
    name = str(chord).replace("Ctrl", "Control").replace("Super", "Ctrl") if sys.platform == "darwin" else str(chord)
    job: str | None = _tables()["shortcuts"].get(name)  # On a Mac, Command does what Ctrl does elsewhere.
    return job


def quirks_of(names: Iterable[str], toolkit: str = "") -> Quirks:
    keys = [*map(application_key, names), f"toolkit:{application_key(toolkit)}"]
    entries = [entry for entry in _tables()["quirk"] if _matches(keys, entry["names"])]
    return Quirks(**{name: value for entry in entries for name, value in entry.items() if name != "names"})


def settings_in(settings: Settings, application: str) -> Settings:
    """The settings with the application's own shortcuts, but where the user has chosen or taken those."""
    for name, text in quirks_of([application]).keys.items():
        if getattr(settings, name) == DECLARATIONS[name].default:
            try:
                value: Any = DECLARATIONS[name].values.parse(text)
                settings = replace(settings, **{name: value})
            except ValueError:
                continue
    return settings

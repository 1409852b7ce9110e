"""What resources/applications.toml knows about applications."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from typing import Any

from assistant.host import IS_MACOS
from assistant.settings.chord import Chord
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.values import application_key
from assistant.storage.resources import table

CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Quirks:
    """The ways in which an application or its toolkit differs from the usual."""

    # Offsets are in UTF-16 units, not code points.
    counts_utf16: bool = False
    # Text comes with U+FEFF after each character that takes two of those units.
    pads_utf16: bool = False
    # InsertText takes its length in those units, not in bytes.
    inserts_units: bool = False
    # A plain text field reports every paragraph at its top.
    stacks_paragraphs: bool = False
    # Only a word that is selected and typed over keeps its formatting.
    retypes_formatted: bool = False
    # Rectangles come in scaled pixels.
    scales_pixels: bool = False
    # Those of whole objects do, and those of characters do not.
    scales_bounds: bool = False
    # Only rectangles that are relative to the window can be trusted.
    window_coordinates: bool = False
    # An object's rectangle is wrong if it is asked for relative to the window. A character's is right.
    distorts_window_extents: bool = False
    # A document's rectangles may be measured as if the window had no menu bar.
    omits_menu_bar: bool = False
    # A field claims the focus even when its window lacks it.
    keeps_focus: bool = False
    # A field says that it has lost the focus when a list of completions opens, though it keeps the keys.
    lists_claim_focus: bool = False
    # A formula bar shares its paragraph only once asked for it, and calls that multi-line though Tab leaves it.
    has_formula_bar: bool = False
    # Each paragraph of a document is a field of its own, and names the paragraphs beside it.
    has_paragraph_fields: bool = False
    # A one-line field does not say whether it holds a password.
    hides_passwords: bool = False
    # A page's role="textbox" is called one line unless it has aria-multiline="true", whatever it holds.
    assumes_one_line: bool = False
    # A password field that is set to show its text becomes another object.
    recreates_fields: bool = False
    # On Wayland, it tells the input method where the caret is only at the next key.
    reports_caret_late: bool = False
    # Its undo takes typing and erasing back in steps of their own.
    undoes_by_kind_of_key: bool = False
    # It treats a commit of one letter as a key, with the modifiers that are down.
    makes_key_of_one_letter: bool = False
    # Where a line wraps, an arrow key may stop twice: at the line's end, and at the next one's start.
    stops_twice_at_wraps: bool = False
    # A caret at the end of a line that a block follows is reported at the start of that block.
    reports_line_end_in_next_block: bool = False
    # A textarea whose last line is empty shows one more line break than it holds.
    pads_last_line: bool = False
    # Of keys that arrive together, as after an edit, a Backspace can overtake the letters. So it gets no autocorrect.
    swaps_held_keys: bool = False
    # Its toolkit is a browser's: the fields are edited by typing, and report their text a moment after the keys.
    has_web_engine: bool = False
    # It shares its text only if the accessibility flag was on when it started.
    needs_flag: bool = False
    # It shows any site, so that one may be turned on while the rest of it is off.
    is_browser: bool = False
    # Settings to use in the place of defaults that clash with the application, such as a shortcut that it needs.
    defaults: Mapping[str, str] = field(default_factory=dict)


def listed_reason_for_application(names: Iterable[str]) -> str | None:
    """Returns the key of the first list in the table "off" that has any of the application's names."""
    return _first_matching_key(_tables()["off"], [application_key(name) for name in names])


def listed_reason_for_field(attributes: Mapping[str, str]) -> str | None:
    """Returns the key of the first list in the table "fields" that has any of the field's attributes."""
    return _first_matching_key(_tables()["fields"], [f"{name}:{value}".lower() for name, value in attributes.items()])


def names_a_secret(label: str) -> bool:
    """Returns whether the label has a word such as "PIN". "userPin" has, and "shipping" has not."""
    words = _LETTERS.findall(CAMEL_CASE_BOUNDARY.sub(" ", label).lower())
    return not set(words).isdisjoint(_tables()["words"]["secret"])


def is_line_editor(command: Sequence[str]) -> bool:
    """Returns whether this command line shows what is typed into it. A shell does only while it runs no script."""
    path, *arguments = command
    _, _, program = path.rpartition("/")
    program = program.lstrip("-")  # A login shell's name begins so.
    runs_script = not all(argument.startswith("-") for argument in arguments)
    words = _tables()["words"]
    return program in words["line_editors"] or (program in words["shells"] and not runs_script)


def usual_job(chord: Chord) -> str | None:
    """Returns what most applications use the shortcut for."""
    if {"Ctrl", "Alt"} <= set(chord.modifiers):
        return "typing letters, as AltGr"
    name = str(chord)
    if IS_MACOS:  # There, Command does what Ctrl does elsewhere, and Control does none of it.
        name = name.replace("Ctrl", "Control").replace("Super", "Ctrl")
    job: str | None = _tables()["shortcuts"].get(name)
    return job


def quirks_of(names: Iterable[str], toolkit: str = "") -> Quirks:
    """Returns the quirks of all the entries that match. Where two differ, the later one holds."""
    keys = [*map(application_key, names), f"toolkit:{application_key(toolkit)}"]
    values: dict[str, Any] = {}
    for entry in _tables()["quirk"]:
        if _matches(keys, entry["names"]):
            values |= entry
    values.pop("names", None)
    return Quirks(**values)


def settings_in(settings: Settings, application: str) -> Settings:
    """Returns the settings with the application's own defaults, but where the user has chosen or taken those."""
    quirks = quirks_of([application])
    if quirks.swaps_held_keys:
        settings = replace(settings, autocorrect=False)
    for name, text in quirks.defaults.items():
        if getattr(settings, name) == DECLARATIONS[name].default:
            try:
                value: Any = DECLARATIONS[name].value_type.parse(text)
                settings = replace(settings, **{name: value})
            except ValueError:  # The user has given that shortcut another job.
                continue
    return settings


def _tables() -> dict[str, Any]:
    return table("applications.toml")


def _first_matching_key(patterns_by_key: Mapping[str, list[str]], names: Sequence[str]) -> str | None:
    return next((key for key, patterns in patterns_by_key.items() if _matches(names, patterns)), None)


def _matches(names: Iterable[str], patterns: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for name in names for pattern in patterns)

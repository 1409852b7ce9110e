"""The defaults that depend on other settings: those of a slow typist, and shortcuts that the user needs elsewhere."""

from collections.abc import Mapping
from typing import Any

from assistant.settings.chord import Chord
from assistant.settings.declarations import DECLARATIONS, Settings
from assistant.settings.values import FUNCTION_KEYS

# With these, nothing needs a chord. Bare digits would take the keys of anyone who writes a number.
SLOW_TYPIST_DEFAULTS: Mapping[str, object] = {
    "style": "list",
    "idle_seconds": 0,
    "text_size": 130,
    "large_targets": True,
    "key_pick": FUNCTION_KEYS,
    "key_phrase": Chord("F10"),
    "key_menu": Chord("F12"),
}
# Before 0.3.0, "I type slowly" was no setting of its own, and a file shows it by these.
_SLOW_TYPIST_SIGNS = ("idle_seconds", "key_pick", "large_targets")
# A file from before these shortcuts may give their default chords another job.
_LATER_SHORTCUTS = ("key_pause", "key_review")


def settings_with(chosen: Mapping[str, Any]) -> Settings:
    """Returns the settings with these values, which come before any default. Raises ShortcutConflictError."""
    chords = [value for value in chosen.values() if isinstance(value, Chord)]
    defaults: dict[str, Any] = {name: None for name in _LATER_SHORTCUTS if DECLARATIONS[name].default in chords}
    has_signs = all(chosen.get(name) == SLOW_TYPIST_DEFAULTS[name] for name in _SLOW_TYPIST_SIGNS)
    if chosen.get("slow_typist", has_signs):
        defaults["slow_typist"] = True
        defaults |= {name: value for name, value in SLOW_TYPIST_DEFAULTS.items() if value not in chords}
    return Settings(**{**defaults, **chosen})


def outdated_by_slow_typist(chosen: Mapping[str, Any], is_slow: bool) -> list[str]:
    """Returns the settings to drop when "I type slowly" changes: those that only repeat the defaults that it leaves."""
    left = {name: DECLARATIONS[name].default for name in SLOW_TYPIST_DEFAULTS} if is_slow else SLOW_TYPIST_DEFAULTS
    return [name for name, value in left.items() if name in chosen and chosen[name] == value]

"""The settings, each declared once: its type, its default, its help and the values that it takes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from assistant.storage.chord import Chord


def _setting(default: str, parse: Callable[[str], object], help: str) -> Any:
    """`parse` reads the value as a person writes it, and raises ValueError with what is wrong."""
    return field(default=parse(default), metadata={"parse": parse, "help": help})


def _switch(text: str) -> bool:
    if text.lower() not in ("true", "false", "on", "off", "yes", "no"):
        raise ValueError("it takes true or false")
    return text.lower() in ("true", "on", "yes")


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise ValueError(f"it takes a whole number from {least} to {most}")
        return int(text)

    return parse


def _name(text: str) -> str:
    if not text or not text.isprintable():
        raise ValueError("it takes a name")
    return text


def _one_of(*choices: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ValueError(f"it takes {' or '.join(choices)}")
        return text.lower()

    return parse


def application_key(name: str) -> str:
    """An application's name as the settings and the tables write it."""
    return re.sub(r"[\s,]+", "-", name.strip().lower())


def _applications(text: str) -> tuple[str, ...]:
    if not text.isprintable():
        raise ValueError("it takes applications' names, with commas between them")
    return tuple(sorted({application_key(name) for name in text.split(",")} - {""}))


def _shortcut(text: str) -> Chord | None:
    return None if text.lower() == "none" else Chord.parse(text)


def _pick_modifiers(text: str) -> str:
    return "+".join(Chord.parse(f"{text}+1").modifiers)


@dataclass(frozen=True)
class Settings:
    model: str = _setting("fast", _name, "fast, accurate, instant, an n-gram model, a hub name or a folder")
    mix: str = _setting("none", _name, "an n-gram model of your kind of text, mixed into the suggestions")
    smoothing: str = _setting("interpolation", _one_of("interpolation", "backoff"), "how n-gram models score")
    suggestions: int = _setting("3", _whole(0, 8), "the most words that the overlay suggests")
    phrases: bool = _setting("true", _switch, "offer the next few words where they are likely enough")
    show_probabilities: bool = _setting("false", _switch, "show each word's probability on the overlay")
    common_words: bool = _setting("true", _switch, "suggest the hundred most common words too")
    offensive_words: bool = _setting("false", _switch, "suggest offensive words too")
    learning: bool = _setting("false", _switch, "keep the words and phrases that it learns across restarts")
    autocorrect: bool = _setting("false", _switch, "make the fixes that the guard is sure of, without asking")
    idle_seconds: int = _setting("5", _whole(1, 600), "how long the overlay stays after the last key")
    key_accept: Chord = _setting("Tab", Chord.parse, "accepts the first item")
    key_pick: str = _setting("Alt", _pick_modifiers, "with a digit, picks that item; with 0, adds the word")
    key_phrase: Chord = _setting("Alt+Right", Chord.parse, "accepts the whole phrase")
    key_dismiss: Chord = _setting("Esc", Chord.parse, "closes the overlay")
    key_fix_sentence: Chord | None = _setting("Alt+.", _shortcut, "shows all the fixes of the sentence at the caret")
    key_spellings: Chord | None = _setting("Alt+,", _shortcut, "lists spellings for the last unknown word")
    key_undo: Chord | None = _setting("Alt+Z", _shortcut, "undoes the assistant's last edit")
    key_pause: Chord | None = _setting("Alt+Super+P", _shortcut, "pauses the assistant")
    on_in: tuple[str, ...] = _setting("", _applications, "applications where it is on, though it would stay off")
    off_in: tuple[str, ...] = _setting("", _applications, "applications where it is off")

    def __post_init__(self) -> None:
        owners = {self.pick(digit): "key_pick" for digit in range(10)}
        for name in DECLARATIONS:
            if isinstance(chord := getattr(self, name), Chord) and owners.setdefault(chord, name) != name:
                raise ValueError(f"{name} and {owners[chord]} would both use {chord}")

    def pick(self, digit: int) -> Chord:
        return Chord(str(digit), tuple(self.key_pick.split("+")))


DECLARATIONS = {declared.name: declared for declared in fields(Settings)}

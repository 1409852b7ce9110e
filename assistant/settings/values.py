"""The types of value that a setting can take, and how a value is read from text and written as text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from assistant.settings.chord import Chord
from assistant.settings.sites import site_named

# The two values of `key_pick` that are not modifiers.
FUNCTION_KEYS = "F-keys"
DIGITS = "digits"

_TRUE_WORDS = ("true", "on", "yes")
_FALSE_WORDS = ("false", "off", "no")
# `int` refuses a very long number, with a message that is not for users.
_MOST_DIGITS = 9


def as_text(value: object) -> str:
    """Returns a setting's value as a person writes it, which is what its type's `parse` reads."""
    if isinstance(value, tuple):
        return ", ".join(value)
    if isinstance(value, bool | None):
        return str(value).lower()
    return str(value)


def application_key(name: str) -> str:
    """Returns an application's name as the settings and the tables write it: "My Editor" is "my-editor"."""
    return re.sub(r"[\s,]+", "-", name.strip().lower())


class ValueType(Protocol):
    """The values that a setting allows. The settings dialog has a control for each type."""

    @property
    def takes(self) -> str:
        """The allowed values in words, for the docs and for an error."""

    def parse(self, text: str) -> object:
        """Returns the value that the text stands for, or raises ValueError with the reason."""


def _refusal(value_type: ValueType) -> ValueError:
    return ValueError(f"it takes {value_type.takes}")


class BooleanType:
    """On or off."""

    takes = "true or false"

    def parse(self, text: str) -> bool:
        if text.lower() not in (*_TRUE_WORDS, *_FALSE_WORDS):
            raise _refusal(self)
        return text.lower() in _TRUE_WORDS


@dataclass(frozen=True)
class IntegerType:
    """A whole number in a range. The other fields are for the dialog's spin box."""

    minimum: int
    maximum: int
    unit: str = ""
    step: int = 1
    # What the minimum means, where that is special, such as "Never".
    minimum_label: str = ""

    @property
    def takes(self) -> str:
        return f"a whole number from {self.minimum} to {self.maximum}"

    def parse(self, text: str) -> int:
        is_number = text.isdecimal() and len(text) <= _MOST_DIGITS
        if not is_number or not self.minimum <= int(text) <= self.maximum:
            raise _refusal(self)
        return int(text)


class NameType:
    """A name of the user's choosing, such as a model's or a folder's."""

    takes = "a name"

    def parse(self, text: str) -> str:
        if not text or not text.isprintable():
            raise _refusal(self)
        return text


@dataclass(frozen=True)
class ChoiceType:
    """One of a few choices. `labels` maps each to what the dialog calls it."""

    labels: Mapping[str, str]

    @property
    def takes(self) -> str:
        return " or ".join(self.labels)

    def parse(self, text: str) -> str:
        if text.lower() not in self.labels:
            raise _refusal(self)
        return text.lower()


@dataclass(frozen=True)
class MultipleChoiceType:
    """Any number of a few choices. `labels` maps each to what the dialog calls it."""

    labels: Mapping[str, str]

    @property
    def takes(self) -> str:
        return f"any of {', '.join(self.labels)}"

    def parse(self, text: str) -> tuple[str, ...]:
        given = set(text.lower().replace(",", " ").split())
        given.discard("none")
        if not given.issubset(self.labels):
            raise _refusal(self)
        return tuple(choice for choice in self.labels if choice in given)


class ApplicationListType:
    """A sorted list of applications, each named by its `application_key`."""

    takes = "applications' names, with commas between them"

    def parse(self, text: str) -> tuple[str, ...]:
        if not text.isprintable():
            raise _refusal(self)
        keys = {application_key(name) for name in text.split(",")}
        keys.discard("")
        return tuple(sorted(keys))


class SiteListType:
    """A sorted list of sites. Of a whole address, only the site is kept."""

    takes = "sites such as example.com, with commas between them"

    def parse(self, text: str) -> tuple[str, ...]:
        sites = {site_named(name.strip()) for name in text.split(",") if name.strip()}
        if "" in sites or not text.isprintable():
            raise _refusal(self)
        return tuple(sorted(sites))


@dataclass(frozen=True)
class ShortcutType:
    """A chord. An optional one may also be None, for no shortcut."""

    optional: bool = False

    @property
    def takes(self) -> str:
        return "a key or none" if self.optional else "a key"

    def parse(self, text: str) -> Chord | None:
        if self.optional and text.lower() == "none":
            return None
        return Chord.parse(text)


class PickKeysType:
    """The row of keys that pick items by number: the F-keys, bare digits, or digits with modifiers such as "Alt"."""

    takes = f"modifiers for a digit, {FUNCTION_KEYS} or {DIGITS}"

    def parse(self, text: str) -> str:
        for bare_keys in (FUNCTION_KEYS, DIGITS):
            if text.lower() == bare_keys.lower():
                return bare_keys
        first_pick_key = Chord.parse(f"{text}+1")
        return "+".join(first_pick_key.modifiers)

"""The kinds of value that a setting takes. `parse` reads one as a person writes it, or raises ValueError."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from assistant.settings.chord import Chord

FUNCTION_KEYS, DIGITS = "F-keys", "digits"


def application_key(name: str) -> str:
    """An application's name as the settings and the tables write it."""
    return re.sub(r"[\s,]+", "-", name.strip().lower())


class Switch:
    takes = "true or false"

    def parse(self, text: str) -> bool:
        if text.lower() not in ("true", "false", "on", "off", "yes", "no"):
            raise ValueError(f"it takes {self.takes}")
        return text.lower() in ("true", "on", "yes")


@dataclass(frozen=True)
class Whole:
    least: int
    most: int
    unit: str = ""
    step: int = 1
    # What the least value means, where that is special.
    least_means: str = ""

    @property
    def takes(self) -> str:
        return f"a whole number from {self.least} to {self.most}"

    def parse(self, text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and self.least <= int(text) <= self.most):
            raise ValueError(f"it takes {self.takes}")
        return int(text)


class Name:
    takes = "a name"

    def parse(self, text: str) -> str:
        if not text or not text.isprintable():
            raise ValueError(f"it takes {self.takes}")
        return text


@dataclass(frozen=True)
class OneOf:
    labels: Mapping[str, str]

    @property
    def takes(self) -> str:
        return " or ".join(self.labels)

    def parse(self, text: str) -> str:
        if text.lower() not in self.labels:
            raise ValueError(f"it takes {self.takes}")
        return text.lower()


@dataclass(frozen=True)
class SomeOf:
    labels: Mapping[str, str]

    @property
    def takes(self) -> str:
        return f"any of {', '.join(self.labels)}"

    def parse(self, text: str) -> tuple[str, ...]:
        given = set(text.lower().replace(",", " ").split()) - {"none"}
        if not given <= self.labels.keys():
            raise ValueError(f"it takes {self.takes}")
        return tuple(choice for choice in self.labels if choice in given)


class Applications:
    takes = "applications' names, with commas between them"

    def parse(self, text: str) -> tuple[str, ...]:
        if not text.isprintable():
            raise ValueError(f"it takes {self.takes}")
        return tuple(sorted({application_key(name) for name in text.split(",")} - {""}))


@dataclass(frozen=True)
class Key:
    optional: bool = False

    @property
    def takes(self) -> str:
        return "a key" + " or none" * self.optional

    def parse(self, text: str) -> Chord | None:
        return None if self.optional and text.lower() == "none" else Chord.parse(text)


class PickKeys:
    takes = f"modifiers for a digit, {FUNCTION_KEYS} or {DIGITS}"

    def parse(self, text: str) -> str:
        single = {FUNCTION_KEYS.lower(): FUNCTION_KEYS, DIGITS: DIGITS}
        return single.get(text.lower()) or "+".join(Chord.parse(f"{text}+1").modifiers)


Values = Switch | Whole | Name | OneOf | SomeOf | Applications | Key | PickKeys

"""The date in a snippet's text, which is filled in each time that the snippet is offered.

{date}               4 January 2027
{date:%d/%m/%Y}      04/01/2027
{date+1:%A}          Tuesday
\\{date}              {date}
"""

import re
from datetime import datetime, timedelta

from assistant.errors import UserError

DEFAULT_FORMAT = "%-d %B %Y"

_PLACEHOLDER = re.compile(r"(?P<escape>\\?)\{date(?P<days>[+-]\d{1,4})?(?::(?P<format>[^{}\n]{1,100}))?\}")
# A minus drops the zero or the space in front of a number.
_DIRECTIVE = re.compile(r"%(?P<is_unpadded>-?)(?P<letter>.?)")
# Of `strftime`'s directives, only these give the same on every system and in every locale.
_PORTABLE_LETTERS = frozenset("dHIjmMSuVyY%")
_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def with_dates(text: str, now: datetime) -> str:
    """The text with each placeholder filled in. A format that it does not know raises a UserError."""

    def filled(placeholder: re.Match[str]) -> str:
        if placeholder["escape"]:
            return placeholder[0].removeprefix("\\")
        moment = now + timedelta(days=int(placeholder["days"] or 0))
        return _DIRECTIVE.sub(lambda directive: _value_of(directive, moment), placeholder["format"] or DEFAULT_FORMAT)

    return _PLACEHOLDER.sub(filled, text)


def as_plain_text(text: str) -> str:
    """The text with all that looks like a placeholder escaped, so that `with_dates` gives it back as it is."""
    return _PLACEHOLDER.sub(lambda placeholder: f"\\{placeholder[0]}", text)


def date_placeholder(date_format: str, days_ahead: int) -> str:
    placeholder = f"{{date{days_ahead:+}:{date_format}}}" if days_ahead else f"{{date:{date_format}}}"
    if not _PLACEHOLDER.fullmatch(placeholder):
        raise UserError("Its date has a format or an offset that cannot be kept.")
    return placeholder


def before_first_date(text: str) -> str:
    """The start of the text, as far as that is the same on every day."""
    placeholder = _PLACEHOLDER.search(text)
    return text[: placeholder.start()] if placeholder else text


def _value_of(directive: re.Match[str], moment: datetime) -> str:
    letter = directive["letter"]
    value = f"{moment:%{letter}}" if letter in _PORTABLE_LETTERS else _other_values(moment).get(letter)
    if value is None:
        raise UserError(f"The date has {directive[0]}, which is not one of the formats that a snippet takes.")
    return str(int(value)) if directive["is_unpadded"] and value.strip().isdigit() else value


def _other_values(moment: datetime) -> dict[str, str]:
    month = _MONTHS[moment.month - 1]
    weekday = _WEEKDAYS[moment.weekday()]
    half_of_day = "AM" if moment.hour < 12 else "PM"
    return {
        "A": weekday,
        "a": weekday[:3],
        "B": month,
        "b": month[:3],
        "e": f"{moment.day:2}",
        "p": half_of_day,
        "P": half_of_day.lower(),
        "D": f"{moment:%m/%d/%y}",
        "x": f"{moment:%m/%d/%y}",
        "F": f"{moment:%Y-%m-%d}",
        "R": f"{moment:%H:%M}",
        "T": f"{moment:%H:%M:%S}",
        "X": f"{moment:%H:%M:%S}",
    }

"""The reader of espanso's match files. It takes plain text and dates, and skips by name all that would run or ask."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from assistant.errors import UserError
from assistant.personal.importing.imported import Skipped
from assistant.personal.snippet_dates import as_plain_text, date_placeholder
from assistant.personal.snippets import MOST_SNIPPET_CHARACTERS, Snippet

_SECONDS_PER_DAY = 24 * 60 * 60
_VARIABLE = re.compile(r"\{\{\s*(\w+)(?:\.\w+)?\s*\}\}")
# Where espanso would leave the caret.
_CURSOR_HINT = "$|$"
_RUNS_A_COMMAND = ("shell", "script")
# The keys that a match may have in the place of `replace`.
_OTHER_CONTENTS = {"form": "a form", "image_path": "an image", "html": "rich text", "markdown": "rich text"}

_Fields = Mapping[str, Any]


def espanso_snippets(text: str, name: str) -> Iterator[Snippet | Skipped]:
    """Each trigger's snippet, which is not checked yet, or why it has none."""
    document = _parsed(text, name)
    global_variables = _by_name(document.get("global_vars"))
    for number, match in enumerate(_as_list(document.get("matches")), 1):
        fields = match if isinstance(match, dict) else {}
        listed = [*_as_list(fields.get("trigger")), *_as_list(fields.get("triggers"))]
        triggers = [trigger for trigger in listed if isinstance(trigger, str)]
        if not triggers:
            yield _without_trigger(fields, number)
        try:
            replacement = _replacement(fields, global_variables)
        except UserError as error:
            yield from (Skipped.by_trigger(trigger, str(error)) for trigger in triggers)
        else:
            yield from (Snippet(trigger, replacement) for trigger in triggers)
    for other_file in _as_list(document.get("imports")):
        if isinstance(other_file, str):
            yield Skipped.by_trigger(other_file, "It is another file. Import that by itself.")


def _parsed(text: str, name: str) -> _Fields:
    """The base loader builds only strings, lists and mappings. So "007" and "no" stay text, and no tag runs code."""
    kinds = "a file of snippets from espanso, Gboard or Apple's text replacements"
    try:
        document = yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        place = f"line {error.problem_mark.line + 1}" if error.problem_mark else "it"
        raise UserError(f"{name} is not {kinds}: {place} is not valid YAML. Nothing was added.") from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        document = None
    if not isinstance(document, dict) or "matches" not in document:
        raise UserError(f"{name} is not {kinds}. Nothing was added.")
    return document


def _without_trigger(match: _Fields, number: int) -> Skipped:
    if isinstance(pattern := match.get("regex"), str):
        return Skipped.by_trigger(pattern, "Its trigger is a regular expression.")
    return Skipped(f"match {number}", "It has no trigger.")


def _replacement(match: _Fields, global_variables: Mapping[str, _Fields]) -> str:
    """The match's text in our notation. Raises a UserError that says why it is more than text."""
    own_variables = _by_name(match.get("vars"))
    if any(variable.get("type") in _RUNS_A_COMMAND for variable in own_variables.values()):
        raise UserError("It runs a command.")
    template = match.get("replace")
    if not isinstance(template, str):
        content = next((content for key, content in _OTHER_CONTENTS.items() if key in match), None)
        raise UserError(f"It is {content}." if content else "It has no text.")
    variables = {**global_variables, **own_variables}
    text = ""
    # The pieces are by turns plain text, and a variable's name.
    for index, piece in enumerate(_VARIABLE.split(template)):
        text += _value_of(piece, variables) if index % 2 else _plain(piece)
        if len(text) > MOST_SNIPPET_CHARACTERS:
            break  # It will be refused for its length.
    return text


def _value_of(name: str, variables: Mapping[str, _Fields]) -> str:
    match variables.get(name):
        case None:
            raise UserError(f"It has the variable {name}, which this file does not define.")
        case {"type": kind} if kind in _RUNS_A_COMMAND:
            raise UserError("It runs a command.")
        case {"type": "echo", "params": {"echo": str(echo)}} if not _VARIABLE.search(echo):
            return _plain(echo)
        case {"type": "date", "params": {"format": str(date_format), **others}}:
            return date_placeholder(date_format, _days_ahead(others))
    raise UserError(f"Its variable {name} is neither plain text nor a date with a format.")


def _days_ahead(parameters: Mapping[object, object]) -> int:
    seconds = parameters.get("offset", "0")
    is_number = isinstance(seconds, str) and re.fullmatch(r"[+-]?[0-9]{1,12}", seconds)
    if parameters.keys() - {"offset"} or not is_number or int(str(seconds)) % _SECONDS_PER_DAY:
        raise UserError("Its date has a language, a time zone or an offset that is not whole days.")
    return int(str(seconds)) // _SECONDS_PER_DAY


def _plain(text: str) -> str:
    return as_plain_text(text.replace(_CURSOR_HINT, "").replace("\\{", "{").replace("\\}", "}"))


def _by_name(variables: object) -> dict[str, _Fields]:
    """One of the type "global" only points to the variable of its name."""
    named = (each for each in _as_list(variables) if isinstance(each, dict) and isinstance(each.get("name"), str))
    return {variable["name"]: variable for variable in named if variable.get("type") != "global"}


def _as_list(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value] if value else []

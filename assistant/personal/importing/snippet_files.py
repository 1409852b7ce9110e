"""The reader of snippets as other programs save them: espanso, Gboard, Apple's text replacements, and our export."""

import plistlib
from collections.abc import Iterator
from xml.parsers.expat import ExpatError

from assistant.errors import UserError
from assistant.personal.entries import parse_export_line
from assistant.personal.importing.dictionaries import GBOARD_HEADER, gboard_row
from assistant.personal.importing.espanso import espanso_snippets
from assistant.personal.importing.imported import Imported, Skipped, text_of
from assistant.personal.snippet_dates import as_plain_text
from assistant.personal.snippets import Snippet

MOST_SNIPPETS_IN_A_FILE = 50_000

_BINARY_PLIST_START = b"bplist"
# XML's declaration and document type come first.
_PLIST_TAG_WITHIN_BYTES = 300


def read_snippets(data: bytes, name: str) -> Imported:
    """The snippets of a file. One of another kind is refused with a UserError that has its `name`."""
    imported = Imported()
    for count, found in enumerate(_found_in(data, name), 1):
        if count > MOST_SNIPPETS_IN_A_FILE:
            raise UserError(f"{name} is over the limit of {MOST_SNIPPETS_IN_A_FILE:,} snippets. Nothing was added.")
        if isinstance(found, Skipped):
            imported.skipped.append(found)
            continue
        try:
            imported.entries.append(Snippet.checked(found.trigger, found.text))
        except UserError as error:
            imported.skipped.append(Skipped.by_trigger(found.trigger, str(error)))
    return imported


def _found_in(data: bytes, name: str) -> Iterator[Snippet | Skipped]:
    """The snippets are not checked yet."""
    if data.startswith(_BINARY_PLIST_START) or b"<plist" in data[:_PLIST_TAG_WITHIN_BYTES]:
        return _apple_snippets(data, name)
    text = text_of(data, name)
    lines = text.lstrip("\n").split("\n")
    if lines[0].startswith(GBOARD_HEADER):
        rows = (gboard_row(line) for line in lines if "\t" in line and not line.startswith(GBOARD_HEADER))
        return (Snippet(shortcut, as_plain_text(phrase)) for shortcut, phrase in rows if shortcut)
    if parse_export_line(lines[0]):
        return (entry for entry in map(parse_export_line, lines) if isinstance(entry, Snippet))
    return espanso_snippets(text, name)


def _apple_snippets(data: bytes, name: str) -> Iterator[Snippet]:
    """Reads the file that dragging text replacements out of macOS's settings makes. An iPhone shares them."""
    refusal = UserError(f"{name} is not a list of text replacements. Nothing was added.")
    try:
        replacements = plistlib.loads(data)
    except (ValueError, ExpatError, LookupError, AttributeError, RecursionError):
        raise refusal from None
    for replacement in replacements if isinstance(replacements, list) else [replacements]:
        match replacement:
            case {"shortcut": str(shortcut), "phrase": str(phrase)}:
                yield Snippet(shortcut, as_plain_text(phrase))
            case _:
                raise refusal

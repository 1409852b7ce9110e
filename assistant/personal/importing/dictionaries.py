"""The reader of personal dictionaries as other programs save them, and of our own export.

Each has one entry on a line. They differ in their first lines, and in what may stand beside the term:

    Aspell         personal_ws-1.1 en 5 utf-8
    Gboard         # Gboard Dictionary version:1      shortcut, tab, term, tab, language
    Hunspell       5                                  zintle/S
    LibreOffice    OOoUserDict1 … ---                 hy=phen=ated
    Vim                                               zintel/! for a wrong word
    Chrome                                            checksum_v1 = … as the last line
    Firefox, Word, macOS, and a list of one's own     # a comment
"""

from collections.abc import Callable
from itertools import dropwhile

import regex

from assistant.errors import UserError, quoted
from assistant.personal.dictionary import as_term, is_term
from assistant.personal.entries import Entry, WordEntry, parse_export_line
from assistant.personal.importing.imported import Imported, text_of

GBOARD_HEADER = "# Gboard Dictionary"
# A file with no header is a dictionary only if at least this share of its lines are entries.
LEAST_ENTRY_SHARE = 0.6

_NO_TERM = "does not look like a term."
_WRONG_WORD = "is marked as a wrong word."
_NO_ENTRY = regex.compile(r"\#+(?:\s.*)? | checksum_v1[ ]=[ ]\w* | /encoding=.* | ", regex.VERBOSE)
# What shows a line of a plain list to be prose, markup, code or a row of a table.
_NOT_IN_A_LIST = regex.compile(
    r"""
    [<>{}|=\\`] | \]\( | \w\((?!\w{1,3}\)) | ,[ ].*,[ ] | ^[-*+][ ] | [:;,]$ | :[ ] | \p{L}[,;]\S
    | [ ].* \b\p{Ll}{2,} [.!?] (?:[ ]|$)      # A sentence ends.
    | (?: [ ] \p{Ll}\S* .*? ){4}              # So many words in small letters are no name.
    """,
    regex.VERBOSE,
)
_VIM_FLAGS = regex.compile(r"/(?:[!?=]+\d*)$")
# After a slash that has no backslash before it. Further fields follow a tab, or have a name such as "po:".
_HUNSPELL_DETAILS = regex.compile(r"(?<=[^\\])/.* | \t.* | [ ]\w\w:.*", regex.VERBOSE)
_HUNSPELL_FLAGS = regex.compile(r"[^\s/]*\p{Ll}{3}/\p{Lu}+")

# Gives a line's entry, or else the end of a sentence that says why the line is skipped.
_LineReader = Callable[[str], Entry | str]
_NumberedLines = list[tuple[int, str]]


def read_dictionary(data: bytes, name: str) -> Imported:
    """The entries of a file. One that is no dictionary is refused with a UserError that has its `name`."""
    numbered = enumerate(text_of(data, name).split("\n"), 1)
    lines = list(dropwhile(lambda each: not each[1].strip(), numbered))
    read_line, body = _format_of(lines, name)
    imported = Imported()
    for number, line in body:
        if not _NO_ENTRY.fullmatch(line.strip()):
            entry = read_line(line)
            if isinstance(entry, str):
                imported.skip_line(number, f"{quoted(line.strip())} {entry}")
            else:
                imported.entries.append(entry)
    unreadable = [skipped for skipped in imported.skipped if skipped.reason.endswith(_NO_TERM)]
    if len(imported.entries) < LEAST_ENTRY_SHARE * (len(imported.entries) + len(unreadable)):
        raise UserError(
            f"{name} is not a dictionary: {unreadable[0].place}, for one, is not a term. Nothing was added."
        )
    return imported


def gboard_row(line: str) -> tuple[str, str]:
    """The row's shortcut, which may be empty, and its text."""
    shortcut, text, *_ = [*line.split("\t"), ""]
    return shortcut.strip(), text.strip()


def _format_of(lines: _NumberedLines, name: str) -> tuple[_LineReader, _NumberedLines]:
    """The reader for the file's lines, and those that come after its header."""
    first = lines[0][1].strip() if lines else ""
    if first.startswith("personal_ws-"):
        return _term, lines[1:]
    if first.startswith(GBOARD_HEADER):
        return _gboard_entry, lines
    if first.startswith("OOoUserDict"):
        return _libreoffice_entry, _after_libreoffice_header(lines, name)
    if _is_hunspell_count(first, lines, name):
        return _hunspell_entry, lines[1:]
    # Hunspell's own list of added words has no count at its top.
    has_flags = ".hunspell_" in name or any(_HUNSPELL_FLAGS.fullmatch(line) for _, line in lines[:1])
    return _hunspell_entry if has_flags else _entry_of_list, lines


def _is_hunspell_count(first: str, lines: _NumberedLines, name: str) -> bool:
    """Whether the first line is about the number of the others. A sorted list may begin with a number too."""
    if not regex.fullmatch(r"[0-9]{1,9}", first):
        return False
    others = len([line for _, line in lines[1:] if line.strip()])
    may_be_stale = name.endswith(".dic") and int(first) < others
    return may_be_stale or others / 2 <= int(first) <= 2 * others


def _after_libreoffice_header(lines: _NumberedLines, name: str) -> _NumberedLines:
    texts = [line.strip() for _, line in lines]
    header = texts[: texts.index("---")] if "---" in texts else texts
    if "type: negative" in header:
        raise UserError(f"{name} lists words that LibreOffice takes to be wrong. Nothing was added.")
    return lines[len(header) + 1 :]


def _term(text: str) -> Entry | str:
    return WordEntry(as_term(text)) if is_term(text.strip()) else _NO_TERM


def _entry_of_list(line: str) -> Entry | str:
    text = line.strip()
    if text.startswith("{"):
        return parse_export_line(text) or _NO_TERM
    if regex.match(r"#\D", text):
        return "begins with #, as a word that was removed does."
    flags = _VIM_FLAGS.search(text)
    if flags and "!" in flags[0]:
        return _WRONG_WORD
    entry = _term(text[: flags.start()] if flags else text)
    return _NO_TERM if isinstance(entry, WordEntry) and _NOT_IN_A_LIST.search(entry.text) else entry


def _gboard_entry(line: str) -> Entry | str:
    shortcut, text = gboard_row(line)
    return "is a shortcut, which an import of snippets takes." if shortcut else _term(text)


def _libreoffice_entry(line: str) -> Entry | str:
    """An equals sign, or a rule in square brackets, says where the word may be hyphenated."""
    return _term(regex.sub(r"=|\[[^\]]{0,9}\]", "", line))


def _hunspell_entry(line: str) -> Entry | str:
    text = line.strip()
    return _WRONG_WORD if text.startswith("*") else _term(_HUNSPELL_DETAILS.sub("", text).replace("\\/", "/"))

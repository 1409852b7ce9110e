"""Spans that are never touched: links, paths, code, numbers and identifiers."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

import regex

from assistant.text.words import LONGEST_WORD, Word, find_words

_LINE = regex.compile(r"[^\n\r\u2028\u2029]*+(?:\r\n|[\n\r\u2028\u2029]|\Z)")
_FENCE = regex.compile(r"[\s>\ufeff]*+(`{3,}+(?![^`]*`)|~{3,}+)")
_FRONT_MATTER = regex.compile(r"\ufeff?---\r?\n[\w-]++:")
_OPEN_ELEMENT = regex.compile(r"<(pre|code|script|style)\b(?!.{0,2000}?</\1>)")
_CODE_SIGNS = regex.compile(r"[={}\\|]|\w[(\[]|;\s*$|^\s*+[$#] ")
_PROSE_START = regex.compile(r"""\s*+(?:[-*+•]\s|\d++[.)]\s|["'“‘(]?\p{Lu}(?!\p{Lu}))""")
_CODE_LINE = regex.compile(
    r"""\s*+(?:\$[ ]|>>>[ ]|\#include|\#!|import[ ][\w.]++\s*$|from[ ][\w.]++[ ]import[ ]|\[[^\]]{1,80}+\]:[ ]\S++\s*$)
    | .*\{\s*$ | [^{]*+(?<=\}\s*)$""",
    regex.VERBOSE,
)
# Code that a line's end has cut in two. A backtick with a space after it is only a backtick.
_OPEN_CODE = regex.compile(r"[^`]*+(?:`[^`]*+`[^`]*+)*+`[^\s`][^`]*+$")
_INLINE = regex.compile(
    r"""
    (?<!`)(`++)(?:.{1,500}?(?<!`)\1(?!`)|(?!\s)[^`]{0,500}+$)  # Markdown code, closed or still being typed
    | <(code|pre|kbd|tt)\b.{0,500}?</\2>
    | </?[a-zA-Z][\w-]*+(?:\s++[\w-]++=[^<>]{0,500}+)?/?>   # an HTML tag
    | \]\[[^\[\]]{0,80}+\]                                 # a link's label
    | \{[^{}]{0,80}+\}
    | (?<!\S)\S++[ ][-+*/:=!<>]?=[ ]\S++                  # an assignment or a comparison
    """,
    regex.VERBOSE,
)
# Prose also joins words with these and no space.
# So does a Markdown link's text, with its address.
_CHUNK = regex.compile(r"(?:(?!\]\()[^\s—…])++")
_WRAPPING = "\"'“”‘’«»()[]*_,;:!?.…\ufeff"
_TECHNICAL = regex.compile(
    r"""
    [\d_/\\@#$%&=+<>|~^`*\[\]{}]
    | \w[.:]{1,2}\w | \w\(        # a domain, a file, a member or a call
    | \p{Ll}\p{Lu}                # camelCase
    | ^--?\w                      # an option
    """,
    regex.VERBOSE,
)
_MARKED = regex.compile(r"""^["'(]?[.:]\w|\(\)|^__""")  # .bashrc, :smile:, run(), __init__
_LONGEST_KEPT = 2000


def find_literals(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each literal, in order and with no overlap."""
    previous, in_block = "\0", False
    for match, fenced in _fenced_lines(text):
        line = match[0]
        if line.strip():
            in_block = _is_indented_code(line, follows_gap=not previous.strip(), in_block=in_block)
        if fenced or in_block or _CODE_LINE.match(line):
            yield match.span()
        else:
            rest_of_code = line.find("`") + 1 if _OPEN_CODE.match(previous) else 0
            if rest_of_code:
                yield match.start(), match.start() + rest_of_code
            line = line[rest_of_code:]
            offset = match.start() + rest_of_code
            for start, end in _recent_line(line) if len(line) < _LONGEST_KEPT else _inline_literals(line):
                yield offset + start, offset + end
        previous = line if line.strip() or not match[0].strip() else "\0"


def open_fence(text: str) -> str:
    """The Markdown fence that is open at the end of `text`, or ""."""
    *_, (_, closer) = _fenced_lines(text)
    return closer if _FENCE.match(closer) else ""


def _fenced_lines(text: str) -> Iterator[tuple[regex.Match[str], str]]:
    """Each line, with the mark that closes the block of code that it is in, if any."""
    closer = previous = ""
    for match in _LINE.finditer(text):
        line = match[0]
        fence = _FENCE.match(line)
        if closer:
            yield match, closer
            closed = bool(fence and fence[1].startswith(closer)) if _FENCE.match(closer) else closer in line
            closer = "" if closed else closer
        else:
            underlines = set(line.strip()) == {"~"} and 3 < len(previous.strip()) <= len(line.strip())
            if fence and not underlines:
                closer = fence[1]
            elif not match.start() and _FRONT_MATTER.match(text):
                closer = "---"
            elif (element := _OPEN_ELEMENT.search(line)) and "`" not in line and line.lstrip().startswith("<"):
                closer = f"</{element[1]}>"
            yield match, closer
        previous = line


def prose_words(text: str) -> Iterator[Word]:
    """The words that stand outside every literal."""
    return words_between(text, find_literals(text), 0)


def words_between(text: str, literals: Iterable[tuple[int, int]], done: int) -> Iterator[Word]:
    """From `done` on."""
    for start, end in chain(literals, [(len(text), len(text))]):
        if start > done:
            yield from (word for word in find_words(text, done, start) if len(word.text) <= LONGEST_WORD)
        done = max(done, end)


def _is_indented_code(line: str, follows_gap: bool, in_block: bool) -> bool:
    # Plain text indents paragraphs and lists as well, so an indent alone does not make code.
    if not line.startswith(("    ", "\t")):
        return False
    return in_block or bool(_CODE_SIGNS.search(line)) or (follows_gap and not _PROSE_START.match(line))


def _is_technical(chunk: str) -> bool:
    if chunk.isalpha() and (chunk.islower() or chunk.istitle()):  # Most are plain words.
        return False
    return bool(_TECHNICAL.search(chunk.strip(_WRAPPING)) or _MARKED.search(chunk))


@lru_cache(maxsize=128)
def _recent_line(line: str) -> tuple[tuple[int, int], ...]:
    """At each key, all the lines but one are as they were."""
    return tuple(_inline_literals(line))


def _inline_literals(line: str) -> Iterator[tuple[int, int]]:
    done = 0
    for start, end in [*(match.span() for match in _INLINE.finditer(line)), (len(line), len(line))]:
        for chunk in _CHUNK.finditer(line, done, start):
            if _is_technical(chunk[0]):
                yield chunk.start(), chunk.start() + len(chunk[0].rstrip(",;!?."))
        if start < end:
            yield start, end
        done = end

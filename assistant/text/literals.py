"""Spans that are never touched: links, paths, code, numbers and identifiers."""

from collections.abc import Iterator

import regex

from assistant.text.words import LONGEST_WORD, Word, find_words

_LINE = regex.compile(r"[^\n\r\u2028\u2029]*+(?:\r\n|[\n\r\u2028\u2029]|\Z)")
_FENCE = regex.compile(r"[\s>\ufeff]*+(`{3,}+(?![^`]*`)|~{3,}+)")
_CODE_SIGNS = regex.compile(r"[={}\\|]|\w[(\[]|;\s*$|^\s*+[$#] ")
_PROSE_START = regex.compile(r"""\s*+(?:[-*+•]\s|\d++[.)]\s|["'“‘(]?\p{Lu})""")
_CODE_LINE = regex.compile(r"\s*+(?:\$ |>>> |#include|#!|import [\w.]++\s*$|from [\w.]++ import )|.*[{}]\s*$")
_INLINE = regex.compile(
    r"""
    (?<!`)(`++)(?:.{1,500}?(?<!`)\1(?!`)|[^`]{0,500}+$)  # Markdown code, closed or still being typed
    | <(code|pre|kbd|tt)\b.{0,500}?</\2>
    | </?[a-zA-Z][\w-]*+(?:\s++[\w-]++=[^<>]{0,500}+)?/?>   # an HTML tag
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


def find_literals(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each literal, in order and with no overlap."""
    fence = ""
    after_gap = in_block = False
    for match in _LINE.finditer(text):
        line = match[0]
        opener = _FENCE.match(line)
        if line.strip():
            in_block = _is_indented_code(line, follows_gap=after_gap or in_block)
        if fence or opener or in_block or _CODE_LINE.match(line):
            yield match.span()
        else:
            yield from _inline_literals(line, match.start())
        if opener and opener[1].startswith(fence):
            fence = "" if fence else opener[1]
        after_gap = not line.strip()


def prose_words(text: str) -> Iterator[Word]:
    """The words that stand outside every literal."""
    done = 0
    for start, end in [*find_literals(text), (len(text), len(text))]:
        yield from (word for word in find_words(text, done, start) if len(word.text) <= LONGEST_WORD)
        done = end


def _is_indented_code(line: str, follows_gap: bool) -> bool:
    # Plain text indents paragraphs and lists as well, so an indent alone does not make code.
    if not line.startswith(("    ", "\t")):
        return False
    return bool(_CODE_SIGNS.search(line)) or (follows_gap and not _PROSE_START.match(line))


def _inline_literals(line: str, offset: int) -> Iterator[tuple[int, int]]:
    done = 0
    for start, end in [*(match.span() for match in _INLINE.finditer(line)), (len(line), len(line))]:
        for chunk in _CHUNK.finditer(line, done, start):
            core = chunk[0].strip(_WRAPPING)
            if _TECHNICAL.search(core) or _MARKED.search(chunk[0]):
                yield offset + chunk.start(), offset + chunk.start() + len(chunk[0].rstrip(",;!?."))
        if start < end:
            yield offset + start, offset + end
        done = end

"""HTML and XML: tags with their attributes, comments, and the elements that hold no prose of the writer's."""

from assistant.text.literal import LiteralKind
from assistant.text.markup.construct import SOFT_BREAK, Construct, quoted_string

_NAME = r"[a-zA-Z][\w:.-]*+"
_ATTRIBUTE_NAME = r"[\w:@.\#-]++"
_SPACE = rf"(?:[ \t]++|{SOFT_BREAK})"
# Attributes up to the ">", if there is one. A quoted value may hold a ">", and "=>" closes nothing.
_REST_OF_TAG = rf"(?: =[ ]*+{quoted_string()} | =>? | [^<>=\n]++ | {SOFT_BREAK} )*+ >?"
_FORMATTING = r"(?i:b|i|u|s|em|strong|span|mark|sub|sup|wbr)"


def _element(kind: LiteralKind, names: str) -> Construct:
    """An element with all that is in it. "Use a <pre> tag" only speaks of one, unless an end tag is near."""
    end_tag = r"</(?P=element)\s*+>"
    return Construct(
        kind,
        "<",
        rf"""(?i: <(?P<element>{names}) (?=[\s>]) [^<>]*+ (?<!/) >
        (?: (?<![\p{{L}},][ ]<\w++>) (?s:.*?) (?:{end_tag}|\Z)   # It is no bare tag after a word,
          | (?![ ,.;:?)]) (?s:.*?) (?:{end_tag}|\Z)              # or its content follows at once,
          | [^<]*+ {end_tag}                                     # or the next tag ends it.
        ) )""",
        opener=r"<\g<element>>",
    )


INLINES = (
    _element(LiteralKind.CODE, "pre|code|kbd|samp|tt|var|script|style"),
    _element(LiteralKind.MATHS, "math"),
    _element(LiteralKind.QUOTED, "blockquote"),
    _element(LiteralKind.MARKUP, "textarea|select|svg"),
    # A comment. One that opens with a third hyphen has to be closed.
    Construct(LiteralKind.MARKUP, "<", r"<!--(?!-) (?s:.*?) (?:-->|\Z) | <!--- [^<>]*+ >", opener="<!-- "),
    Construct(LiteralKind.CODE, "<", r"<!\[CDATA\[ (?s:.*?) (?:\]\]>|\Z)", opener="<![CDATA["),
    Construct(LiteralKind.CODE, "<", r"<\?(?:php|xml|=) (?s:.*?) (?:\?>|\Z)", opener="<?php "),
    Construct(LiteralKind.MARKUP, "<", r"<![a-zA-Z] [^<>]*+ >"),  # <!DOCTYPE html>
    Construct(LiteralKind.BROKEN_WORD, "<", rf"(?<=\p{{L}}) </?{_FORMATTING}> (?=\p{{L}})"),  # <b>T</b>hanks
    # A quoted value makes it a tag, even if it is not closed yet: <a title="so far
    Construct(
        LiteralKind.MARKUP,
        "<",
        rf"""<{_NAME} (?:{_SPACE}++{_ATTRIBUTE_NAME}(?:=[\w%\#-]++)?)++ (?=[ ]*+=[ ]*+["'{{]) {_REST_OF_TAG}""",
        opener="<a b='' ",
    ),
    # Otherwise it has to be closed. "if a <b and c> d" compares.
    Construct(
        LiteralKind.MARKUP,
        "<",
        rf"""</? (?!\w[ ]\w++[ ]\w++[ >]) {_NAME}
        (?:{_SPACE}++{_ATTRIBUTE_NAME}(?:=[^\s<>]++)?)*+ {_SPACE}*+ /?>""",
    ),
)

"""HTML and XML: tags with their attributes, comments, and the elements that hold no prose of the writer's."""

from assistant.text.literal import LiteralKind
from assistant.text.markup.construct import SOFT_BREAK, Rule, quoted_string

_NAME = r"[a-zA-Z][\w:.-]*+"
_ATTRIBUTE_NAME = r"[\w:@.\#-]++"
_SPACE = rf"(?:[ \t]++|{SOFT_BREAK})"
_REST_OF_TAG = rf"(?: =[ ]*+{quoted_string()} | =>? | [^<>=\n]++ | {SOFT_BREAK} )*+ >?"
_FORMATTING = r"(?i:b|i|u|s|em|strong|span|mark|sub|sup|wbr)"


def _element(kind: LiteralKind, names: str) -> Rule:
    """An element with all that is in it. "Use a <pre> tag" only speaks of one, unless an end tag is near."""
    end_tag = r"</(?P=element)\s*+>"
    return Rule(
        kind,
        "<",
        rf"""(?i: <(?P<element>{names}) (?=[\s>]) [^<>]*+ (?<!/) >
        (?: (?<![\p{{L}},][ ]<\w++>) (?s:.*?) (?:{end_tag}|\Z)
          | (?![ ,.;:?)]) (?s:.*?) (?:{end_tag}|\Z)
          | [^<]*+ {end_tag} ) )""",
        opener=r"<\g<element>>",
    )


INLINE_RULES = (
    _element(LiteralKind.CODE, "pre|code|kbd|samp|tt|var|script|style"),
    _element(LiteralKind.MATHS, "math"),
    _element(LiteralKind.QUOTED, "blockquote"),
    _element(LiteralKind.MARKUP, "textarea|select|svg"),
    Rule(LiteralKind.MARKUP, "<", r"<!--(?!-) (?s:.*?) (?:-->|\Z) | <!--- [^<>]*+ >", opener="<!-- "),
    Rule(LiteralKind.CODE, "<", r"<!\[CDATA\[ (?s:.*?) (?:\]\]>|\Z)", opener="<![CDATA["),
    Rule(LiteralKind.CODE, "<", r"<\?(?:php|xml|=) (?s:.*?) (?:\?>|\Z)", opener="<?php "),
    Rule(LiteralKind.MARKUP, "<", r"<![a-zA-Z] [^<>]*+ >"),  # <!DOCTYPE html>
    Rule(LiteralKind.BROKEN_WORD, "<", rf"(?<=\p{{L}}) </?{_FORMATTING}> (?=\p{{L}})"),  # <b>T</b>hanks
    # A quoted value makes it a tag, even if it is not closed yet.
    Rule(
        LiteralKind.MARKUP,
        "<",
        rf"""<{_NAME} (?:{_SPACE}++{_ATTRIBUTE_NAME}(?:=[\w%\#-]++)?)++ (?=[ ]*+=[ ]*+["'{{]) {_REST_OF_TAG}""",
        opener="<a b='' ",
    ),
    # Otherwise it has to be closed. "if a <b and c> d" compares.
    Rule(
        LiteralKind.MARKUP,
        "<",
        rf"""</? (?!\w[ ]\w++[ ]\w++[ >]) {_NAME}
        (?:{_SPACE}++{_ATTRIBUTE_NAME}(?:=[^\s<>]++)?)*+ {_SPACE}*+ /?>""",
    ),
)

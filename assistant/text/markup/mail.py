"""Mail: what others wrote, header lines, and words that wrapping has broken."""

from assistant.text.literal import LiteralKind
from assistant.text.markup.construct import Construct
from assistant.text.normal_form import SOFT_HYPHEN

HEADER_NAME = r"""(?: From|To|C[cC]|Bcc|BCC|Date|Sent|Subject|Importance|Attachments|Reply-To|In-Reply-To|References
    | Received|Return-Path|Delivered-To|Sender|Message-I[dD]|MIME-Version|User-Agent
    | (?:Content|X|List|DKIM)-[\w-]++ )"""
# A header may go on in indented lines.
_HEADER = rf"[ \t]*+ \*?{HEADER_NAME}: .*+ (?: \n[ \t]++(?!\*?{HEADER_NAME}:)\S.*+ )*+"
_HYPHENS = f"-\u2010{SOFT_HYPHEN}"
_ORIGINAL_MESSAGE = "--Original Message--\n"
# "On Monday, Tom wrote:", which a long address may wrap.
ATTRIBUTION = r"[ \t]*+ On[ ] (?: .{1,200}?[ ] | .{1,200}+\n.{0,100}? ) wrote:[ ]*+$"

BLOCKS = (
    # Also a Markdown quote. ">5 came" and ">_<" are none.
    Construct(LiteralKind.QUOTED, ">", r"[ \t]*+ >(?![\d=]|[._]<) .*+", opener="> "),
    # The attribution above such a quote.
    Construct(LiteralKind.QUOTED, "O", rf"{ATTRIBUTION} (?=\s*+>)"),
    # The other ways to quote mark only where the message begins, so all that follows is quoted.
    Construct(
        LiteralKind.QUOTED,
        "-BOF*",
        rf"""(?: [ \t]*+ -{{2,}}+ [ ]?(?i:Original[ ](?:Message|Appointment)|Forwarded[ ](?:message|by[ ].*?))[ ]?--
          | [ \t]*+ Begin[ ]forwarded[ ]message:
          # An attribution with an address, or with a date and a time, which a writer's own sentence lacks.
          | (?=[ \t]*+On[ ].{{0,200}}?(?:\w@\w|\d[ ,].{{0,20}}?\d:\d\d.{{0,6}}?,)) {ATTRIBUTION}
          # Headers at the very start are the writer's own, and a memo's have no address.
          | (?<!\A\n?) [ \t]*+ \*?From: (?=.*?@|.*+\n[ \t]*+\*?Sent:) .*+ (?:\n.++){{0,6}}? \n[ \t]*+\*?Subject: )
        (?s:.*+)""",
        opener=_ORIGINAL_MESSAGE,
    ),
    # Two headers or more. One alone may be a note's ("Subject: the plan"), so it needs an address.
    Construct(LiteralKind.MAIL_HEADER, "*ABCDFILMRSTUX", rf"{_HEADER} (?:\n{_HEADER})++"),
    Construct(LiteralKind.MAIL_HEADER, "FTCB", r"(?:From|To|Cc|Bcc): (?=.*?@) .*+"),
)

INLINES = (
    # The hyphen and the line break in the middle of a wrapped word.
    Construct(
        LiteralKind.BROKEN_WORD, _HYPHENS, rf"(?<=[\p{{L}}\p{{M}}]) [{_HYPHENS}] [ ]{{0,2}}\n[ \t]*+ (?=\p{{Ll}}|\Z)"
    ),
)

"""Only the writer's prose is found, whatever the format. "zz" stands for a word that is not prose."""

import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.text.literal import LiteralKind
from assistant.text.markup.scanner import find_markup
from assistant.text.markup.window import reopened, window_opener
from assistant.text.prose import find_literals, prose_words
from assistant.text.words import Word


def prose_of(text):
    """The text's prose words, with a space between any two."""
    return " ".join(word.text for word in prose_words(text))


MARKDOWN = [
    ('+++\ntitle = "zz"\nzz zz\n+++\nOne two', "One two"),
    ("\ufeff---\n# zz\nkey: zz\nzz\n...\nOne", "One"),
    ("---\nOne two\n---\nthree", "One two three"),
    ("+++\nOne two", "One two"),
    ("- ```sh\n  zz\n  ```\n- one", "one"),
    ("````\n```\nzz\n````\none", "one"),
    ("Title\n~~~~~\none", "Title one"),
    ('One [two](zz "zz zz") three ![four](zz_(zz)) five', "One two three four five"),
    ("One [two][zz zz], [zz zz][], [zz] and [[zz zz]]", "One two and"),
    ("One [Zz zz] and [two three]\n\n[zz zz]: zz 'zz zz'", "One and two three"),
    ("One[^a]\n\n[^a]: two three", "two three"),
    ("One `zz\nzz` two `zz`zz", "One two"),
    ("- One:\n\n      zz zz\n\n      Zz zz\n- two", "One two"),
    ("One\n\n    >>> zz\n    zz zz\n\n    Zz zz zz\ntwo", "One two"),
    ("# One {zz} {{ zz zz }} two", "One two"),
]
HTML = [
    ("<!DOCTYPE zz><p>One <b>two</b>.</p>", "One two"),
    ("<a zz\n   class=\"zz > zz\n zz\"\n   title='zz zz'\n>one</a>", "one"),
    ("<input zz zz zz> one <td zz=zz zz>two", "one two"),
    ("One <code>\nzz\n\nzz\n</code> two", "One two"),
    ("One <CODE> zz zz </code> two", "One two"),
    ("<script>\nzz zz\n</script><style>zz zz</style> one", "one"),
    ("<textarea>zz zz</textarea><blockquote><p>zz</p></blockquote>one", "one"),
    ("One <!-- zz\n\nzz --> two", "One two"),
    ("One <b>Z</b>zz two<br>three", "One two three"),
    ('<div>\n\n    <p class="zz">one two</p>\n    three <a href="zz">four</a>\n</div>', "one two three four"),
]
LATEX = [
    (r"One \cite[zz zz]{zz, zz} two\ref{zz} \newcommand{\zz}{zz {zz} zz} three", "One two three"),
    (r"\section*{One two} \emph{three} {\em four} \href{zz}{five}\footnote{Six}", "One two three four five Six"),
    (r"One $zz$, $ z z $, $ zz_i zz $, $2 z$ and $z$th $2^z$", "One and"),
    ("One \\(zz zz\\) two \\[\nzz\n\\] three\n$$\nzz zz\n$$\nfour", "One two three four"),
    ("\\begin{align*}\nzz\n\nzz\n\\end{align*}\none", "one"),
    ("\\begin{lstlisting}\n\\end{zz} zz\n\\end{lstlisting} one \\verb|zz zz| two", "one two"),
    ("\\begin{itemize}\n    \\item one two\n\\end{itemize}", "one two"),
    (r"One Zz\"ozz, zz\c{c}zz and zz\'{e}", "One and"),
    ("% zz zz\nOne\\\\\ntwo", "One two"),
]
TABLES = [
    ("| zz | Zz zz |\n|---|---|\n| zz | One two three `zz` four |\n\nfive", "One two three four five"),
    ("zz | zz\n--- | ---\nzz | zz\none", "one"),
    ("zz\tzz\nZz Zz\tOne two three.\n\nfour", "One two three four"),
    ('zz,zz,zz\nZz,"Zz, Zz","One two, three four"\n\nfive', "One two three four five"),
    ("zz\tzz\tzz\none", "one"),
    ("zz,zz\r\nzz,1\r\nzz zz,zz\r\n", ""),
    ("zz;zz;zz\nzz;;zz\n", ""),
]
MAIL = [
    ("One\n\nOn Monday, Zz wrote:\n> zz zz\n>> zz\n  >zz\ntwo", "One two"),
    ("One\n\n -----Original Message-----\nzz\n\nzz", "One"),
    ("One\n---------- Forwarded message ---------\nzz", "One"),
    ("One\n\nFrom: Zz\nSent: Zz\nTo: Zz\nSubject: zz\n\nzz", "One"),
    ("One\n\nOn 3 May at 10:15, Zz <zz@example.com>\nwrote:\n\nzz zz", "One"),
    ("One\n\nOn 3 May at 10:15, Zz wrote:\n> zz\n\ntwo", "One two"),
    ("From: Zz <zz@example.com>\nSubject: zz\n zz\nDate: Zz\n\nOne", "One"),
    ("One zz-\nzz two zz-\r\n  zz three zz\u00ad\nzz", "One two three"),
]
STILL_BEING_TYPED = [
    *("```\nzz", "`zz zz", "<code>zz zz", "<pre>\nzz\n\nzz", '<a title="zz zz', '<a b="zz" zz', "<!-- zz"),
    *("$z + zz", "$\\alpha zz", "$$\nzz", "\\[ zz", "\\cite{zz, zz", "\\begin{equation}\nzz", "\\verb|zz zz"),
    *("[[zz zz", '[](zz "zz zz', "[][zz zz", "> zz", "| zz | zz", "z\tz\nz\tz\nzz", "z,z,z\nz,z,z\nzz"),
]
PLAIN_PROSE = [
    "It costs $5 and the other costs $10 now",
    "Pay 5$ here or 10$ there, in $ or in euros, for $$ or for $$$ maybe",
    "It was $5 or maybe 10$ then",
    "Set $HOME and then set $PATH again",
    "Here a < b and c > d so we stop",
    "We sold 50% of them and 20 % of those\n% of people is a heading",
    "Dear Ann,\nYes, we can,\nand we will, too,\nlove, Tom",
    "apples, pears, plums\nbread, milk, eggs\ntea, rice, oil",
    "About 1,000 came\nand 2,000 left\nand 3,000 stayed",
    "    Hi Ann,\n\n    thanks for the note\n    and the gift\n\n    see you soon",
    "Hi Ann,\n\n    thanks for the note, it was kind.\n    The sum is 2+3=5 as we said\n    and no more",
    "1.\tBuy milk\n2.\tSell eggs\n•\tGo home",
    "Dear Ann,\tsee below",
    "\tOnce more\n\tand again",
    "Subject: the plan\nWe go at dawn",
    "On the last page she wrote:\nnothing more",
    "On Monday at 10:30 the auditor wrote:\n\nall is fine",
    ">5 people came",
    "Use a <pre> tag for that, or a <code> tag",
    "He typed a ` and went on\nto type a ` again",
    "She said [and I agree] that it is well-known -\nand true",
    "this | that",
]


@pytest.mark.parametrize(("text", "prose"), [*MARKDOWN, *HTML, *LATEX, *TABLES, *MAIL])
def test_only_prose_is_found(text, prose):
    assert prose_of(text) == prose


@pytest.mark.parametrize("construct", STILL_BEING_TYPED)
def test_a_construct_that_is_still_open_reaches_the_caret(construct):
    text = f"One\n{construct}"
    assert prose_of(text) == "One"
    assert list(find_literals(text))[-1].end == len(text)


@pytest.mark.parametrize("construct", ["`zz zz", '<a title="zz zz', "$$\nzz", "\\[ zz", "\\cite{zz", "<!-- zz -->"])
def test_one_that_was_never_closed_ends_with_its_paragraph(construct):
    assert prose_of(f"One\n{construct}\n\ntwo") == "One two"


@pytest.mark.parametrize("text", PLAIN_PROSE)
def test_plain_prose_is_not_taken_for_markup(text):
    plain_words = [word for word in re.findall(r"\S+", text) if word.strip(",.:[]").isalpha()]
    assert {word.strip(",.:[]") for word in plain_words} <= set(prose_of(text).split())


def test_the_example_in_the_scanners_docstring():
    text = "Type `echo $x` for $5.\n> Why not?\nUse <b>this"
    assert [text[literal.start : literal.end] for literal in find_markup(text)] == ["`echo $x`", "> Why not?", "<b>"]


def test_a_memo_is_no_quoted_message():
    assert prose_of("Memo\n\nFrom: Zz\nTo: Zz\nSubject: zz\n\nWe go") == "Memo We go"


@pytest.mark.parametrize(
    ("kind", "literals"),
    [
        (LiteralKind.UNIT, "mW 5mg kWh 2.5mL km/h mmHg dBm 20°C".split()),
        (LiteralKind.NUMBER, "15 $4.50 24/7 3rd 50% 1990s 5pm 10:30".split()),
        (LiteralKind.LINK, "https://example.com example.com/a a@example.com /usr/bin C:\\temp notes.txt".split()),
        (LiteralKind.IDENTIFIER, "IPv4 iPhone getUserId max_len B2B McDonald".split()),
        (LiteralKind.CODE, ["run()", "--help", "std::map", "`a b`", "<kbd>a b</kbd>"]),
        (LiteralKind.MENTION, ["@ann", "#news"]),
        (LiteralKind.SYMBOL, ["R&D", "and/or", "&"]),
        (LiteralKind.EQUATION, ["a = b"]),
        (LiteralKind.MATHS, ["$a b$"]),
        (LiteralKind.MARKUP, ["<p>", "\\label{a}"]),
        (LiteralKind.QUOTED, ["> a b"]),
        (LiteralKind.TABLE_CELL, ["| a | b |"]),
        (LiteralKind.MAIL_HEADER, ["To: a\nCc: b"]),
        (LiteralKind.BROKEN_WORD, ["to-\nday"]),
    ],
)
def test_a_literal_says_what_it_is(kind, literals):
    kinds = {text: [literal.kind for literal in find_literals(text)] for text in literals}
    assert kinds == {text: [kind] for text in literals}


FILLER = "zz zz zz zz zz zz\n" * 8


@pytest.mark.parametrize(
    "document",
    [
        f"One\n```\n{FILLER}```\n",
        f"+++\nzz = 1\n{FILLER}+++\n",
        f"---\nzz: 1\n{FILLER}---\n",
        f"One <pre>{FILLER}</pre> ",
        f"One <!-- {FILLER} --> ",
        f"One\n\\begin{{verbatim}}\n{FILLER}\\end{{verbatim}}\n",
        f"One\n$$\n{FILLER}$$\n",
        f"One\n> {'zz ' * 50}\n",
        f"One\n\n    {FILLER.replace(chr(10), chr(10) + '    ')}\n",
        "zz | zz\n-- | --\n" + "zz | zz\n" * 20,
        f"One\n-----Original Message-----\n{FILLER}",
        "One is > two, and % is | three ",
    ],
    ids=lambda document: document[:20],
)
def test_a_window_is_read_as_the_whole_text_is(document):
    text = document + "then more prose\nto the caret " * 4
    expected = [word for word in prose_words(text) if word.start >= len(document)]
    for cut in range(len("One\n-----Original Message-----"), len(document)):
        window = text[cut:]
        readable = reopened(window, window_opener(text[:cut], window))
        found = [Word(cut + word.start, word.text) for word in prose_words(readable)]
        assert len(readable) == len(window)
        assert [word for word in found if word.start >= len(document)] == expected, cut
        assert not any(word.text.startswith("z") for word in found), cut


def test_a_cut_inside_a_line_makes_no_quote_of_the_rest():
    window = "> three and so on"
    assert prose_of(reopened(window, window_opener("Two is not ", window))) == "three and so on"


pieces = [
    *'a Ab ` ``` ~~~~ < > <a b=" <code> </code> <!-- $ $$ \\ \\a \\[ { } [ ] ]( ]: | - , ; 1 = --- +++ From:'.split(),
    *(" ", "    ", "\t", "\n", "\r\n", "\r", "\ufeff", "\u0301", "\u00ad", "a,b,c\n", "a b c d"),
]


@given(st.lists(st.sampled_from(pieces), max_size=30).map("".join))
def test_literals_and_words_are_in_order_and_never_overlap(text):
    literals = [(literal.start, literal.end) for literal in find_literals(text)]
    spans = sorted([*literals, *((word.start, word.end) for word in prose_words(text))])
    assert literals == sorted(literals)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(end <= next_start for (_, end), (next_start, _) in pairwise(spans))


def test_a_quoted_cell_at_a_rows_end_does_not_hide_a_table_with_windows_line_ends():
    rows = 'id,name,adress,note\n1,Bob,12 Mian St,"Late, but fine."\n2,Al,4 High Rd,ok\n'
    for text in (rows, rows.replace("\n", "\r\n")):
        assert [word.text for word in prose_words(text)] == ["Late", "but", "fine"]

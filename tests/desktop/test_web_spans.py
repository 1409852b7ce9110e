"""Bold words, links and other inline elements in a browser's editors, against the helper alone."""

import pytest

from assistant.desktop.core.text import EMBEDDED
from assistant.desktop.linux.atspi.paragraph import MOST_SPANS
from assistant.protocol.off import Off
from assistant.protocol.snapshot import MOST_READ_CHARACTERS
from tests.desktop.forms.editors import RICH_EDITORS
from tests.desktop.waiting import wait_for, wait_until_idle

LINK = '<a href="http://letters.test/">'


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_fixes_in_and_behind_spans_keep_the_formatting(session, listener, editor_page, editor):
    editor_page.show(
        editor, f"<p>Hi</p><p>Teh <strong>hte</strong> a <em>adn b</em> {LINK}c wiht</a> {LINK}nto</a> d</p>"
    )
    fixes = [("Teh", "The"), ("hte", "the"), ("adn", "and"), ("wiht", "with"), ("nto", "not")]
    assert listener.replace(listener.sees("Teh hte a adn b c wiht nto d"), *fixes)
    session.type("o")
    editor_page.expect("Hi\nThe **the** a _and b_ <c with> <not> do")


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_a_word_that_touches_a_span_stays_outside_of_it(session, listener, editor_page, editor):
    editor_page.show(editor, "<p><strong>Note: </strong>hte cat adn<em> a</em></p>")
    assert listener.replace(listener.sees("Note: hte cat adn a"), ("hte", "the"), ("adn", "and"))
    editor_page.expect("**Note: **the cat and_ a_")


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_undo_leaves_no_half_word(session, listener, editor_page, editor):
    editor_page.show(editor, "<p><strong>We recieved it</strong></p>")
    assert listener.replace(listener.sees("We recieved it"), ("recieved", "received"))
    editor_page.expect("**We received it**")
    session.press("ctrl+z")
    # Lexical takes back the typing and the erasing separately.
    editor_page.expect("**We  it**" if editor == "lexical" else "**We recieved it**")


def test_undo_in_react_brings_the_old_word_back(session, listener, editor_page):
    """Chromium undoes a textarea that React controls a key at a time, whoever pressed it."""
    editor_page.show("react")
    session.type("So teh ")
    assert listener.replace(listener.sees("So teh "), ("teh", "the"))
    steps = len("the" + "teh") if editor_page.toolkit == "chromium" else 2
    session.press(*["ctrl+z"] * steps)
    editor_page.expect("So teh ")


@pytest.mark.parametrize("editor", ["contenteditable", "prosemirror"])
def test_typing_goes_on_in_its_place_after_a_fix_in_the_line_above(session, listener, editor_page, editor):
    long_word = "W" * 64  # Wider than the window.
    editor_page.show(editor, f"<p>teh {long_word} <em>en</em></p>")
    expected = editor_page["text"].replace("teh", "the").replace("en", "end")
    assert listener.replace(listener.sees(f"teh {long_word} en"), ("teh", "the"))
    session.type("d")
    editor_page.expect(expected)


def test_an_empty_paragraph_has_no_text(session, listener, editor_page):
    editor_page.show("prosemirror", "<p>a</p>")
    listener.sees("a")
    session.press("Return")
    listener.sees("", "")


def test_any_inline_element_is_read_through_and_edited(session, listener, editor_page):
    html = '<p>😀 <mark>{}</mark> <ins>a <sub><em>{}</em> b</sub></ins> <span role="note">{}</span> c{}</p>'
    editor_page.show("contenteditable", html.format("teh", "adn", "hte", ""))
    snapshot = listener.sees("😀 teh a adn b hte c")
    assert listener.replace(snapshot, ("teh", "the"), ("adn", "and"), ("hte", "the"))
    session.type("d")
    editor_page.expect(html.format("the", "and", "the", "d"))


def test_the_caret_a_selection_and_a_deletion_in_a_span_are_followed(session, listener, editor_page):
    editor_page.show("contenteditable", "<p>One <strong>two <em>three</em></strong></p>")
    at_end = listener.sees("One two three").rectangle
    session.press("Left", "Left", "Left")
    listener.sees("One two th", "ree")
    wait_for(lambda: 0 < at_end.x - listener.state.rectangle.x < 3 * at_end.height, "the caret to move a little")
    session.press("Delete")  # The caret stays, so only the span's own signal tells of this.
    assert not listener.sees("One two th", "ee").has_selection
    session.press("shift+Right")
    wait_for(lambda: listener.state.has_selection, "the selection")


def test_images_mentions_code_and_fields_are_not_read_through(listener, editor_page):
    opaque = [
        '<img alt="teh" src="data:,">',
        '<a contenteditable="false" href="x">teh</a>',
        "<code>teh</code>",
        '<input type="password" value="teh" style="display: inline">',
    ]
    editor_page.show("contenteditable", f"<p>a{'-'.join(opaque)}<em>b</em></p>")
    listener.sees(f"a{EMBEDDED}-{EMBEDDED}-{EMBEDDED}-{EMBEDDED}b")


def test_a_block_of_code_is_not_read(listener, editor_page):
    editor_page.show("contenteditable", "<pre>teh</pre>")
    wait_for(lambda: getattr(listener.state, "before", "") + getattr(listener.state, "after", "") == EMBEDDED, "it")
    assert listener.snapshots_with("teh") == []


@pytest.mark.parametrize(
    "word",
    ["<del>teh</del>", '<span contenteditable="false">Al teh</span>'],
    ids=["a tracked deletion", "a mention that looks like text"],
)
def test_a_word_that_cannot_be_replaced_as_it_stands_is_left(session, listener, editor_page, word):
    editor_page.show("contenteditable", f"<p>See {word} now</p>")
    wait_for(lambda: getattr(listener.state, "before", "").endswith("teh now"), "the text")
    assert not listener.replace(listener.state, ("teh", "the"))
    session.type("!")
    editor_page.expect(f"<p>See {word} now!</p>")


def test_a_word_that_is_half_bold_is_left(session, listener, editor_page):
    test_a_word_that_cannot_be_replaced_as_it_stands_is_left(session, listener, editor_page, "<strong>t</strong>eh")


def test_a_long_paragraph_is_read_only_near_the_caret(session, listener, editor_page):
    html = "<p>" + f"<em>{'word ' * 20}</em>and " * 3 * MOST_SPANS + "<em>{}</em> end{}</p>"
    editor_page.show("contenteditable", html.format("teh", ""))
    wait_for(lambda: getattr(listener.state, "before", "").endswith("word and teh end"), "the text")
    assert len(listener.state.before) < MOST_READ_CHARACTERS
    assert listener.replace(listener.state, ("teh", "the"))
    session.type("s")
    editor_page.expect(html.format("the", "s"))


@pytest.mark.parametrize(
    ("attributes", "content", "is_multi_line"),
    [("", "<p>a</p>", True), ('aria-multiline="false"', "a", False)],
    ids=["paragraphs", "one line"],
)
def test_a_textbox_has_several_lines_if_it_holds_paragraphs(listener, editor_page, attributes, content, is_multi_line):
    editor_page.show("contenteditable", f'<div contenteditable role="textbox" {attributes}>{content}</div>')
    assert listener.sees("a").multi_line is is_multi_line


def test_a_one_line_textbox_for_a_secret_is_off_though_it_holds_a_paragraph(listener, editor_page):
    editor_page.show(
        "contenteditable",
        '<div contenteditable role="textbox" aria-multiline="false" aria-label="PIN"><p>qzj</p></div>',
    )
    listener.sees(Off.PASSWORD)


@pytest.mark.parametrize("editor", RICH_EDITORS)
def test_other_paragraphs_are_read_on_request_and_edited(session, listener, editor_page, editor):
    editor_page.show(editor, "<p>😀 Teh <strong>hte</strong></p><ul><li>adn a</li></ul><p>b wiht</p><p>c realy</p>")
    listener.sees("c realy")
    session.press(*["Left"] * len("\nc realy"))
    listener.sees("b wiht")
    fixes = [("Teh", "The"), ("hte", "the"), ("adn", "and"), ("wiht", "within"), ("realy", "really")]
    assert listener.replace(listener.whole_field(), *fixes)
    session.type(" x")
    editor_page.expect("😀 The **the**\n- and a\nb within x\nc really")


def test_a_review_reads_no_quotation_and_no_code(listener, editor_page):
    editor_page.show(
        "contenteditable", "One<div>two</div><blockquote><p>qq</p></blockquote><pre>zz</pre><div>end</div>"
    )
    listener.sees("end")
    assert listener.whole_field().before.replace(EMBEDDED, "").split() == ["One", "two", "end"]


def test_a_distant_edit_that_cannot_be_made_takes_the_others_back(session, listener, editor_page):
    editor_page.show("contenteditable", "<p>t<strong>e</strong>h a</p><p>b adn c</p><p>end</p>")
    listener.sees("end")
    assert not listener.replace(listener.whole_field(), ("teh a", "\n"), ("adn", "and"))
    session.type("s")
    editor_page.expect("<p>t<strong>e</strong>h a</p><p>b adn c</p><p>ends</p>")


@pytest.mark.parametrize(
    ("line", "slip"),
    [("So teh cat", "teh"), ("So it is teh", "teh"), ("So teh " + "long line " * 12 + "ends", "teh"), ("So", "realy")],
    ids=["before the caret", "at the caret", "before a wrap", "in the next line"],
)
def test_a_fix_leaves_the_caret_at_the_end_of_a_bare_first_line(session, listener, editor_page, line, slip):
    editor_page.show("contenteditable", f"{line}<div>We realy do</div>")
    listener.sees("We realy do")
    session.press("Home", "Left")
    wait_until_idle()  # Firefox goes on reporting the caret in the second line.
    fix = {"teh": "the", "realy": "really"}[slip]
    has_landed = listener.replace(listener.whole_field(), (slip, fix))
    session.type("s")
    html = f"{line}s<div>We realy do</div>"
    editor_page.expect(html.replace(slip, fix) if has_landed else html)
